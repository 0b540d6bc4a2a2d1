find_package(Qt6 6.4 REQUIRED COMPONENTS Gui Svg)

rowsmith_library(rowsmith_export
    FOLDERS .
    PUBLIC rowsmith_move
    PRIVATE rowsmith_checks rowsmith_diagram rowsmith_file nlohmann_json::nlohmann_json Qt6::Gui Qt6::Svg
    PRECOMPILE <fmt/core.h>)
# The ER diagram has the window's geometry, which needs nothing else of the window.
target_sources(rowsmith_export PRIVATE ../window/canvas/edge_router.cpp ../window/canvas/source_diagram.cpp)
