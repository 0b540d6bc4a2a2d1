find_package(ZLIB REQUIRED)
rowsmith_tests(lsm_test_helpers ZLIB::ZLIB)

add_executable(hbase_compare EXCLUDE_FROM_ALL tool/main.cpp)
rowsmith_test_settings(hbase_compare hbase_test_helpers)
