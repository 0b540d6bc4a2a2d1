#pragma once

#include "engine/lsm/request.h"
#include "model/layout/row_key.h"
#include "rules/plan/read_plan.h"

#include <span>
#include <string>
#include <vector>

namespace rowsmith {

/// From `low` up to but not including `high`. An empty bound is open.
struct ByteRange {
    std::string low;
    std::string high;

    auto operator<=>(const ByteRange&) const = default;
};

/// One Get or one Scan of an access.
struct Probe {
    ByteRange rows;        ///< For a Get, `low` is the row.
    ByteRange qualifiers;  ///< What follows the prefix of the access's nested nodes.
    size_t orderStart = 0; ///< Where in its row keys the access's order begins.

    auto operator<=>(const Probe&) const = default;
};

/// Turns an access and the values of its statement's operands into HBase requests.
class RequestBuilder {
public:
    RequestBuilder(const HTableLayout& htable, const Access& access, std::span<const Value> operands);

    /// Adds the probes for one row of the driver, or for none. A value that no key can hold gives no probe.
    void addProbes(const Row* driver, std::vector<Probe>& probes) const;

    lsm::Get get(const Probe& probe) const;
    lsm::Scan scan(const Probe& probe) const;

private:
    struct Partial {
        KeyBuilder key;
        std::string qualifier;
        size_t orderStart = 0;
    };

    void extend(Partial partial, int field, const Row* driver, std::vector<Probe>& probes) const;
    void finish(Partial partial, std::vector<Probe>& probes) const;
    ByteRange bounded(const std::string& prefix) const;
    ByteRange withoutTaggedRows(ByteRange rows) const;
    void selectCells();
    void addValueFilter(const ServerFilter& filter);
    lsm::Selection selection(const Probe& probe) const;

    const HTableLayout& htable_;
    const Access& access_;
    const Node& entry_;
    std::span<const Value> operands_;
    std::vector<lsm::Column> columns_;
    std::vector<lsm::Filter> valueFilters_;
    bool filtersQualifiers_ = false;
};

} // namespace rowsmith
