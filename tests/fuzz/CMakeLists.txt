# Each *_fuzzer.cpp is a libFuzzer program. The libraries need the instrumentation too, so they get a build of their own:
#
#   cmake -B build-fuzz -G Ninja -DROWSMITH_FUZZERS=ON -DROWSMITH_WINDOW=OFF -DCMAKE_CXX_COMPILER=clang++-22 \
#         -DCMAKE_CXX_FLAGS="-g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"
#   ninja -C build-fuzz diagram_fuzzer
#   build-fuzz/tests/fuzz/diagram_fuzzer -max_total_time=60 "$(mktemp -d)" tests/diagrams/samples
option(ROWSMITH_FUZZERS "Build the fuzzers, which need Clang" OFF)
if(NOT ROWSMITH_FUZZERS)
    return()
endif()

file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(fuzzer ${fuzzers})
    cmake_path(GET fuzzer STEM name)
    add_executable(${name} ${fuzzer})
    target_link_libraries(${name} PRIVATE rowsmith_import rowsmith_file)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
