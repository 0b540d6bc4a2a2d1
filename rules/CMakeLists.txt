rowsmith_library(rowsmith_rules
    FOLDERS ownership plan patterns source
    PUBLIC rowsmith_model rowsmith_query
    PRECOMPILE <fmt/core.h>)
add_subdirectory(query)

add_subdirectory(checks)
add_subdirectory(advisor)
