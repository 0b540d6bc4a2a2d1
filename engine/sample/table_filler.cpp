#include "engine/sample/table_filler.h"

#include "engine/sample/chooser.h"
#include "model/assume/table_roles.h"
#include "model/index_list.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

namespace rowsmith {
namespace {

/// Counts rows by a hash other than 0.
class Tally {
public:
    struct Slot {
        uint64_t hash = 0;
        uint32_t count = 0;
    };

    explicit Tally(size_t most) : slots_(std::bit_ceil(most * 3 / 2 + 2)) {}

    /// The hash's slot, or the empty one that it would take.
    Slot& find(uint64_t hash) {
        size_t at = hash & (slots_.size() - 1);
        while (slots_[at].hash != 0 && slots_[at].hash != hash)
            at = (at + 1) & (slots_.size() - 1);
        return slots_[at];
    }

private:
    std::vector<Slot> slots_;
};

/// A unique key: at most `room` rows agree on `columns`, and `counter`, if it has one, numbers them.
struct Rule {
    std::vector<int> columns;
    std::optional<int> counter;
    uint32_t room = 1;
    Tally seen;
    std::vector<size_t> choosers; ///< Those that can settle a clash, the one with the most options first.
    uint64_t sweep = 0;           ///< How far the search through all their choices has come.
    uint64_t pending = 0;         ///< The hash of the row being tried.
};

/// Each row takes the choices dealt to it. One that breaks a key draws again, and in the end searches for a free place.
class TableFiller {
public:
    TableFiller(Skeleton& skeleton, FillStage stage, uint64_t seed)
        : skeleton_(skeleton), index_(stage.table), table_(skeleton.schema.tables[index_]),
          own_(skeleton.tables[index_]), random_(seed) {
        std::vector<bool> open = stage.columns;
        // The longest goes first, as it often settles the shorter ones; then those that name the row.
        std::ranges::stable_sort(stage.foreignKeys, std::greater(), [&](const ForeignKey* key) {
            return std::pair(key->columns.size(), containsAny(key->columns, table_.primaryKey));
        });
        for (const ForeignKey* key : stage.foreignKeys) {
            for (const int column :
                 choosers_.emplace_back(skeleton, index_, *key, stage.foreignKeys, open, random_).columns())
                open[column] = false;
        }
        std::vector<std::vector<int>> keys = minimalKeys(table_);
        std::erase_if(keys, [&](const auto& key) {
            return std::ranges::none_of(key, [&](int column) { return stage.columns[column]; });
        });
        std::erase_if(keys, [&](const auto& key) { return addCounter(key, open); });
        for (int column = 0; column < std::ssize(open); ++column) {
            if (open[column])
                addColumn(column, keys);
        }
        for (std::vector<int>& key : keys)
            rules_.push_back({.columns = std::move(key), .seen = Tally(own_.rows)});
        for (Rule& rule : rules_) {
            for (size_t i = 0; i < choosers_.size(); ++i) {
                if (containsAny(choosers_[i].columns(), rule.columns) && choosers_[i].options() > 0)
                    rule.choosers.push_back(i);
            }
            std::ranges::stable_sort(rule.choosers, std::greater(), [&](size_t i) { return choosers_[i].options(); });
        }
    }

    void run(const Progress& progress) {
        choices_.resize(choosers_.size());
        sweepsLeft_ = 8 * own_.rows + 1000;
        std::vector<bool> kept(own_.rows);
        for (size_t row = 0; row < own_.rows; ++row) {
            if (row % 16384 == 0)
                progress.check();
            kept[row] = place(row);
            for (Rule& rule : rules_) {
                if (kept[row] && rule.pending != 0) {
                    Tally::Slot& slot = rule.seen.find(rule.pending);
                    slot = {rule.pending, slot.count + 1};
                }
            }
        }
        own_.keepRows(kept);
    }

private:
    struct Outcome {
        bool fits = false;
        Rule* broken = nullptr; ///< Null where a foreign key found no parent.
    };

    bool addCounter(const std::vector<int>& key, std::vector<bool>& open) {
        const std::vector<ColumnStatistics>& columns = skeleton_.statistics.tables[index_].columns;
        const auto counter =
            std::ranges::find_if(key, [&](int column) { return open[column] && columns[column].counts; });
        if (counter == key.end() ||
            std::ranges::any_of(rules_, [&](const Rule& rule) { return contains(rule.columns, *counter); }))
            return false;
        uint32_t room = 0;
        while (room < std::min<double>(columns[*counter].distinct, skeleton_.domains.count(index_, *counter)) &&
               skeleton_.domains.admits(index_, *counter, room))
            ++room;
        if (room == 0)
            return false;
        Rule& rule = rules_.emplace_back(Rule{key, *counter, room, Tally(own_.rows)});
        std::erase(rule.columns, *counter);
        open[*counter] = false;
        return true;
    }

    /// A column that no key can clash on is written at once. If its values all differ, that settles its keys.
    void addColumn(int column, std::vector<std::vector<int>>& keys) {
        Chooser chooser(skeleton_, index_, column, random_);
        const auto holds = [&](const std::vector<int>& key) { return std::ranges::count(key, column) > 0; };
        const bool contested = std::ranges::any_of(keys, holds) || std::ranges::any_of(rules_, holds, &Rule::columns);
        if (chooser.options() == 0 || (contested && !chooser.allDifferent())) {
            choosers_.push_back(std::move(chooser));
            return;
        }
        for (size_t row = 0; row < own_.rows; ++row)
            chooser.write(row, chooser.dealt()[row]);
        std::erase_if(keys, holds);
    }

    Outcome attempt(size_t row) {
        for (size_t i = 0; i < choosers_.size(); ++i) {
            if (!choosers_[i].write(row, choices_[i]))
                return {};
        }
        for (Rule& rule : rules_) {
            rule.pending = own_.hash(row, rule.columns);
            const uint32_t earlier = rule.pending == 0 ? row % rule.room : rule.seen.find(rule.pending).count;
            if (earlier >= rule.room)
                return {.broken = &rule};
            if (rule.counter)
                own_.columns[*rule.counter][row] = earlier;
        }
        return {.fits = true};
    }

    void redraw(size_t chooser) {
        if (choosers_[chooser].options() > 0)
            choices_[chooser] = random_.below(choosers_[chooser].options());
    }

    /// Moves on to the next combination of the rule's choices. False once there is none left.
    bool sweep(Rule& rule) {
        double combinations = 1;
        for (const size_t i : rule.choosers)
            combinations *= choosers_[i].options();
        if (static_cast<double>(rule.sweep) >= combinations || sweepsLeft_ == 0)
            return false;
        uint64_t rest = rule.sweep++;
        for (const size_t i : rule.choosers) {
            choices_[i] = rest % choosers_[i].options();
            rest /= choosers_[i].options();
        }
        --sweepsLeft_;
        return true;
    }

    bool excuse(const Rule& rule) {
        for (const size_t i : rule.choosers) {
            if (choosers_[i].nullable() && choices_[i] != nullCode) {
                choices_[i] = nullCode;
                return true;
            }
        }
        return false;
    }

    bool place(size_t row) {
        constexpr int narrowDraws = 6;
        constexpr int draws = 24;
        for (size_t i = 0; i < choosers_.size(); ++i)
            choices_[i] = choosers_[i].dealt()[row];
        Outcome outcome = attempt(row);
        for (int draw = 0; draw < draws && !outcome.fits; ++draw) {
            // At first only one part moves, so that the others keep their skew.
            const size_t count =
                !outcome.broken ? choosers_.size()
                                : std::min<size_t>(outcome.broken->choosers.size(), draw < narrowDraws ? 1 : SIZE_MAX);
            for (size_t i = 0; i < count; ++i)
                redraw(outcome.broken ? outcome.broken->choosers[i] : i);
            outcome = attempt(row);
        }
        for (Rule* rule = outcome.broken; rule && !outcome.fits && sweep(*rule);)
            outcome = attempt(row);
        while (outcome.broken && excuse(*outcome.broken))
            outcome = attempt(row);
        return outcome.fits;
    }

    Skeleton& skeleton_;
    int index_;
    const Table& table_;
    TableCodes& own_;
    Random random_;
    std::vector<Chooser> choosers_;
    std::vector<Rule> rules_;
    std::vector<Code> choices_;
    size_t sweepsLeft_ = 0;
};

} // namespace

void fillTable(Skeleton& skeleton, FillStage stage, uint64_t seed, const Progress& progress) {
    TableFiller(skeleton, std::move(stage), seed).run(progress);
}

} // namespace rowsmith
