add_subdirectory(lsm)
add_subdirectory(sample)
add_subdirectory(sql)
add_subdirectory(run)
