rowsmith_library(rowsmith_sample
    FOLDERS .
    PUBLIC rowsmith_model
    PRIVATE rowsmith_file SQLite::SQLite3 Threads::Threads
    PRECOMPILE <fmt/core.h>)
