set(ROWSMITH_STANDARD_HEADERS
    <algorithm> <array> <atomic> <chrono> <cmath> <cstdint> <cstring> <filesystem> <functional> <map> <memory> <mutex>
    <numeric> <optional> <random> <set> <span> <stdexcept> <stop_token> <string> <string_view> <thread>
    <unordered_map> <unordered_set> <variant> <vector>)

# Unoptimised and sanitized libraries take many times longer.
set(ROWSMITH_TEST_SECONDS 3000)
if(CMAKE_BUILD_TYPE STREQUAL "Release")
    set(ROWSMITH_TEST_SECONDS 300)
endif()

# Lists the sources and headers that lie directly in the given folders.
function(rowsmith_sources result)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE sources)
    list(TRANSFORM ARGN APPEND /*.h OUTPUT_VARIABLE headers)
    file(GLOB files CONFIGURE_DEPENDS ${sources} ${headers})
    set(${result} ${files} PARENT_SCOPE)
endfunction()

# rowsmith_library(NAME FOLDERS ... [PUBLIC ...] [PRIVATE ...] [PRECOMPILE ...])
function(rowsmith_library name)
    cmake_parse_arguments(arg "" "" "FOLDERS;PUBLIC;PRIVATE;PRECOMPILE" ${ARGN})
    rowsmith_sources(sources ${arg_FOLDERS})
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    target_precompile_headers(${name} PRIVATE ${ROWSMITH_STANDARD_HEADERS} ${arg_PRECOMPILE})
endfunction()

# Makes a Qt Test program of each *_test.cpp in the current folder. Other sources there are helpers for all of them.
function(rowsmith_tests)
    rowsmith_sources(helpers .)
    set(suites ${helpers})
    list(FILTER suites INCLUDE REGEX "_test\\.cpp$")
    list(FILTER helpers EXCLUDE REGEX "_test\\.cpp$")
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME area)
    set(libraries ${ARGN})
    if(helpers MATCHES "\\.cpp")
        add_library(${area}_test_helpers STATIC ${helpers})
        rowsmith_test_settings(${area}_test_helpers ${libraries})
        list(APPEND libraries ${area}_test_helpers)
    endif()
    foreach(suite ${suites})
        cmake_path(GET suite STEM name)
        add_executable(${name} ${suite})
        rowsmith_test_settings(${name} ${libraries})
        set_target_properties(${name} PROPERTIES AUTOMOC ON)
        add_test(NAME ${area}/${name} COMMAND ${name})
        set_tests_properties(${area}/${name} PROPERTIES TIMEOUT ${ROWSMITH_TEST_SECONDS} ENVIRONMENT QT_QPA_PLATFORM=offscreen)
    endforeach()
endfunction()

function(rowsmith_test_settings name)
    target_link_libraries(${name} PUBLIC test_base ${ARGN})
    target_precompile_headers(${name} REUSE_FROM test_base)
endfunction()
