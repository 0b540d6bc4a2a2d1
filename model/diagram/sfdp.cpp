#include "model/diagram/graph.h"

#include <cstdlib>
#include <memory>
#include <mutex>
#include <string>

// Last, and only here: it defines macros such as MIN, and types named point and box.
#include <graphviz/gvc.h>

namespace rowsmith::diagram {
namespace {

void setDefault(Agraph_t* graph, int kind, std::string name, std::string value) {
    agattr(graph, kind, name.data(), value.data());
}

} // namespace

std::vector<Position> forceDirectedCentres(const Graph& graph) {
    // Graphviz keeps its state in globals.
    static std::mutex onlyOne;
    const std::lock_guard lock(onlyOne);
    static GVC_t* const context = gvContext();

    std::string name = "schema";
    const std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> owned(agopen(name.data(), Agundirected, nullptr), agclose);
    setDefault(owned.get(), AGRAPH, "overlap", "true");
    setDefault(owned.get(), AGRAPH, "splines", "none");
    // Points have no labels, so no fonts are loaded.
    setDefault(owned.get(), AGNODE, "shape", "point");
    setDefault(owned.get(), AGNODE, "label", "");

    std::vector<Agnode_t*> nodes(graph.size());
    for (size_t i = 0; i < nodes.size(); ++i)
        nodes[i] = agnode(owned.get(), std::to_string(i).data(), 1);
    for (const auto& [one, other] : graph.edges)
        agedge(owned.get(), nodes[one], nodes[other], nullptr, 1);

    std::vector<Position> centres(nodes.size());
    // sfdp draws from rand(), so without this a second run would differ from the first.
    std::srand(1);
    if (gvLayout(context, owned.get(), "sfdp") == 0) {
        for (size_t i = 0; i < nodes.size(); ++i)
            centres[i] = {ND_coord(nodes[i]).x, ND_coord(nodes[i]).y};
        gvFreeLayout(context, owned.get());
    }
    return centres;
}

} // namespace rowsmith::diagram
