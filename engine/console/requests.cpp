#include "engine/console/requests.h"

#include "engine/console/filter_language.h"
#include "model/error.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

namespace rowsmith::console {
namespace {

using Kind = Literal::Kind;

/// Calls `apply(key, value)` for each option, which returns whether it knows the key.
template <typename Apply>
void forEachOption(const Literal& options, std::string_view owner, const Apply& apply) {
    if (options.kind != Kind::Options)
        throw InputError(fmt::format("{} takes options here, as in {{KEY => value}}", owner));
    for (std::size_t index = 0; index < options.keys.size(); ++index)
        if (!apply(options.keys[index], options.items[index]))
            throw InputError(fmt::format("{} has no option {}", owner, printableBytes(options.keys[index])));
}

std::int32_t smallNumber(const Literal& value, std::string_view what) {
    return static_cast<std::int32_t>(value.asNumber(what, 1, INT32_MAX));
}

template <typename Choice>
Choice chosen(std::optional<Choice> choice, std::string_view key, std::string_view known) {
    if (!choice)
        throw InputError(fmt::format("the store's {} is {}", key, known));
    return *choice;
}

/// Settings that the store has only with HBase's default, which `describe` prints and people paste.
bool isFixedSetting(const std::string& key, const Literal& value) {
    bool isDefault = true;
    if (key == "MIN_VERSIONS" || key == "REPLICATION_SCOPE")
        isDefault = value.asNumber(key) == 0;
    else if (key == "KEEP_DELETED_CELLS" || key == "NEW_VERSION_BEHAVIOR")
        isDefault = !value.asFlag(key);
    else if (key != "IN_MEMORY" && key != "BLOCKCACHE") // These two change only what stays cached.
        return false;
    if (!isDefault)
        throw InputError(fmt::format("the store has {} only with its default value", key));
    return true;
}

bool setFamilyOption(lsm::FamilyDescriptor& family, const std::string& key, const Literal& value) {
    if (key == "NAME")
        family.name = value.asBytes(key);
    else if (key == "VERSIONS")
        family.versions = smallNumber(value, key);
    else if (key == "TTL")
        family.ttlSeconds = value.text == "FOREVER" ? lsm::ttlForever : smallNumber(value, key);
    else if (key == "BLOCKSIZE")
        family.blockSize = smallNumber(value, key);
    else if (key == "BLOOMFILTER")
        family.bloom = chosen(lsm::parseBloom(value.text), key, "NONE, ROW or ROWCOL");
    else if (key == "COMPRESSION")
        family.compression = chosen(lsm::parseCompression(value.text), key, "NONE, GZ, SNAPPY or LZ4");
    else if (key == "DATA_BLOCK_ENCODING")
        family.encoding = chosen(lsm::parseEncoding(value.text), key, "NONE or FAST_DIFF");
    else if (key == "IS_MOB")
        family.mob = value.asFlag(key);
    else if (key == "MOB_THRESHOLD")
        family.mobThreshold = value.asNumber(key);
    else
        return isFixedSetting(key, value);
    return true;
}

bool setTableOption(lsm::TableDescriptor& table, const std::string& key, const Literal& value) {
    if (key == "SPLITS")
        for (const Literal& split : value.asList())
            table.splits.push_back(fromPrintable(split.asBytes("a split key")));
    else if (key == "MEMSTORE_FLUSHSIZE")
        table.flushSize = value.asNumber(key, 1);
    else if (key == "MAX_FILESIZE")
        table.maxFileSize = value.asNumber(key, 1);
    else if (key == "COMPACTION_ENABLED")
        table.autoCompact = value.asFlag(key);
    else if (key == "SPLIT_ENABLED")
        table.autoSplit = value.asFlag(key);
    else
        return false;
    return true;
}

void addColumns(lsm::Selection& select, const Literal& columns) {
    for (const Literal& column : columns.asList())
        select.columns.push_back(columnOf(column));
}

bool setSelectionOption(lsm::Selection& select, const std::string& key, const Literal& value) {
    if (key == "COLUMN" || key == "COLUMNS") {
        addColumns(select, value);
    } else if (key == "FILTER") {
        select.filter = parseFilter(value.asBytes(key));
    } else if (key == "VERSIONS") {
        select.versions = smallNumber(value, key);
    } else if (key == "TIMESTAMP") {
        select.time.min = value.asNumber(key, 0, lsm::latestTimestamp - 1);
        select.time.max = select.time.min + 1;
    } else if (key == "TIMERANGE") {
        if (value.kind != Kind::List || value.items.size() != 2)
            throw InputError("TIMERANGE is a list of two timestamps");
        select.time = {value.items[0].asNumber(key), value.items[1].asNumber(key)};
    } else {
        return false;
    }
    return true;
}

} // namespace

lsm::Column columnOf(const Literal& literal) {
    const std::string& name = literal.asBytes("a column");
    const std::size_t colon = name.find(':');
    return {name.substr(0, colon), colon == std::string::npos ? std::nullopt : std::optional(name.substr(colon + 1))};
}

lsm::TableDescriptor tableOf(std::string name, std::span<const Literal> arguments) {
    lsm::TableDescriptor table{std::move(name)};
    for (const Literal& argument : arguments) {
        if (argument.kind != Kind::Options) {
            table.families.push_back({argument.asBytes("a family")});
            continue;
        }
        const bool isFamily = std::ranges::count(argument.keys, "NAME") > 0;
        if (isFamily)
            table.families.emplace_back();
        forEachOption(argument, isFamily ? "a family" : "a table", [&](const std::string& key, const Literal& value) {
            return (isFamily && setFamilyOption(table.families.back(), key, value)) ||
                   setTableOption(table, key, value);
        });
    }
    return table;
}

lsm::Selection selectionOf(std::span<const Literal> arguments) {
    lsm::Selection select;
    for (const Literal& argument : arguments) {
        if (argument.kind == Kind::Options)
            forEachOption(argument, "a get",
                          [&](const auto& key, const auto& value) { return setSelectionOption(select, key, value); });
        else
            addColumns(select, argument);
    }
    return select;
}

lsm::Scan scanOf(std::span<const Literal> arguments) {
    lsm::Scan scan;
    std::optional<std::string> prefix;
    for (const Literal& argument : arguments) {
        forEachOption(argument, "a scan", [&](const std::string& key, const Literal& value) {
            if (key == "STARTROW")
                scan.startRow = value.asBytes(key);
            else if (key == "STOPROW" || key == "ENDROW")
                scan.stopRow = value.asBytes(key);
            else if (key == "ROWPREFIXFILTER")
                prefix = value.asBytes(key);
            else if (key == "REVERSED")
                scan.reversed = value.asFlag(key);
            else if (key == "LIMIT")
                scan.limit = value.asNumber(key, 1);
            else if (key == "CACHE")
                scan.caching = smallNumber(value, key);
            else
                return setSelectionOption(scan.select, key, value);
            return true;
        });
    }
    if (prefix) {
        if (!scan.startRow.empty() || !scan.stopRow.empty())
            throw InputError("ROWPREFIXFILTER sets the start and stop rows, so give either it or them");
        scan.startRow = scan.reversed ? lsm::prefixEnd(*prefix) : *prefix;
        scan.stopRow = scan.reversed ? *prefix : lsm::prefixEnd(*prefix);
        scan.includeStart = !scan.reversed;
        scan.includeStop = scan.reversed;
    }
    // For equal bounds, the shell reads that one row.
    scan.includeStop |= !scan.startRow.empty() && scan.startRow == scan.stopRow;
    return scan;
}

} // namespace rowsmith::console
