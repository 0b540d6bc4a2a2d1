find_library(PG_QUERY_LIBRARY pg_query REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/document.h REQUIRED)

rowsmith_library(rowsmith_query
    FOLDERS . syntax typing binding
    PUBLIC rowsmith_model
    PRIVATE rowsmith_import ${PG_QUERY_LIBRARY}
    PRECOMPILE <fmt/core.h>)
target_include_directories(rowsmith_query SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 19)
    # For the reason given in syntax/.clang-tidy.
    target_compile_options(rowsmith_query PRIVATE -fdelayed-template-parsing -Wno-delayed-template-parsing-in-cxx20)
endif()
