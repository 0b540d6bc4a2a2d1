rowsmith_library(rowsmith_file
    FOLDERS .
    PUBLIC rowsmith_model
    PRIVATE rowsmith_import nlohmann_json::nlohmann_json
    PRECOMPILE <fmt/core.h>)
