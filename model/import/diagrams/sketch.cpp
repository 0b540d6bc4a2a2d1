#include "model/import/diagrams/sketch.h"

#include "model/import/diagrams/pattern.h"
#include "model/import/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::diagram {
namespace {

constexpr size_t mostLines = 100'000;

void merge(Attribute& known, const Attribute& again) {
    known.primary |= again.primary;
    known.foreign |= again.foreign;
    known.unique |= again.unique;
    if (known.type.empty())
        known.type = again.type;
    if (!known.nullable)
        known.nullable = again.nullable;
}

} // namespace

bool readCount(std::string_view label, End& end) {
    static const Pattern count(
        R"(^\(?\s*(?:(\d+|zero|one)\s*(?:\.{2,3}|,|:|-|or)\s*)?(\d+|[nmp*∞]|many|more|one)\s*\)?$)");
    const auto parts = count.match(trimmed(label));
    if (!parts)
        return false;
    const std::string& least = (*parts)[1];
    const std::string& most = (*parts)[2];
    end.count = most == "1" || most == "0" || sameName(most, "one") ? End::Count::One : End::Count::Many;
    if (!least.empty() || most == "0")
        end.optional = least == "0" || sameName(least, "zero") || most == "0";
    return true;
}

void readCrowsFoot(std::string_view symbol, End& end) {
    end.count = symbol.find_first_of("{}") == std::string_view::npos ? End::Count::One : End::Count::Many;
    end.optional = symbol.find('o') != std::string_view::npos;
}

int Sketch::entityFor(const std::string& id, int line) {
    const auto [found, added] = byId_.try_emplace(id, static_cast<int>(entities_.size()));
    if (added) {
        if (entities_.size() == mostTables)
            throw InputError(fmt::format("There are more than {} tables, which is the limit", mostTables));
        entities_.push_back({.name = id, .line = line});
    }
    return found->second;
}

void Sketch::setTitle(int entity, const std::string& title) {
    static const Pattern tableName("^[A-Za-z0-9_.$-]+$");
    static const Pattern tag(R"(^.{1,3}$|^\D{1,7}\d+$)");
    Entity& named = entities_[entity];
    const std::string firstLine(trimmed(title.substr(0, title.find('\n'))));
    const bool rename = !firstLine.empty() && (tableName.match(firstLine) || tag.match(named.name));
    if (rename)
        named.name = firstLine;
    named.comment = trimmed(rename ? std::string_view(title).substr(std::min(title.find('\n'), title.size())) : title);
}

void Sketch::addAttribute(int entity, Attribute attribute) {
    auto& attributes = entities_[entity].attributes;
    // With the words the wrong way round, as some diagrams have them, what is so far the name may be a type.
    const auto known = std::ranges::find_if(attributes, [&](const Attribute& each) {
        return each.name == attribute.name && (each.type == attribute.type || !isKnownType(each.name));
    });
    if (known != attributes.end())
        return merge(*known, attribute);
    if (attributes.size() == mostColumns)
        throw InputError(entities_[entity].name,
                         fmt::format("it has more than {} columns, which is the limit", mostColumns));
    attributes.push_back(std::move(attribute));
}

void Sketch::addLine(Line line) {
    if (lines_.size() == mostLines)
        throw InputError(fmt::format("There are more than {} relationships, which is the limit", mostLines));
    const auto [low, high] = std::minmax(line.from.entity, line.to.entity);
    if (firstDiagramOfLine_.try_emplace(fmt::format("{} {} {}", low, high, line.label), diagram_).first->second ==
        diagram_)
        lines_.push_back(std::move(line));
}

void Sketch::addDiamond(const std::string& name, const std::vector<End>& ends, std::vector<Attribute> attributes,
                        int line) {
    if (ends.size() < 2)
        return skip(line, fmt::format("The relationship \"{}\" does not join two entities", excerpt(name)));
    const auto isMany = [](const End& end) { return end.count == End::Count::Many; };
    const bool pair = ends.size() == 2;
    int holder = isMany(ends[0]) ? ends[0].entity : ends[1].entity;
    if (pair && (attributes.empty() || ends[0].count == End::Count::One || ends[1].count == End::Count::One)) {
        addLine({ends[0], ends[1], name, line});
    } else {
        const std::string wanted = name.empty() ? "relationship" : name;
        holder = entityFor(freeName(wanted, [&](const std::string& id) { return byId_.contains(id); }), line);
        for (const End& end : ends)
            addLine({{end.entity, End::Count::One, false}, {holder, End::Count::Many}, {}, line});
    }
    for (Attribute& attribute : attributes)
        addAttribute(holder, std::move(attribute));
}

std::vector<Attribute*> Sketch::attributes() {
    std::vector<Attribute*> all;
    for (Entity& each : entities_) {
        for (Attribute& attribute : each.attributes)
            all.push_back(&attribute);
    }
    return all;
}

void Sketch::skipText(int line, std::string_view text) {
    skip(line, "Not understood: " + excerpt(text));
}

void Sketch::addTable(const Entity& entity) {
    DraftTable& table = builder_.addTable({entity.name}, entity.line);
    table.comment = entity.comment;
    table.position = entity.position;
    const bool marksKeys = std::ranges::any_of(entity.attributes, &Attribute::primary);
    for (const Attribute& attribute : entity.attributes) {
        Column& column = columns_.add(table, attribute.name, attribute.type, attribute.line);
        column.nullable = attribute.nullable.value_or(column.nullable);
        column.generated |= attribute.generated;
        column.comment = attribute.comment;
        if (marksKeys ? attribute.primary : attribute.underlined)
            table.primaryKey.push_back(attribute.name);
        if (attribute.unique)
            table.indexes.push_back({.columns = {attribute.name}, .unique = true, .line = attribute.line});
    }
}

Imported Sketch::finish() {
    splitNamesFromTypes(attributes());
    for (const Entity& each : entities_)
        addTable(each);
    Imported imported = builder_.finish();
    addLinesAsKeys(imported.schema, entities_, lines_);
    return imported;
}

} // namespace rowsmith::diagram
