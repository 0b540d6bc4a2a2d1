find_package(Qt6 6.4 REQUIRED COMPONENTS Gui Svg)

rowsmith_library(rowsmith_export
    FOLDERS . java
    PUBLIC rowsmith_move
    PRIVATE rowsmith_checks rowsmith_engine rowsmith_diagram rowsmith_file nlohmann_json::nlohmann_json Qt6::Gui Qt6::Svg
    PRECOMPILE <fmt/core.h>)
# The ER diagram has the window's geometry, which needs nothing else of the window.
target_sources(rowsmith_export PRIVATE ../window/canvas/edge_router.cpp ../window/canvas/source_diagram.cpp)

# The fixed part of every exported Java class.
foreach(part imports values layout expressions reads writes relational relational_imports search search_imports)
    set(file ${PROJECT_SOURCE_DIR}/resources/java/${part}.java.in)
    file(READ ${file} ${part})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endforeach()
configure_file(java/java_runtime.h.in java_runtime.h @ONLY)
set_property(SOURCE java/java_export.cpp PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
