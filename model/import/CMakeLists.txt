rowsmith_library(rowsmith_import
    FOLDERS . diagrams live logs rows script
    PUBLIC rowsmith_model
    PRIVATE SQLite::SQLite3 ZLIB::ZLIB
    PRECOMPILE <fmt/core.h>)
