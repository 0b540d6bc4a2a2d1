rowsmith_library(rowsmith_tutorials
    FOLDERS .
    PUBLIC rowsmith_actions rowsmith_advisor rowsmith_console rowsmith_engine
    PRECOMPILE <fmt/core.h> <QDir> <QRegularExpression>)
target_compile_options(rowsmith_tutorials PRIVATE -O1)

file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/tutorials/*)
qt_add_resources(rowsmith_tutorials tutorial_resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${files})
