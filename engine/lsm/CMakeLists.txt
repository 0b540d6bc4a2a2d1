find_package(ZLIB REQUIRED)
pkg_check_modules(LSM_CODECS REQUIRED IMPORTED_TARGET liblz4 snappy libisal)

rowsmith_library(rowsmith_lsm
    FOLDERS . hfile load read region util
    PUBLIC Threads::Threads
    PRIVATE fmt::fmt ZLIB::ZLIB PkgConfig::LSM_CODECS)

# Without this, a prefetch for writing becomes one for reading.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(rowsmith_lsm PRIVATE -mprfchw)
endif()
