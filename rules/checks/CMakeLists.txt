rowsmith_library(rowsmith_checks
    FOLDERS . advice errors paper support ../guide
    PUBLIC rowsmith_rules
    PRIVATE Threads::Threads
    PRECOMPILE <fmt/core.h>)
