#pragma once

#include "model/names.h"
#include "model/prices.h"

#include <array>
#include <string>

// What it costs to own the servers that a design needs. docs/cost-performance.md has the equations.

namespace rowsmith {

struct Analysis;

/// What one of HBase, search and SQL must hold and do in the first year.
struct SystemDemand {
    bool used = false;
    double bytes = 0; ///< On disk, for one copy.
    double cores = 0; ///< Kept busy by the workload.
    double regions = 0;
};

struct Demand {
    SystemDemand hbase;
    SystemDemand search;
    SystemDemand sql;
};

Demand demandOf(const Analysis& analysis);

enum class ServerKind { Region, Master, Search, Sql };

template <>
struct EnumNames<ServerKind> {
    static constexpr std::array values{"region", "master", "search", "sql"};
};

inline constexpr std::array serverLabels{"Region servers", "Master servers", "Search servers", "SQL servers"};

struct Servers {
    double count = 0;
    double diskTiB = 0; ///< Over all of them, with the copies and the room that is left free.
    /// What sets the count: "copies", "storage", "load" or "regions". Empty where nothing does.
    std::string limit;
};

enum class CostItem { Hardware, Staff, Software, Repair, Downtime, Upgrades };

template <>
struct EnumNames<CostItem> {
    static constexpr std::array values{"hardware", "staff", "software", "repair", "downtime", "upgrades"};
};

struct Bill {
    std::array<double, EnumNames<CostItem>::values.size()> items{}; ///< By CostItem.

    double& operator[](CostItem item) { return items[static_cast<size_t>(item)]; }
    double operator[](CostItem item) const { return items[static_cast<size_t>(item)]; }
    double total() const;
};

struct Ownership {
    static constexpr int yearCount = 5;

    struct Year {
        std::array<Servers, serverLabels.size()> servers; ///< By ServerKind.
        Bill bill;
    };

    std::array<Year, yearCount> years;
    Bill bill; ///< Of all years together.
};

Ownership costOfOwnership(const Demand& demand, const Prices& prices);

} // namespace rowsmith
