rowsmith_library(rowsmith_move
    FOLDERS .
    PUBLIC rowsmith_engine
    PRIVATE rowsmith_import
    PRECOMPILE <fmt/core.h>)
