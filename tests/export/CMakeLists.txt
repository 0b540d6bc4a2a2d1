find_package(Qt6 6.4 REQUIRED COMPONENTS Gui Network)
# The shared precompiled header holds only under its own macros, so these two libraries must bring none.
set_target_properties(Qt6::Gui Qt6::Network PROPERTIES INTERFACE_COMPILE_DEFINITIONS "")
rowsmith_tests(test_support rowsmith_cli Qt6::Gui Qt6::Network)

add_executable(time_accuracy EXCLUDE_FROM_ALL tool/time_accuracy.cpp)
rowsmith_test_settings(time_accuracy test_support rowsmith_checks rowsmith_file rowsmith_remote)

add_test(NAME export/live_database COMMAND ${PROJECT_SOURCE_DIR}/tests/servers/with-server postgresql
    $<TARGET_FILE:export_test> aLiveDatabaseGivesTheSameRows)
set_tests_properties(export/live_database PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT ${ROWSMITH_TEST_SECONDS}
    ENVIRONMENT QT_QPA_PLATFORM=offscreen)
