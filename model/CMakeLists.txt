find_package(ZLIB REQUIRED)

rowsmith_library(rowsmith_model
    FOLDERS . assume layout sql
    PUBLIC Qt6::Core fmt::fmt
    PRIVATE SQLite::SQLite3 ZLIB::ZLIB
    PRECOMPILE <fmt/core.h>)

add_subdirectory(import)
add_subdirectory(diagram)
add_subdirectory(file)
add_subdirectory(edit)
