#include "model/import/rows_file.h"

#include "model/facts.h"
#include "model/import/csv.h"
#include "model/import/quantity.h"
#include "model/import/table_lookup.h"
#include "model/import/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace rowsmith {
namespace {

struct Line {
    int number = 0;
    std::vector<std::string> fields;

    std::string_view field(size_t index) const { return index < fields.size() ? fields[index] : std::string_view(); }
};

/// Where the names and the counts stand.
struct Columns {
    size_t name = 0;
    size_t count = 1;
    std::optional<size_t> schema;
};

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

/// Splits a line such as "order lines  2 000 000  estimate", which has only spaces between its fields.
std::vector<std::string> splitAtSpaces(std::string_view text) {
    size_t start = 1;
    while (start < text.size() && !(isDigit(text[start]) && (text[start - 1] == ' ' || text[start - 1] == '\t')))
        ++start;
    if (start >= text.size())
        return {std::string(text)};
    std::string_view name = trimmed(text.substr(0, start));
    if (name.ends_with(':') || name.ends_with('='))
        name = trimmed(name.substr(0, name.size() - 1));
    std::string_view count = text.substr(start);
    while (!parseCount(count) && count.find_last_of(" \t") != std::string_view::npos)
        count = count.substr(0, count.find_last_of(" \t"));
    return {std::string(name), std::string(count)};
}

std::vector<Line> linesOf(const std::string& text, const std::string& place, const TableLookup& lookup) {
    std::vector<Line> lines;
    TextStream stream({.text = text, .label = place});
    for (CsvReader csv(stream); csv.next();) {
        Line line{csv.line()};
        std::string whole;
        for (const CsvField& field : csv.fields()) {
            line.fields.emplace_back(trimmed(field.text));
            whole += (whole.empty() ? "" : std::string(1, csv.separator())) + std::string(field.text);
        }
        if (csv.blank() || line.fields[0].starts_with('#') || line.fields[0].starts_with("--"))
            continue;
        if (!lookup.find(line.fields[0])) {
            auto spaced = splitAtSpaces(trimmed(whole));
            if (line.fields.size() == 1 || (spaced.size() == 2 && lookup.find(spaced[0])))
                line.fields = std::move(spaced);
        }
        // Commas that group digits and were not quoted.
        while (csv.separator() == ',' && line.fields.size() > 2 && line.fields[2].size() == 3 &&
               line.fields.size() > (lines.empty() ? 2 : std::max<size_t>(lines[0].fields.size(), 2)) &&
               parseCount(line.fields[1] + "," + line.fields[2])) {
            line.fields[1] += "," + line.fields[2];
            line.fields.erase(line.fields.begin() + 2);
        }
        lines.push_back(std::move(line));
    }
    return lines;
}

std::optional<size_t> headed(const Line& header, std::initializer_list<std::string_view> titles) {
    for (const std::string_view title : titles) {
        for (size_t i = 0; i < header.fields.size(); ++i) {
            if (looseName(header.fields[i]) == title)
                return i;
        }
    }
    return std::nullopt;
}

std::optional<Columns> columnsUnder(const Line& header) {
    const auto name = headed(header, {"table", "tablename", "relname", "name"});
    const auto count = headed(header, {"rows", "rowcount", "tablerows", "numrows", "nlivetup", "reltuples", "count"});
    if (!name || !count)
        return std::nullopt;
    return Columns{*name, *count, headed(header, {"schema", "schemaname", "tableschema", "nspname", "owner"})};
}

/// Without a header that we know, the count is the first number to the right of a table's name.
std::optional<Columns> columnsLike(const Line& line, const TableLookup& lookup) {
    for (size_t name = 0; name < line.fields.size(); ++name) {
        for (size_t count = name + 1; count < line.fields.size() && lookup.find(line.fields[name]); ++count) {
            if (parseCount(line.fields[count]))
                return Columns{name, count};
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<Skipped> readRowsFile(const std::filesystem::path& file, Schema& schema) {
    return readRowsText(readFileBytes(file), schema, file.string());
}

std::vector<Skipped> readRowsText(std::string_view text, Schema& schema, const std::string& place) {
    const TableLookup lookup(schema, TableLookup::Holds::Counts);
    const std::vector<Line> lines = linesOf(withPlainLineEnds(decodeText(text, place)), place, lookup);
    std::optional<Columns> columns;
    for (auto line = lines.begin(); line != lines.end() && !columns; ++line)
        columns = columnsUnder(*line) ? columnsUnder(*line) : columnsLike(*line, lookup);
    if (!columns)
        throw InputError(place, "no line has the name of one of the schema's tables and then a row count");
    std::map<int, double> counts;
    std::vector<Skipped> unknown;
    for (const Line& line : lines) {
        const std::string_view name = line.field(columns->name);
        const auto table = lookup.find(name, columns->schema ? line.field(*columns->schema) : "");
        const auto count = parseCount(line.field(columns->count));
        const std::string where = fmt::format("{}, line {}", place, line.number);
        if (!table && count)
            unknown.push_back({line.number, "the schema has no table " + excerpt(name)});
        if (!table || columnsUnder(line))
            continue;
        if (!count) {
            throw InputError(where, fmt::format("\"{}\" is not a row count for {}. Write it as 2000000",
                                                excerpt(line.field(columns->count)), name));
        }
        if (counts.try_emplace(*table, *count).first->second != *count)
            throw InputError(where, fmt::format("{} already has another row count", name));
    }
    if (counts.empty())
        throw InputError(place, "it names none of the schema's tables");
    for (auto& [table, count] : counts)
        count = std::round(count);
    resizeSomeTables(schema, counts);
    return unknown;
}

} // namespace rowsmith
