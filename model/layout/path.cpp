#include "model/layout/path.h"

#include "model/error.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace rowsmith {
namespace {

using Route = std::vector<Hop>;

constexpr size_t longestImpliedPath = 4;

/// Adds the owner's keys that refer to `referred`, or to any table if that is -1.
void addHops(std::vector<Hop>& hops, const Schema& schema, int owner, int referred, bool backward) {
    for (const ForeignKey& key : schema.tables[owner].foreignKeys) {
        if (!key.columns.empty() && (referred < 0 || key.table == referred))
            hops.push_back({owner, &key, backward});
    }
}

std::vector<Hop> allHopsBetween(const Schema& schema, int from, int to) {
    std::vector<Hop> hops;
    addHops(hops, schema, from, to, false);
    addHops(hops, schema, to, from, true);
    return hops;
}

bool isNamed(const Schema& schema, const Hop& hop, const std::vector<std::string>& names) {
    const Table& owner = schema.tables[hop.owner];
    return std::ranges::equal(hop.key->columns, names, [&](int column, const std::string& name) {
        const std::string& own = owner.columns[column].name;
        return sameName(own, name) || (name.size() > own.size() && sameName(owner.name + '.' + own, name));
    });
}

void followNames(const Schema& schema, int at, int to, std::span<const std::vector<std::string>> steps, Route& route,
                 std::vector<Route>& found) {
    if (steps.empty()) {
        found.push_back(route);
        return;
    }
    std::vector<Hop> hops;
    if (steps.size() == 1) {
        hops = allHopsBetween(schema, at, to);
    } else {
        addHops(hops, schema, at, -1, false);
        for (int owner = 0; owner < std::ssize(schema.tables); ++owner)
            addHops(hops, schema, owner, at, true);
    }
    for (const Hop& hop : hops) {
        if (!isNamed(schema, hop, steps.front()))
            continue;
        route.push_back(hop);
        followNames(schema, hop.target(), to, steps.subspan(1), route, found);
        route.pop_back();
    }
}

/// The shortest chains of foreign keys that lead from one table to the other.
std::vector<Route> chains(const Schema& schema, int from, int to) {
    constexpr size_t mostOpenRoutes = 10'000;
    std::vector<Route> open{{}};
    std::vector<Route> found;
    while (found.empty() && !open.empty() && open.front().size() < longestImpliedPath && open.size() < mostOpenRoutes) {
        std::vector<Route> longer;
        for (const Route& route : open) {
            std::vector<Hop> hops;
            addHops(hops, schema, route.empty() ? from : route.back().target(), -1, false);
            for (const Hop& hop : hops) {
                auto& into = hop.target() == to ? found : longer;
                into.push_back(route);
                into.back().push_back(hop);
            }
        }
        open = std::move(longer);
    }
    return found;
}

bool suits(const Schema& schema, const Route& route, MemberKind kind) {
    if (kind == MemberKind::Copy)
        return std::ranges::all_of(route, [&](const Hop& hop) { return hop.toOne(schema); });
    return std::ranges::any_of(route, &Hop::backward);
}

std::vector<Route> impliedRoutes(const Schema& schema, int from, int to, MemberKind kind) {
    std::vector<Route> routes;
    for (const Hop& hop : allHopsBetween(schema, from, to)) {
        if (suits(schema, {hop}, kind))
            routes.push_back({hop});
    }
    if (!routes.empty())
        return routes;
    if (kind == MemberKind::Copy)
        return chains(schema, from, to);
    routes = chains(schema, to, from);
    for (Route& route : routes) {
        std::ranges::reverse(route);
        for (Hop& hop : route)
            hop.backward = true;
    }
    return routes;
}

} // namespace

std::string whyNotFollowed(const Schema& schema, int owner, const ForeignKey& key) {
    const Table& child = schema.tables[owner];
    const Table& parent = schema.tables[key.table];
    for (size_t i = 0; i < key.columns.size(); ++i) {
        const Column& own = child.columns[key.columns[i]];
        const Column& referred = parent.columns[key.references[i]];
        if (own.type.kind == TypeKind::Text && (own.collation.letterCase != referred.collation.letterCase ||
                                                own.collation.accentBlind != referred.collation.accentBlind))
            return fmt::format(
                "{}.{} and {}.{} differ in whether letter case or accents count, so their foreign key cannot "
                "be followed. Give both one collation in the source",
                child.name, own.name, parent.name, referred.name);
    }
    return {};
}

std::vector<Hop> hopsBetween(const Schema& schema, int from, int to) {
    std::vector<Hop> hops = allHopsBetween(schema, from, to);
    std::erase_if(hops, [&](const Hop& hop) { return !whyNotFollowed(schema, hop.owner, *hop.key).empty(); });
    return hops;
}

std::vector<Hop> resolvePath(const Schema& schema, int from, int to, MemberKind kind, const std::optional<Path>& via) {
    std::vector<Route> routes;
    if (via && !via->empty()) {
        Route route;
        followNames(schema, from, to, *via, route, routes);
        std::erase_if(routes, [&](const Route& each) { return !suits(schema, each, kind); });
    } else {
        routes = impliedRoutes(schema, from, to, kind);
    }
    // A self-reference can be read both ways: a copy takes it forwards, and a child backwards.
    const auto against = [&](const Route& route) {
        return std::ranges::count(route, kind == MemberKind::Copy, &Hop::backward);
    };
    std::ranges::stable_sort(routes, {}, against);
    std::erase_if(routes, [&, least = routes.empty() ? 0 : against(routes.front())](const Route& route) {
        return against(route) > least;
    });

    const std::string& fromName = schema.tables[from].name;
    const std::string& toName = schema.tables[to].name;
    if (routes.empty() && kind == MemberKind::Copy)
        throw InputError(
            fmt::format("no {}foreign keys lead from a row of {} to a single row of {}, so it cannot be a copy",
                        via ? "such " : "", fromName, toName));
    if (routes.empty())
        throw InputError(fmt::format("no {}foreign key makes {} a child of {}", via ? "such " : "", toName, fromName));
    std::vector<std::string> ways;
    for (const Route& route : routes) {
        std::vector<std::string> steps;
        for (const auto& step : spellPath(schema, route))
            steps.push_back(joined(step, "+"));
        if (const std::string way = joined(steps, " then "); std::ranges::count(ways, way) == 0)
            ways.push_back(way);
    }
    if (ways.size() > 1)
        throw InputError(fmt::format("there is more than one way from {} to {}: {}. Name one with \"via\"", fromName,
                                     toName, listed(ways)));
    for (const Hop& hop : routes.front()) {
        if (const std::string cause = whyNotFollowed(schema, hop.owner, *hop.key); !cause.empty())
            throw InputError(cause);
    }
    return routes.front();
}

Path spellPath(const Schema& schema, const std::vector<Hop>& hops) {
    Path path;
    for (const Hop& hop : hops) {
        const Table& owner = schema.tables[hop.owner];
        path.push_back(owner.columnNames(hop.key->columns));
        // Many tables may refer to one by columns of the same name.
        if (hop.backward && hops.size() > 1)
            path.back().front().insert(0, owner.name + '.');
    }
    return path;
}

} // namespace rowsmith
