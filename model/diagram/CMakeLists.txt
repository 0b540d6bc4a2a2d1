pkg_check_modules(graphviz REQUIRED IMPORTED_TARGET GLOBAL libgvc)

rowsmith_library(rowsmith_diagram
    FOLDERS .
    PUBLIC rowsmith_model
    PRIVATE PkgConfig::graphviz)
