#include "engine/remote/wire_forms.h"

#include "engine/move/production_tables.h"

#include <array>
#include <charconv>

namespace rowsmith::wire {
namespace {

using Settings = std::map<std::string, std::string>;

template <typename Request>
Request selecting(const lsm::Selection& select) {
    Request request;
    for (const lsm::Column& column : select.columns) {
        // As in the store, a whole family wins over its columns; in HBase the later one would.
        if (column.qualifier && std::ranges::count(select.columns, lsm::Column{column.family}) > 0)
            continue;
        request.__isset.columns = true;
        request.columns.emplace_back().family = column.family;
        if (column.qualifier)
            request.columns.back().__set_qualifier(*column.qualifier);
    }
    if (select.time != lsm::TimeRange{}) {
        request.__isset.time = true;
        request.time.low = select.time.min;
        request.time.high = select.time.max;
    }
    request.versions = select.versions;
    if (const std::string filter = select.filter ? lsm::toFilterString(*select.filter) : ""; !filter.empty())
        request.__set_filter(filter);
    return request;
}

Reach::type reachOf(lsm::CellType type) {
    switch (type) {
    case lsm::CellType::Delete:
        return Reach::ColumnVersion;
    case lsm::CellType::DeleteColumn:
        return Reach::WholeColumn;
    case lsm::CellType::DeleteFamilyVersion:
        return Reach::FamilyVersion;
    default:
        return Reach::WholeFamily;
    }
}

void addPut(RowChanges& row, const lsm::Edit& edit) {
    if (row.changes.empty() || !row.changes.back().__isset.put) {
        row.changes.emplace_back().__isset.put = true;
        row.changes.back().put.key = row.row;
    }
    Cell& cell = row.changes.back().put.cells.emplace_back();
    cell.family = edit.family;
    cell.qualifier = edit.qualifier;
    cell.value = edit.value;
    if (edit.timestamp != lsm::latestTimestamp)
        cell.__set_timestamp(edit.timestamp);
}

void addDeletion(RowChanges& row, const lsm::Edit& edit) {
    const Reach::type reach = reachOf(edit.type);
    const bool wholeRow = edit.family.empty();
    if (wholeRow || row.changes.empty() || !row.changes.back().deletion.__isset.columns ||
        row.changes.back().deletion.reach != reach)
        row.changes.emplace_back().__isset.deletion = true;
    Deletion& deletion = row.changes.back().deletion;
    deletion.row = row.row;
    deletion.reach = reach;
    if (wholeRow)
        return deletion.__set_timestamp(edit.timestamp);
    deletion.__isset.columns = true;
    Column& column = deletion.columns.emplace_back();
    column.family = edit.family;
    column.__set_timestamp(edit.timestamp);
    if (reach == Reach::ColumnVersion || reach == Reach::WholeColumn)
        column.__set_qualifier(edit.qualifier);
}

std::string_view setting(const Settings& settings, const std::string& name) {
    const auto found = settings.find(name);
    return found == settings.end() ? std::string_view() : found->second;
}

/// Leaves the number as it is if the setting is missing.
void readNumber(const Settings& settings, const std::string& name, auto& number) {
    const std::string_view text = setting(settings, name);
    std::from_chars(text.data(), text.data() + text.size(), number);
}

} // namespace

Get getOf(const lsm::Get& get) {
    auto request = selecting<Get>(get.select);
    request.row = get.row;
    return request;
}

Scan scanOf(const lsm::Scan& scan) {
    lsm::Selection select = scan.select;
    // Backwards, HBase refuses to read some families only for rows that pass. A filter that passes everything but
    // looks at every family is the gateway's only way to switch that off.
    if (scan.reversed && select.filter)
        select.filter = lsm::FilterList{lsm::FilterList::Mode::All, {*select.filter, lsm::ColumnRangeFilter{}}};
    auto request = selecting<Scan>(select);
    request.reversed = scan.reversed;
    return request;
}

RowChanges changesOf(const lsm::Mutation& mutation) {
    RowChanges row;
    row.row = mutation.row;
    for (const lsm::Edit& edit : mutation.edits)
        (edit.type == lsm::CellType::Put ? addPut : addDeletion)(row, edit);
    return row;
}

Comparison::type comparisonOf(lsm::CompareOp op) {
    constexpr std::array mirrored{Comparison::Greater,  Comparison::GreaterOrEqual, Comparison::Equal,
                                  Comparison::NotEqual, Comparison::LessOrEqual,    Comparison::Less};
    return mirrored.at(static_cast<size_t>(op));
}

TableName tableNameOf(const std::string& name) {
    rowsmith::TableName parts = splitTableName(name);
    TableName result;
    result.space = std::move(parts.space);
    result.table = std::move(parts.table);
    return result;
}

Table tableOf(const lsm::TableDescriptor& table) {
    const lsm::TableDescriptor defaults;
    Table result;
    result.name = tableNameOf(table.name);
    if (table.maxFileSize != defaults.maxFileSize)
        result.settings["MAX_FILESIZE"] = std::to_string(table.maxFileSize);
    for (const lsm::FamilyDescriptor& family : table.families) {
        Family& each = result.families.emplace_back();
        each.name = family.name;
        each.settings = {{"VERSIONS", std::to_string(family.versions)},
                         {"TTL", std::to_string(family.ttlSeconds)},
                         {"BLOOMFILTER", std::string(nameOf(family.bloom))},
                         {"COMPRESSION", std::string(nameOf(family.compression))},
                         {"DATA_BLOCK_ENCODING", std::string(nameOf(family.encoding))},
                         {"BLOCKSIZE", std::to_string(family.blockSize)}};
        if (family.mob)
            each.settings.insert({{"IS_MOB", "true"}, {"MOB_THRESHOLD", std::to_string(family.mobThreshold)}});
    }
    return result;
}

lsm::TableDescriptor descriptorOf(const std::string& name, const Table& table) {
    lsm::TableDescriptor result{.name = name};
    readNumber(table.settings, "MAX_FILESIZE", result.maxFileSize);
    for (const Family& each : table.families) {
        lsm::FamilyDescriptor& family = result.families.emplace_back(lsm::FamilyDescriptor{each.name});
        readNumber(each.settings, "VERSIONS", family.versions);
        readNumber(each.settings, "TTL", family.ttlSeconds);
        readNumber(each.settings, "BLOCKSIZE", family.blockSize);
        readNumber(each.settings, "MOB_THRESHOLD", family.mobThreshold);
        family.bloom = lsm::parseBloom(setting(each.settings, "BLOOMFILTER")).value_or(family.bloom);
        family.compression = lsm::parseCompression(setting(each.settings, "COMPRESSION")).value_or(family.compression);
        family.encoding = lsm::parseEncoding(setting(each.settings, "DATA_BLOCK_ENCODING")).value_or(family.encoding);
        family.mob = setting(each.settings, "IS_MOB") == "true";
    }
    return result;
}

void viewCells(const Row& row, std::vector<lsm::Cell>& cells, lsm::Counters& counters) {
    constexpr size_t resultFrame = 24;
    cells.clear();
    for (const Cell& cell : row.cells) {
        cells.push_back({row.key, cell.family, cell.qualifier, cell.value, cell.timestamp});
        counters.resultBytes += static_cast<int64_t>(resultFrame + row.key.size() + cell.family.size() +
                                                     cell.qualifier.size() + cell.value.size());
    }
    counters.rowsReturned += cells.empty() ? 0 : 1;
    counters.cellsReturned += std::ssize(cells);
}

} // namespace rowsmith::wire
