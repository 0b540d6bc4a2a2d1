#include "engine/lsm/read/row_filter.h"

#include "engine/lsm/error.h"
#include "engine/lsm/request.h"
#include "engine/lsm/util/comparison.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace rowsmith::lsm {
namespace {

using Answer = RowFilter::Answer;

class SingleColumnValue final : public RowFilter {
public:
    explicit SingleColumnValue(const SingleColumnValueFilter& filter) : filter_(filter) {}

    Answer test(std::string_view family, const Key& key, std::string_view value) override {
        if (!passed_ && sameBytes(key.qualifier, filter_.qualifier) && sameBytes(family, filter_.family))
            passed_ = passes(value);
        return passed_.value_or(true) ? Answer::Include : Answer::NextRow;
    }
    bool rejectsRow() const override { return !passed_.value_or(!filter_.filterIfMissing); }
    void nextRow() override { passed_.reset(); }
    bool needs(std::string_view family) const override { return !filter_.filterIfMissing || family == filter_.family; }
    bool judgesRows() const override { return true; }
    bool includesRestOfRow() const override { return passed_.value_or(false); }

    bool surelyRejects(std::string_view family, const Block& block, std::size_t row) const override {
        if (!filter_.filterIfMissing || !sameBytes(family, filter_.family))
            return false;
        for (const char *at = block.rowStart(row), *end = block.rowStart(row + 1); at != end;) {
            const FlatCell cell(at);
            if (sameBytes(cell.key().qualifier, filter_.qualifier))
                return !passes(cell.value());
            at = block.cellAfter(cell);
        }
        return true;
    }

private:
    bool passes(std::string_view value) const {
        return holds(filter_.prefixOnly ? value.substr(0, filter_.value.size()) : value, filter_.op, filter_.value);
    }

    const SingleColumnValueFilter& filter_;
    std::optional<bool> passed_; ///< Empty until the column has been seen.
};

class RowPrefix final : public RowFilter {
public:
    RowPrefix(const PrefixFilter& filter, bool reversed)
        : prefix_(filter.prefix), start_(reversed ? prefixEnd(prefix_) : filter.prefix), reversed_(reversed) {}

    bool rejectsRowKey(std::string_view row) override {
        const int order = compareBytes(row.substr(0, prefix_.size()), prefix_);
        matches_ = order == 0;
        finished_ |= !matches_ && (order > 0) != reversed_;
        return finished_;
    }
    bool finished() const override { return finished_; }
    Answer test(std::string_view, const Key&, std::string_view) override {
        if (matches_)
            return Answer::Include;
        return finished_ ? Answer::NextRow : Answer::SeekToHint;
    }
    Key hint(const Key&) const override { return {start_}; }
    bool rejectsRow() const override { return !matches_; }
    void nextRow() override { matches_ = false; }
    bool givesHints() const override { return true; }
    bool includesRestOfRow() const override { return matches_; }
    bool forgetsRows() const override { return false; }

private:
    std::string_view prefix_;
    std::string start_;
    bool reversed_;
    bool matches_ = false;
    bool finished_ = false;
};

class ColumnPrefixes final : public RowFilter {
public:
    explicit ColumnPrefixes(const ColumnPrefixFilter& filter) : prefixes_(shortestPrefixes(filter.prefixes)) {}

    Answer test(std::string_view, const Key& key, std::string_view) override {
        const auto above = std::ranges::upper_bound(prefixes_, key.qualifier);
        if (prefixes_.empty() || (above != prefixes_.begin() && key.qualifier.starts_with(above[-1])))
            return Answer::Include;
        return above == prefixes_.end() ? Answer::NextRow : Answer::SeekToHint;
    }
    Key hint(const Key& key) const override { return {key.row, *std::ranges::upper_bound(prefixes_, key.qualifier)}; }
    bool givesHints() const override { return true; }

private:
    std::vector<std::string_view> prefixes_;
};

class ColumnRange final : public RowFilter {
public:
    explicit ColumnRange(const ColumnRangeFilter& filter) : filter_(filter) {}

    Answer test(std::string_view, const Key& key, std::string_view) override {
        const int toMin = filter_.min.empty() ? 1 : compareBytes(key.qualifier, filter_.min);
        if (toMin < 0)
            return Answer::SeekToHint;
        if (toMin == 0 && !filter_.minInclusive)
            return Answer::NextColumn;
        const int toMax = filter_.max.empty() ? -1 : compareBytes(key.qualifier, filter_.max);
        return toMax < 0 || (toMax == 0 && filter_.maxInclusive) ? Answer::Include : Answer::NextRow;
    }
    Key hint(const Key& key) const override { return {key.row, filter_.min}; }
    bool givesHints() const override { return true; }

private:
    const ColumnRangeFilter& filter_;
};

class KeyOnly final : public RowFilter {
public:
    Answer test(std::string_view, const Key&, std::string_view) override { return Answer::Include; }
    bool stripsValue() const override { return true; }
};

class FirstKeyOnly final : public RowFilter {
public:
    Answer test(std::string_view, const Key&, std::string_view) override {
        return std::exchange(found_, true) ? Answer::NextRow : Answer::Include;
    }
    void nextRow() override { found_ = false; }

private:
    bool found_ = false;
};

using Members = std::vector<std::unique_ptr<RowFilter>>;

class List : public RowFilter {
public:
    List(Members members, bool reversed) : members_(std::move(members)), reversed_(reversed) {}

    void nextRow() override {
        for (const auto& member : members_)
            member->nextRow();
    }
    bool needs(std::string_view family) const override {
        return members_.empty() || any([&](const RowFilter& member) { return member.needs(family); });
    }
    bool judgesRows() const override { return any(&RowFilter::judgesRows); }
    bool includesRestOfRow() const override { return all(&RowFilter::includesRestOfRow); }
    bool forgetsRows() const override { return all(&RowFilter::forgetsRows); }
    bool stripsValue() const override { return strips_; }

protected:
    template <typename Test>
    bool any(const Test& test) const {
        return std::ranges::any_of(members_, [&](const auto& member) { return std::invoke(test, *member); });
    }
    template <typename Test>
    bool all(const Test& test) const {
        return std::ranges::all_of(members_, [&](const auto& member) { return std::invoke(test, *member); });
    }

    /// The hint of those members that asked for a seek which is nearest, or else farthest, in the scan's direction.
    Key pickHint(const Key& key, bool nearest) const {
        Key picked = hinting_.front()->hint(key);
        for (const RowFilter* member : hinting_)
            if (const Key other = member->hint(key); (compare(other, picked) < 0) == (nearest != reversed_))
                picked = other;
        return picked;
    }

    Members members_;
    std::vector<const RowFilter*> hinting_;
    bool reversed_;
    bool strips_ = false;
};

class AllOf final : public List {
public:
    using List::List;

    bool rejectsRowKey(std::string_view row) override {
        bool rejected = false;
        bool mayHint = false;
        for (const auto& member : members_) {
            if (member->finished())
                return true;
            if (member->rejectsRowKey(row))
                rejected = true;
            else
                mayHint |= member->givesHints();
        }
        return rejected && !mayHint;
    }
    bool finished() const override { return any(&RowFilter::finished); }
    Answer test(std::string_view family, const Key& key, std::string_view value) override {
        Answer answer = Answer::Include;
        hinting_.clear();
        strips_ = false;
        for (const auto& member : members_) {
            if (answer != Answer::Include && !member->givesHints())
                continue;
            const Answer own = member->test(family, key, value);
            if (own == Answer::SeekToHint)
                hinting_.push_back(member.get());
            if (answer == Answer::Include)
                answer = own;
            strips_ |= own == Answer::Include && member->stripsValue();
        }
        return hinting_.empty() ? answer : Answer::SeekToHint;
    }
    Key hint(const Key& key) const override { return pickHint(key, false); }
    bool rejectsRow() const override { return any(&RowFilter::rejectsRow); }
    bool surelyRejects(std::string_view family, const Block& block, std::size_t row) const override {
        return any([&](const RowFilter& member) { return member.surelyRejects(family, block, row); });
    }
};

/// Needs at least one member.
class AnyOf final : public List {
public:
    using List::List;

    bool rejectsRowKey(std::string_view row) override {
        bool rejected = true;
        for (const auto& member : members_)
            rejected &= member->finished() || member->rejectsRowKey(row);
        return rejected;
    }
    bool finished() const override { return all(&RowFilter::finished); }
    Answer test(std::string_view family, const Key& key, std::string_view value) override {
        std::optional<Answer> answer;
        hinting_.clear();
        strips_ = false;
        for (const auto& member : members_) {
            if (member->finished())
                continue;
            const Answer own = member->test(family, key, value);
            if (own == Answer::SeekToHint)
                hinting_.push_back(member.get());
            strips_ |= own == Answer::Include && member->stripsValue();
            answer = answer ? shorterMove(*answer, own) : own;
        }
        return answer.value_or(Answer::Skip);
    }
    Key hint(const Key& key) const override { return pickHint(key, true); }
    bool rejectsRow() const override { return all(&RowFilter::rejectsRow); }
    bool surelyRejects(std::string_view family, const Block& block, std::size_t row) const override {
        return all([&](const RowFilter& member) { return member.surelyRejects(family, block, row); });
    }

private:
    /// A hint cannot be ranked against the other moves, so a mix of them falls back to a single step.
    static Answer shorterMove(Answer left, Answer right) {
        const Answer shorter = std::min(left, right);
        const bool mixed = left != right && std::max(left, right) == Answer::SeekToHint;
        return mixed ? std::min(shorter, Answer::Skip) : shorter;
    }
};

struct Maker {
    using Made = std::unique_ptr<RowFilter>;

    Made operator()(const SingleColumnValueFilter& filter) const { return std::make_unique<SingleColumnValue>(filter); }
    Made operator()(const PrefixFilter& filter) const { return std::make_unique<RowPrefix>(filter, reversed); }
    Made operator()(const ColumnPrefixFilter& filter) const { return std::make_unique<ColumnPrefixes>(filter); }
    Made operator()(const ColumnRangeFilter& filter) const { return std::make_unique<ColumnRange>(filter); }
    Made operator()(const KeyOnlyFilter&) const { return std::make_unique<KeyOnly>(); }
    Made operator()(const FirstKeyOnlyFilter&) const { return std::make_unique<FirstKeyOnly>(); }
    Made operator()(const FilterList& list) const {
        if (depth == 100)
            throw RequestError("filter lists may be nested at most 100 deep");
        Members members;
        for (const Filter& member : list.filters)
            members.push_back(std::visit(Maker{reversed, depth + 1}, member));
        if (list.mode == FilterList::Mode::All || members.empty())
            return std::make_unique<AllOf>(std::move(members), reversed);
        return std::make_unique<AnyOf>(std::move(members), reversed);
    }

    bool reversed;
    int depth;
};

} // namespace

std::unique_ptr<RowFilter> makeRowFilter(const Filter& filter, bool reversed) {
    return std::visit(Maker{reversed, 0}, filter);
}

} // namespace rowsmith::lsm
