find_library(PG_QUERY_LIBRARY pg_query REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/document.h REQUIRED)

rowsmith_library(rowsmith_query
    FOLDERS . syntax typing binding
    PUBLIC rowsmith_model
    PRIVATE rowsmith_import ${PG_QUERY_LIBRARY}
    PRECOMPILE <fmt/core.h>)
target_include_directories(rowsmith_query SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
