include(GNUInstallDirs)
set(data ${CMAKE_INSTALL_DATADIR})
set(manual ${data}/doc/rowsmith)

# A Qt outside the system's folders must still be found.
set_target_properties(rowsmith PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS rowsmith)
install(DIRECTORY resources/examples resources/schemas DESTINATION ${data}/rowsmith)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${manual})
install(FILES LICENSE DESTINATION ${manual} RENAME copyright)
install(DIRECTORY docs DESTINATION ${manual})

install(CODE "include([[${CMAKE_CURRENT_LIST_DIR}/ManPage.cmake]])
    rowsmith_man_page([[$<TARGET_FILE:rowsmith>]] ${PROJECT_VERSION} [[${PROJECT_BINARY_DIR}/rowsmith.1]])")
install(FILES ${PROJECT_BINARY_DIR}/rowsmith.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

# dpkg-shlibdeps finds what is linked. These are loaded later. Graphviz's layout plugins come with its library.
set(loaded_later "fonts-|libqt6|qt6-qpa-plugins")
if(ROWSMITH_WINDOW)
    string(APPEND loaded_later "|qml6-module-")
    install(FILES resources/desktop/rowsmith.desktop DESTINATION ${data}/applications)
    install(FILES resources/desktop/rowsmith.xml DESTINATION ${data}/mime/packages)
    install(FILES resources/icons/logo.svg DESTINATION ${data}/icons/hicolor/scalable/apps RENAME rowsmith.svg)
endif()
file(STRINGS scripts/packages.txt depends REGEX "^(${loaded_later})")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS scripts/packages.txt)
list(REMOVE_ITEM depends qml6-module-qttest)
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_NAME rowsmith)
set(CPACK_PACKAGE_CONTACT "The Rowsmith authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "designer for moving a relational database to Apache HBase")
set(CPACK_PACKAGE_DESCRIPTION "Import a schema, arrange its tables into HTables and column families, see what
the design breaks and what each query costs, and export the result.
It has a window and a command line, and needs no Java or HBase.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION database)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
