rowsmith_tests(test_support rowsmith_engine)

foreach(server postgresql mariadb)
    add_test(NAME relational/${server} COMMAND ${PROJECT_SOURCE_DIR}/tests/servers/with-server ${server}
        $<TARGET_FILE:relational_server_test>)
    set_tests_properties(relational/${server} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT ${ROWSMITH_TEST_SECONDS})
endforeach()
