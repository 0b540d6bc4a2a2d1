rowsmith_library(rowsmith_edit
    FOLDERS .
    PUBLIC rowsmith_model
    PRIVATE rowsmith_diagram rowsmith_import
    PRECOMPILE <fmt/core.h>)
