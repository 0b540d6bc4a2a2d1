pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmpxx)

rowsmith_library(rowsmith_sql
    FOLDERS .
    PUBLIC rowsmith_query
    PRIVATE SQLite::SQLite3 PkgConfig::GMP
    PRECOMPILE <fmt/core.h>)
