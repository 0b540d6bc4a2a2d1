pkg_check_modules(Cbc REQUIRED IMPORTED_TARGET cbc)

rowsmith_library(rowsmith_advisor
    FOLDERS .
    PUBLIC rowsmith_checks
    PRIVATE PkgConfig::Cbc
    PRECOMPILE <fmt/core.h>)
