#include "engine/run/requests.h"

#include "model/error.h"
#include "model/layout/ordered_bytes.h"
#include "rules/plan/cell_choice.h"

#include <algorithm>

namespace rowsmith {
namespace {

/// The bytes that `append` gives for the value, or nothing if it is NULL or the codec cannot hold it.
template <typename Append>
std::optional<std::string> encoded(const Codec& codec, const Value& value, const Append& append) {
    Type type = codec.column->type;
    // OrderedBytes can place a bound between two of the column's values.
    if (codec.encoding == Encoding::Ordered)
        type.scale = -1;
    const auto fitted = fitValue(value, type);
    if (!fitted || isNull(*fitted))
        return std::nullopt;
    try {
        std::string bytes;
        append(bytes, *fitted);
        return bytes;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::optional<std::string> partBytes(const Codec& codec, const Value& value) {
    return encoded(codec, value, [&](std::string& out, const Value& fitted) { codec.appendPart(out, fitted); });
}

void lowerHigh(ByteRange& range, const std::string& high) {
    if (!high.empty() && (range.high.empty() || high < range.high))
        range.high = high;
}

bool isEmpty(const ByteRange& range) {
    return !range.high.empty() && range.low >= range.high;
}

lsm::Filter listOf(lsm::FilterList::Mode mode, std::vector<lsm::Filter> filters) {
    return filters.size() == 1 ? std::move(filters.front()) : lsm::FilterList{mode, std::move(filters)};
}

lsm::CompareOp compareOp(Comparison comparison) {
    using enum lsm::CompareOp;
    static constexpr std::array operators{Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual, Equal};
    return operators.at(static_cast<size_t>(comparison));
}

} // namespace

RequestBuilder::RequestBuilder(const HTableLayout& htable, const Access& access, std::span<const Value> operands)
    : htable_(htable), access_(access), entry_(htable.nodes[access.feeds.front().node]), operands_(operands) {
    selectCells();
    for (const ServerFilter& filter : access.filters)
        addValueFilter(filter);
}

void RequestBuilder::addProbes(const Row* driver, std::vector<Probe>& probes) const {
    if (!access_.cells.empty())
        extend({KeyBuilder(entry_.key)}, 0, driver, probes);
}

void RequestBuilder::extend(Partial partial, int index, const Row* driver, std::vector<Probe>& probes) const {
    if (index == access_.orderField)
        partial.orderStart = partial.key.bytes().size();
    if (index == std::ssize(access_.matches))
        return finish(std::move(partial), probes);
    const KeyField& field = entry_.field(index);
    const auto with = [&](const Value& value) {
        Partial longer = partial;
        if (index < std::ssize(entry_.key.fields))
            longer.key.add(value);
        else
            appendField(longer.qualifier, field, value);
        extend(std::move(longer), index + 1, driver, probes);
    };
    const auto withIfHeld = [&](const Value& value) {
        if (const auto fitted = fitValue(value, field.codec.column->type); fitted && partBytes(field.codec, *fitted))
            with(*fitted);
    };
    const FieldMatch& match = access_.matches[index];
    if (match.kind == FieldMatch::Kind::Driver) {
        withIfHeld((*driver)[match.driverColumn]);
    } else if (match.kind == FieldMatch::Kind::Operands) {
        for (const int operand : match.predicate->operands)
            withIfHeld(operands_[operand]);
    } else {
        with({});
    }
}

void RequestBuilder::finish(Partial partial, std::vector<Probe>& probes) const {
    const bool wholeKey = access_.matches.size() >= entry_.key.fields.size();
    const bool unknownSalt = entry_.key.salt.buckets > 0 && access_.buckets == 1 && access_.matches.empty();
    for (int bucket = 0; bucket < access_.buckets; ++bucket) {
        if (access_.buckets > 1)
            partial.key.setBucket(bucket);
        Probe probe{.orderStart = partial.orderStart};
        if (wholeKey) {
            probe.rows = {partial.key.bytes(), prefixEnd(partial.key.bytes())};
            probe.qualifiers = bounded(partial.qualifier);
        } else {
            probe.rows = withoutTaggedRows(bounded(unknownSalt ? "" : partial.key.prefix()));
        }
        const bool validKey = probe.rows.low.size() <= lsm::maxRowLength && !(wholeKey && probe.rows.low.empty());
        if (validKey && !isEmpty(probe.rows) && !isEmpty(probe.qualifiers))
            probes.push_back(std::move(probe));
    }
}

ByteRange RequestBuilder::bounded(const std::string& prefix) const {
    ByteRange range{prefix, prefixEnd(prefix)};
    if (!access_.range.any())
        return range;
    const Codec& codec = entry_.field(static_cast<int>(access_.matches.size())).codec;
    const auto operandOf = [&](const Predicate* predicate) {
        return predicate ? operands_[predicate->operands.front()] : Value{};
    };
    const auto start = encoded(codec, operandOf(access_.range.prefix), [&](std::string& out, const Value& text) {
        codec.appendPartPrefix(out, displayText(text));
    });
    if (start)
        range = {prefix + *start, prefixEnd(prefix + *start)};
    for (const Predicate* bound : {access_.range.low, access_.range.high}) {
        const auto bytes = partBytes(codec, operandOf(bound));
        if (!bytes)
            continue;
        // Without a terminator, longer values start with the bound's bytes too.
        const bool inclusive = bound->comparison == Comparison::GreaterOrEqual ||
                               bound->comparison == Comparison::LessOrEqual || codec.bare;
        const std::string at = prefix + *bytes;
        if ((bound == access_.range.low) != codec.descending)
            range.low = std::max(range.low, inclusive ? at : prefixEnd(at));
        else
            lowerHigh(range, inclusive ? prefixEnd(at) : at);
    }
    return range;
}

ByteRange RequestBuilder::withoutTaggedRows(ByteRange rows) const {
    const KeyField& first = entry_.key.fields.front();
    if (first.isConstant() || std::ranges::count(htable_.nodes, -1, &Node::parent) == 1)
        return rows;
    if (const int buckets = entry_.key.salt.buckets; buckets > 0)
        lowerHigh(rows, prefixEnd({static_cast<char>(buckets - 1)}));
    else if (first.codec.encoding != Encoding::Ordered && first.codec.encoding != Encoding::Folded)
        return rows;
    else if (first.codec.descending)
        rows.low = std::max(rows.low, {static_cast<char>(~ordered::beyondHeaders)});
    else
        lowerHigh(rows, {ordered::beyondHeaders});
    return rows;
}

void RequestBuilder::selectCells() {
    const CellChoice choice = chooseCells(htable_, access_);
    filtersQualifiers_ = choice.filtersQualifiers;
    for (size_t family = 0; family < choice.families.size(); ++family) {
        if (choice.families[family] == CellChoice::Family::Whole)
            columns_.push_back({htable_.families[family].name});
    }
    for (const auto [node, index] : access_.cells) {
        const CellLayout& cell = htable_.nodes[node].cells[index];
        if (choice.families[cell.family] == CellChoice::Family::NamedColumns)
            columns_.push_back({htable_.families[cell.family].name, cell.qualifier});
    }
}

void RequestBuilder::addValueFilter(const ServerFilter& filter) {
    const CellLayout& cell = htable_.nodes[filter.cell.node].cells[filter.cell.cell];
    std::vector<lsm::Filter> choices;
    for (const int operand : filter.predicate->operands) {
        auto bytes = encoded(cell.codec, operands_[operand],
                             [&](std::string& out, const Value& value) { cell.codec.appendCell(out, value); });
        if (bytes) {
            choices.emplace_back(lsm::SingleColumnValueFilter{
                htable_.families[cell.family].name, cell.qualifier, compareOp(filter.predicate->comparison),
                std::move(*bytes), true, filter.predicate->comparison == Comparison::StartsWith});
        }
    }
    if (!choices.empty())
        valueFilters_.push_back(listOf(lsm::FilterList::Mode::Any, std::move(choices)));
}

lsm::Selection RequestBuilder::selection(const Probe& probe) const {
    std::vector<lsm::Filter> filters = valueFilters_;
    // HBase 2.6 loses rows when a reversed scan has a list of column ranges, so that reads whole families.
    if (filtersQualifiers_ && !access_.reverse) {
        std::vector<lsm::Filter> ranges;
        const auto add = [&](const lsm::Filter& range) {
            if (std::ranges::count(ranges, range) == 0)
                ranges.push_back(range);
        };
        for (const auto [index, cellIndex] : access_.cells) {
            const Node& node = htable_.nodes[index];
            const CellLayout& cell = node.cells[cellIndex];
            const ByteRange& cut =
                isWithin(htable_, index, access_.feeds.front().node) ? probe.qualifiers : ByteRange{};
            for (const std::string& prefix : {node.prefix, cell.pivotPrefix}) {
                if (!prefix.empty())
                    add(lsm::ColumnRangeFilter{prefix + cut.low, true,
                                               cut.high.empty() ? prefixEnd(prefix) : prefix + cut.high, false});
            }
            if (node.prefix.empty())
                add(lsm::ColumnRangeFilter{cell.qualifier, true, cell.qualifier, true});
        }
        filters.push_back(listOf(lsm::FilterList::Mode::Any, std::move(ranges)));
    }
    lsm::Selection select{columns_};
    if (!filters.empty())
        select.filter = listOf(lsm::FilterList::Mode::All, std::move(filters));
    return select;
}

lsm::Get RequestBuilder::get(const Probe& probe) const {
    return {probe.rows.low, selection(probe)};
}

lsm::Scan RequestBuilder::scan(const Probe& probe) const {
    if (access_.reverse)
        return {probe.rows.high, probe.rows.low, false, true, true, selection(probe)};
    return {.startRow = probe.rows.low, .stopRow = probe.rows.high, .select = selection(probe)};
}

} // namespace rowsmith
