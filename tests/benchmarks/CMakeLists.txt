if(NOT ROWSMITH_BENCHMARKS)
    return()
endif()

add_executable(sample_benchmark sample_benchmark.cpp)
target_link_libraries(sample_benchmark PRIVATE sample_test_helpers)

add_executable(sql_benchmark sql_benchmark.cpp)
target_link_libraries(sql_benchmark PRIVATE rowsmith_sql rowsmith_import)

if(TARGET rowsmith_window)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Quick)
    add_executable(window_benchmark window_benchmark.cpp)
    target_link_libraries(window_benchmark PRIVATE rowsmith_window window_test_helpers)
    add_executable(panels_benchmark panels_benchmark.cpp)
    target_link_libraries(panels_benchmark PRIVATE rowsmith_window window_test_helpers checks_test_helpers)
endif()

add_executable(commands_benchmark commands_benchmark.cpp)
target_link_libraries(commands_benchmark PRIVATE checks_test_helpers)

add_executable(findings_benchmark findings_benchmark.cpp)
target_link_libraries(findings_benchmark PRIVATE checks_test_helpers)

find_library(ROCKSDB rocksdb REQUIRED)
rowsmith_sources(store_sources store)
add_executable(store_benchmark ${store_sources})
target_link_libraries(store_benchmark PRIVATE rowsmith_lsm fmt::fmt ${ROCKSDB})

add_executable(import_benchmark import_benchmark.cpp)
target_link_libraries(import_benchmark PRIVATE rowsmith_import rowsmith_diagram rowsmith_file)

add_executable(stream_benchmark stream_benchmark.cpp)
target_link_libraries(stream_benchmark PRIVATE rowsmith_import)

add_executable(estimate_accuracy estimate_accuracy.cpp)
target_link_libraries(estimate_accuracy PRIVATE rowsmith_advisor rowsmith_engine rowsmith_file)

add_executable(design_benchmark design_benchmark.cpp)
target_link_libraries(design_benchmark PRIVATE checks_test_helpers rowsmith_advisor rowsmith_engine)

add_executable(advisor_gain advisor_gain.cpp)
target_link_libraries(advisor_gain PRIVATE rowsmith_advisor rowsmith_engine rowsmith_file)

add_executable(search_benchmark search/search_benchmark.cpp)
target_link_libraries(search_benchmark PRIVATE rowsmith_remote rowsmith_file)
