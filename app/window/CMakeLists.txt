find_package(Qt6 6.4 REQUIRED COMPONENTS Gui Qml Quick)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
file(GLOB_RECURSE screens CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/qml/*.qml)
file(GLOB_RECURSE resources CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/resources/icons/* ${PROJECT_SOURCE_DIR}/resources/examples/*)

# All QML files are one flat module, so their names are unique across qml/.
foreach(screen ${screens})
    cmake_path(GET screen FILENAME name)
    set_source_files_properties(${screen} PROPERTIES QT_RESOURCE_ALIAS ${name})
endforeach()
set_source_files_properties(${PROJECT_SOURCE_DIR}/qml/shell/Commands.qml PROPERTIES QT_QML_SINGLETON_TYPE ON)

add_library(rowsmith_window STATIC ${sources})
set_target_properties(rowsmith_window PROPERTIES AUTOMOC ON)
# Without cachegen a changed screen costs one small compile. Qt caches the bytecode when the window first opens.
qt_add_qml_module(rowsmith_window URI Rowsmith VERSION 1.0 RESOURCE_PREFIX /qt/qml NO_CACHEGEN
    OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/qml/Rowsmith DEPENDENCIES QtQuick QML_FILES ${screens})
qt_add_resources(rowsmith_window window_resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})

# Qt's type registration includes headers by their bare names.
list(TRANSFORM sources REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
target_include_directories(rowsmith_window PUBLIC ${PROJECT_SOURCE_DIR} PRIVATE ${folders})
# Its time goes into Qt and the libraries below, so more optimisation would only slow the build.
target_compile_options(rowsmith_window PRIVATE $<$<CONFIG:Release>:-O1>)
set_property(SOURCE main_window.cpp PROPERTY COMPILE_DEFINITIONS ROWSMITH_VERSION="${PROJECT_VERSION}")
target_link_libraries(rowsmith_window
    PUBLIC Qt6::Quick rowsmith_actions rowsmith_advisor rowsmith_console rowsmith_engine rowsmith_export rowsmith_remote
           rowsmith_tutorials
    INTERFACE rowsmith_windowplugin)
target_precompile_headers(rowsmith_window PRIVATE ${ROWSMITH_STANDARD_HEADERS} <fmt/core.h>
    <QAbstractListModel> <QPainter> <QPainterPath> <QQmlEngine> <QQuickPaintedItem> <QTimer> <QUndoStack>)
