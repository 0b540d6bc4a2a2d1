cmake_minimum_required(VERSION 3.22)
project(Rowsmith VERSION 0.2.0 LANGUAGES CXX)

option(ROWSMITH_WINDOW "Build the window; without it the program has only its commands" ON)
option(ROWSMITH_WERROR "Treat compiler warnings as errors" $ENV{ROWSMITH_WERROR})
option(ROWSMITH_BENCHMARKS "Build the benchmarks, which need RocksDB" OFF)
set(ROWSMITH_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")

include(cmake/Compiler.cmake)
include(cmake/Targets.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Test)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SQLite3 REQUIRED)

add_subdirectory(model)
add_subdirectory(rules)
add_subdirectory(engine)
add_subdirectory(app)

enable_testing()
add_subdirectory(tests)

include(cmake/Install.cmake)
