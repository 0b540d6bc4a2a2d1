add_subdirectory(lsm)
add_subdirectory(sample)
