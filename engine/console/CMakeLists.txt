rowsmith_library(rowsmith_console FOLDERS . PUBLIC rowsmith_lsm PRIVATE rowsmith_model fmt::fmt)
