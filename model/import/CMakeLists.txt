pkg_check_modules(zip REQUIRED IMPORTED_TARGET GLOBAL libzip)
find_package(Qt6 REQUIRED COMPONENTS Sql)

rowsmith_library(rowsmith_import
    FOLDERS . diagrams live logs rows script
    PUBLIC rowsmith_model
    PRIVATE Qt6::Sql SQLite::SQLite3 ZLIB::ZLIB PkgConfig::zip
    PRECOMPILE <fmt/core.h>)
