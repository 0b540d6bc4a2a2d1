rowsmith_tests(rowsmith_import rowsmith_diagram PkgConfig::zip)
