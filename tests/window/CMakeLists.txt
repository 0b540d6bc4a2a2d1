if(NOT TARGET rowsmith_window)
    return()
endif()

# Newer versions of Qt look up these targets from the folder of whatever links them.
find_package(Qt6 6.4 REQUIRED COMPONENTS Network Quick)
rowsmith_tests(rowsmith_window Qt6::Network)
set_target_properties(window_test_helpers PROPERTIES AUTOMOC ON)
foreach(suite costs dialogs outside robustness screens)
    add_test(NAME window/${suite} COMMAND designing_test)
    set_tests_properties(window/${suite} PROPERTIES TIMEOUT ${ROWSMITH_TEST_SECONDS}
        ENVIRONMENT "QT_QPA_PLATFORM=offscreen;ROWSMITH_SUITE=${suite}")
endforeach()

# Qt Test's headers change under Qt GUI's macros, so these suites share a precompiled header of their own.
get_directory_property(suites BUILDSYSTEM_TARGETS)
add_library(window_test_base STATIC ${PROJECT_BINARY_DIR}/tests/test_base.cpp)
target_link_libraries(window_test_base PRIVATE test_base rowsmith_window)
target_precompile_headers(window_test_base PRIVATE ${ROWSMITH_STANDARD_HEADERS}
    <QQmlApplicationEngine> <QQuickPaintedItem> <QQuickWindow> <QTemporaryDir> <QTest> <QUndoStack> <fmt/core.h>)
set_target_properties(${suites} PROPERTIES PRECOMPILE_HEADERS_REUSE_FROM window_test_base)
