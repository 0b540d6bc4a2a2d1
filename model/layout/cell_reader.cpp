#include "model/layout/cell_reader.h"

#include "model/layout/row_key.h"

#include <algorithm>

namespace rowsmith {

CellReader::CellReader(const HTableLayout& htable) : htable_(htable), instances_(htable.nodes.size()) {
    for (const FamilyLayout& family : htable.families)
        families_.push_back({family.name});
    for (int index = 0; index < std::ssize(htable.nodes); ++index) {
        const Node& node = htable.nodes[index];
        if (!node.prefix.empty())
            prefixes_[node.prefix] = {index};
        for (int cell = 0; cell < std::ssize(node.cells); ++cell) {
            if (node.prefix.empty())
                families_[node.cells[cell].family].qualifiers[node.cells[cell].qualifier] = {index, cell};
            if (!node.cells[cell].pivotPrefix.empty())
                prefixes_[node.cells[cell].pivotPrefix] = {index, cell};
        }
    }
}

void CellReader::start(std::string_view rowKey) {
    rowKey_ = rowKey;
    for (const int node : filledNodes_)
        instances_[node].clear();
    filledNodes_.clear();
    cells_.clear();
    attributes_.clear();
    decodedRowNode_ = -1;
}

bool CellReader::add(std::string_view familyName, std::string_view qualifier, std::string_view value) {
    const auto family = std::ranges::find(families_, familyName, &FamilyIndex::name);
    if (family == families_.end())
        return false;
    const auto fixed = family->qualifiers.find(qualifier);
    if (fixed == family->qualifiers.end())
        return addPrefixed(static_cast<int>(family - families_.begin()), qualifier, value);
    store(fixed->second, {}, value);
    return true;
}

bool CellReader::addPrefixed(int family, std::string_view qualifier, std::string_view value) {
    const auto prefix = prefixes_.find(qualifier.substr(0, qualifier.find(':') + 1));
    if (prefix == prefixes_.end())
        return false;
    const Target target = prefix->second;
    const Node& node = htable_.nodes[target.node];
    qualifier.remove_prefix(prefix->first.size());
    std::string_view name = qualifier;
    qualifierValues_.clear();
    takeFields(name, node.qualifierKey, qualifierValues_);
    const std::string_view key = qualifier.substr(0, qualifier.size() - name.size());
    if (target.cell >= 0) {
        attributes_[{target.node, target.cell, key}].push_back({name, value});
        return true;
    }
    const auto cell = std::ranges::find_if(
        node.cells, [&](const CellLayout& each) { return each.family == family && each.qualifier == name; });
    if (cell == node.cells.end())
        return false;
    store({target.node, static_cast<int>(cell - node.cells.begin())}, key, value);
    return true;
}

void CellReader::store(Target target, std::string_view key, std::string_view value) {
    std::vector<Instance>& instances = instances_[target.node];
    if (instances.empty())
        filledNodes_.push_back(target.node);
    auto instance = instances.end();
    if (!instances.empty() && key <= instances.back().key)
        instance =
            key == instances.back().key ? instance - 1 : std::ranges::lower_bound(instances, key, {}, &Instance::key);
    if (instance == instances.end() || instance->key != key) {
        instance = instances.insert(instance, {key, cells_.size()});
        cells_.resize(cells_.size() + htable_.nodes[target.node].cells.size());
    }
    cells_[instance->firstCell + target.cell] = value;
}

std::span<const CellReader::Instance> CellReader::related(int node, int neighbour, const Instance& instance) const {
    const std::span<const Instance> all = instances_[node];
    if (htable_.nodes[neighbour].parent == node) {
        // Keys delimit themselves, so the only one that starts the child's is the last that is not above it.
        const auto after = std::ranges::upper_bound(all, instance.key, {}, &Instance::key);
        const bool found = after != all.begin() && instance.key.starts_with((after - 1)->key);
        return {after - (found ? 1 : 0), after};
    }
    const auto first = std::ranges::lower_bound(all, instance.key, {}, &Instance::key);
    return {first,
            std::find_if(first, all.end(), [&](const Instance& each) { return !each.key.starts_with(instance.key); })};
}

Value CellReader::value(int index, const Instance& instance, int column) {
    const Node& node = htable_.nodes[index];
    const ColumnPlace& place = node.places[column];
    if (place.kind == ColumnPlace::Kind::Field)
        return fieldValue(node, instance, place.index);
    if (place.kind == ColumnPlace::Kind::Parent) {
        const auto parents = related(node.parent, index, instance);
        return value(node.parent, parents.empty() ? Instance{instance.key, cells_.size()} : parents.front(),
                     place.index);
    }
    const size_t slot = instance.firstCell + place.index;
    if (place.kind == ColumnPlace::Kind::Missing || slot >= cells_.size() || !cells_[slot])
        return {};
    const CellLayout& cell = node.cells[place.index];
    if (cell.pivotPrefix.empty())
        return cell.codec.readCell(*cells_[slot]);
    return unpivotJson(*cells_[slot], attributes_[{index, place.index, instance.key}]);
}

const Value& CellReader::fieldValue(const Node& node, const Instance& instance, int field) {
    if (field >= std::ssize(node.key.fields)) {
        std::string_view bytes = instance.key;
        qualifierValues_.clear();
        takeFields(bytes, std::span(node.qualifierKey).first(field - node.key.fields.size() + 1), qualifierValues_);
        return qualifierValues_.back();
    }
    if (decodedRowNode_ != node.rowNode) {
        std::string_view bytes = rowKey_.substr(node.key.salt.buckets > 0 ? 1 : 0);
        keyValues_.clear();
        takeFields(bytes, node.key.fields, keyValues_);
        decodedRowNode_ = node.rowNode;
    }
    return keyValues_[field];
}

} // namespace rowsmith
