pkg_check_modules(zip REQUIRED IMPORTED_TARGET GLOBAL libzip)

rowsmith_library(rowsmith_import
    FOLDERS . diagrams live logs rows script
    PUBLIC rowsmith_model
    PRIVATE SQLite::SQLite3 ZLIB::ZLIB PkgConfig::zip
    PRECOMPILE <fmt/core.h>)
