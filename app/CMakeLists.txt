# What the window and the command line both do.
rowsmith_library(rowsmith_actions
    FOLDERS actions
    PUBLIC rowsmith_edit rowsmith_file rowsmith_import rowsmith_diagram rowsmith_rules
    PRECOMPILE <fmt/core.h>)

add_subdirectory(export)
add_subdirectory(tutorials)

rowsmith_library(rowsmith_cli
    FOLDERS cli cli/commands
    PUBLIC rowsmith_actions rowsmith_advisor rowsmith_console rowsmith_engine rowsmith_export rowsmith_remote
           rowsmith_tutorials nlohmann_json::nlohmann_json
    PRECOMPILE <fmt/core.h> <nlohmann/json.hpp>)
set_property(SOURCE cli/command_line.cpp PROPERTY COMPILE_DEFINITIONS ROWSMITH_VERSION="${PROJECT_VERSION}")

add_executable(rowsmith main.cpp)
find_package(Qt6 6.4 REQUIRED COMPONENTS Gui)
target_link_libraries(rowsmith PRIVATE rowsmith_cli Qt6::Gui)
set_target_properties(rowsmith PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(ROWSMITH_WINDOW AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/window/CMakeLists.txt)
    # Newer versions of Qt look up these targets from the folder of whatever links them.
    find_package(Qt6 6.4 REQUIRED COMPONENTS Network Quick Sql Svg)
    add_subdirectory(window)
    target_link_libraries(rowsmith PRIVATE rowsmith_window)
    target_compile_definitions(rowsmith PRIVATE ROWSMITH_WINDOW)
endif()
