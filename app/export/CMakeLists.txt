rowsmith_library(rowsmith_export
    FOLDERS .
    PUBLIC rowsmith_move
    PRIVATE rowsmith_checks rowsmith_file nlohmann_json::nlohmann_json
    PRECOMPILE <fmt/core.h>)
