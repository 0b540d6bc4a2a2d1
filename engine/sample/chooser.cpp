#include "engine/sample/chooser.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

namespace rowsmith {
namespace {

/// Moves the NULLs from the front to random places, and keeps the order of the rest.
void scatterNulls(std::vector<Code>& codes, Random& random) {
    size_t nulls = std::ranges::count(codes, nullCode);
    for (size_t row = 0; nulls > 0; ++row) {
        if (random.below(codes.size() - row) < nulls)
            --nulls;
        else
            std::swap(codes[row], codes[row + nulls]);
    }
}

} // namespace

Chooser::Chooser(Skeleton& skeleton, int table, int column, Random& random)
    : own_(&skeleton.tables[table]), columns_{column}, nullable_(skeleton.domains.nullable(table, column)) {
    const ColumnStatistics& statistics = skeleton.statistics.tables[table].columns[column];
    const auto wanted = static_cast<size_t>(std::lround(statistics.distinct));
    for (Code code = 0, end = skeleton.domains.count(table, column); code < end && values_.size() < wanted; ++code) {
        if (skeleton.domains.admits(table, column, code))
            values_.push_back(code);
    }
    options_ = static_cast<uint32_t>(values_.size());
    dealt_ = dealInOrder({own_->rows, statistics.nullShare, options_, statistics.topShare}, random);
    allDifferent_ = own_->rows - std::ranges::count(dealt_, nullCode) <= options_;
    if (statistics.rising) {
        scatterNulls(dealt_, random);
    } else {
        random.shuffle(dealt_);
        if (!allDifferent_)
            random.shuffle(values_);
    }
}

Chooser::Chooser(Skeleton& skeleton, int table, const ForeignKey& key, std::span<const ForeignKey* const> siblings,
                 const std::vector<bool>& open, Random& random)
    : own_(&skeleton.tables[table]), parent_(&skeleton.tables[key.table]) {
    Spread spread{.rows = own_->rows, .topShare = 1};
    for (size_t i = 0; i < key.columns.size(); ++i) {
        const int column = key.columns[i];
        (open[column] ? columns_ : fixedColumns_).push_back(column);
        (open[column] ? references_ : fixedReferences_).push_back(key.references[i]);
        const ColumnStatistics& statistics = skeleton.statistics.tables[table].columns[column];
        const bool skewKnown = skeleton.schema.tables[table].column(column).facts.topShare.has_value();
        spread.topShare = std::min(spread.topShare, skewKnown ? statistics.topShare : 0);
        if (open[column]) {
            takesNull_.push_back(skeleton.domains.nullable(table, column));
            nullable_ |= takesNull_.back();
            spread.nullShare = std::max(spread.nullShare, statistics.nullShare);
        }
    }
    findParents(skeleton, table);
    for (const ForeignKey* sibling : siblings) {
        if (sibling != &key && !columns_.empty())
            keepParentsThatSuit(skeleton, key, *sibling);
    }
    const bool ownTable = key.table == table;
    if (fixedColumns_.empty()) {
        if (!ownTable)
            random.shuffle(parents_);
        const double wanted = distinctCombinations(skeleton.schema, skeleton.statistics, table, key.columns);
        parents_.resize(std::min<size_t>(parents_.size(), std::lround(wanted)));
    } else {
        std::ranges::sort(parents_);
    }
    spread.distinct = options_ = static_cast<uint32_t>(parents_.size());
    dealt_ = dealInOrder(spread, random);
    // Left in order, rows refer only to earlier ones, and so form trees.
    if (!ownTable)
        random.shuffle(dealt_);
}

void Chooser::findParents(const Skeleton& skeleton, int table) {
    for (uint32_t row = 0; row < parent_->rows; ++row) {
        const uint64_t fixed = parent_->hash(row, fixedReferences_);
        bool usable = fixed != 0;
        for (size_t i = 0; i < columns_.size() && usable; ++i) {
            const Code code = parent_->columns[references_[i]][row];
            usable = code != nullCode && skeleton.domains.admits(table, columns_[i], code);
        }
        if (usable)
            parents_.emplace_back(fixed, row);
    }
}

void Chooser::keepParentsThatSuit(const Skeleton& skeleton, const ForeignKey& key, const ForeignKey& sibling) {
    std::vector<int> references;
    for (const int column : sibling.columns) {
        const auto shared = std::ranges::find(key.columns, column);
        if (shared == key.columns.end())
            return;
        references.push_back(key.references[shared - key.columns.begin()]);
    }
    const std::unordered_set<uint64_t> offered = skeleton.tables[sibling.table].hashes(sibling.references);
    std::erase_if(parents_,
                  [&](const Parent& each) { return !offered.contains(parent_->hash(each.second, references)); });
}

std::span<const Chooser::Parent> Chooser::parentsFor(size_t row, uint64_t fixed) const {
    std::span<const Parent> found = parents_;
    if (!fixedColumns_.empty())
        found = std::ranges::equal_range(parents_, fixed, {}, &Parent::first);
    if (parent_ != own_)
        return found;
    const size_t earlier = std::ranges::lower_bound(found, row, {}, &Parent::second) - found.begin();
    return found.first(earlier > 0 || nullable_ ? earlier : std::min<size_t>(1, found.size()));
}

bool Chooser::write(size_t row, Code choice) {
    if (!parent_) {
        own_->columns[columns_.front()][row] = choice == nullCode ? nullCode : values_[choice];
        return choice != nullCode || nullable_;
    }
    const uint64_t fixed = own_->hash(row, fixedColumns_);
    const std::span<const Parent> found = parentsFor(row, fixed);
    if (choice != nullCode && !found.empty()) {
        const uint32_t parent = found[choice < found.size() ? choice : choice % found.size()].second;
        for (size_t i = 0; i < columns_.size(); ++i)
            own_->columns[columns_[i]][row] = parent_->columns[references_[i]][parent];
        return true;
    }
    // One NULL is enough to excuse a row from the foreign key. The columns that take none borrow any parent's values.
    for (size_t i = 0; i < columns_.size(); ++i) {
        if (!takesNull_[i] && parents_.empty())
            return false;
        own_->columns[columns_[i]][row] =
            takesNull_[i] ? nullCode : parent_->columns[references_[i]][parents_[row % parents_.size()].second];
    }
    return nullable_ || fixed == 0;
}

} // namespace rowsmith
