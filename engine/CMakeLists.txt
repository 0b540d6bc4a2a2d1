add_subdirectory(lsm)
