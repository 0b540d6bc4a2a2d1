rowsmith_library(rowsmith_engine
    FOLDERS . ../load ../outside ../verify
    PUBLIC rowsmith_rules rowsmith_lsm rowsmith_sample rowsmith_sql
    PRIVATE rowsmith_import SQLite::SQLite3 Threads::Threads
    PRECOMPILE <fmt/core.h>)
