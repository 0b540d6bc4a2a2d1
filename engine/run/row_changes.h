#pragma once

#include "engine/run/backend.h"
#include "engine/run/written_rows.h"
#include "model/progress.h"
#include "model/row_source.h"
#include "rules/plan/write_plan.h"

#include <deque>
#include <functional>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

namespace rowsmith {

/// Takes the work done on an HTable, or for -1 anywhere else.
using CostSink = std::function<void(int htable, Cost cost)>;

/// The rows that one run of a write changes, and the source as it is before and after them. Rows come from the store
/// through the plan's lookups, and have only the columns that the plan needs.
class RowChanges {
public:
    /// A lookup that the plan lacks finds only changed rows: the planner has shown that no other matters.
    class Side final : public RowSource {
    public:
        Side(RowChanges& changes, std::optional<Row> WrittenRow::* version) : changes_(changes), version_(version) {}

        const std::optional<Row>& of(const WrittenRow& row) const { return row.*version_; }
        /// Both versions of a row that this side gave.
        WrittenRow versions(int table, const Row& row) const;

        int64_t rowCount(int table) const override;
        void forEachRow(int table, const Visitor& visit) const override;
        void forEachMatch(int table, const std::vector<int>& columns, std::span<const Value> values,
                          const Visitor& visit) const override;

    private:
        using Index = std::unordered_multimap<std::string, const Row*>;

        RowChanges& changes_;
        std::optional<Row> WrittenRow::* version_;
        mutable std::map<std::pair<int, std::vector<int>>, Index> indexes_;
        mutable std::map<int, std::multimap<std::string, const WrittenRow*>> byIdentity_; ///< For each table.
    };

    RowChanges(const Layout& layout, const WritePlan& plan, Backend& backend, const CostSink& costs,
               const Progress& progress);

    /// One of the statement's own rows. Throws ConstraintViolation if it inserts an identity twice.
    void add(WrittenRow row);
    /// Follows the foreign keys' actions. Call it once, before the sides are used.
    void cascade();

    const std::vector<WrittenRow*>& ofEffect(int effect) const { return byEffect_[effect]; }

    const Side before{*this, &WrittenRow::before};
    const Side after{*this, &WrittenRow::after};

private:
    const std::vector<Row>& stored(int table, const std::vector<int>& columns, std::span<const Value> values);
    std::string identityOf(int table, const Row& row) const;
    void follow(const WrittenRow& cause, Effect::Cascade cascade, std::deque<std::pair<int, WrittenRow*>>& pending);

    const Layout& layout_;
    const WritePlan& plan_;
    Backend& backend_;
    const CostSink& costs_;
    const Progress& progress_;
    /// For each table, by the identity that the row had before, or that an inserted row has.
    std::map<int, std::map<std::string, WrittenRow>> rows_;
    std::vector<std::vector<WrittenRow*>> byEffect_;
    std::map<std::pair<const Lookup*, Row>, std::vector<Row>> lookedUp_;
};

} // namespace rowsmith
