# Qt would define each test's folder as a macro, and a precompiled header can be shared only under equal macros.
set_target_properties(Qt6::Test PROPERTIES INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)

# Every test program shares this target's precompiled header. Tests are built unoptimised, which is far quicker.
file(GENERATE OUTPUT test_base.cpp CONTENT "")
add_library(test_base STATIC ${CMAKE_CURRENT_BINARY_DIR}/test_base.cpp)
target_include_directories(test_base PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(test_base PUBLIC Qt6::Test fmt::fmt)
target_compile_options(test_base PUBLIC -O0)
target_compile_definitions(test_base PUBLIC ROWSMITH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_precompile_headers(test_base PRIVATE ${ROWSMITH_STANDARD_HEADERS} <QTest> <QTemporaryDir> <fmt/core.h>)

file(GLOB areas CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(area ${areas})
    cmake_path(GET area PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
