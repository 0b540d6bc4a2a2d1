find_package(ZLIB REQUIRED)
pkg_check_modules(LSM_CODECS REQUIRED IMPORTED_TARGET liblz4 snappy libisal)

rowsmith_library(rowsmith_lsm
    FOLDERS . hfile load read region util
    PUBLIC Threads::Threads
    PRIVATE fmt::fmt ZLIB::ZLIB PkgConfig::LSM_CODECS)
