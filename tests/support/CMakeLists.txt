rowsmith_sources(sources .)
add_library(test_support STATIC ${sources})
rowsmith_test_settings(test_support rowsmith_rules rowsmith_sql rowsmith_import SQLite::SQLite3)
