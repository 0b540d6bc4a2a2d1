#include "model/project.h"

#include "model/error.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

int indexOf(const std::vector<Shared<Design>>& designs, std::string_view name) {
    const auto found = std::ranges::find_if(designs, [&](const auto& design) { return design->name == name; });
    return static_cast<int>(found - designs.begin());
}

} // namespace

void Project::setDesign(Design design) {
    currentDesign = indexOf(designs, design.name);
    if (currentDesign == std::ssize(designs))
        designs.emplace_back(std::move(design));
    else
        designs[currentDesign] = std::move(design);
}

void Project::chooseDesign(std::string_view name) {
    const int index = indexOf(designs, name);
    if (index == std::ssize(designs)) {
        std::vector<std::string> names;
        names.reserve(designs.size());
        for (const auto& design : designs)
            names.push_back(design->name);
        throw InputError(fmt::format("There is no design named \"{}\". The project has {}.", name, listed(names)));
    }
    currentDesign = index;
}

} // namespace rowsmith
