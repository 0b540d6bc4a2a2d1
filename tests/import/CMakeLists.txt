find_package(ZLIB REQUIRED)
rowsmith_tests(rowsmith_import ZLIB::ZLIB)

# On its own, live_import_test only checks addresses. These give it a server.
foreach(server postgresql mariadb)
    add_test(NAME import/live_${server}
        COMMAND ${PROJECT_SOURCE_DIR}/tests/servers/with-server ${server} $<TARGET_FILE:live_import_test>)
    set_tests_properties(import/live_${server} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT ${ROWSMITH_TEST_SECONDS})
endforeach()
