#include "engine/console/commands.h"

#include "engine/console/requests.h"
#include "engine/lsm/util/bytes.h"
#include "model/error.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace rowsmith::console {
namespace {

struct Call {
    std::span<const Literal> arguments;
    lsm::Store& store;
    Output& output;
    const std::stop_token& stop;

    void throwIfStopped() const {
        if (stop.stop_requested())
            throw Cancelled();
    }
    const std::string& tableName() const { return arguments[0].asBytes("a table's name"); }
    std::shared_ptr<lsm::Table> table() const { return store.table(tableName()); }
    const std::string& row() const { return arguments[1].asBytes("a row key"); }
    lsm::Column column() const { return columnOf(arguments[2]); }
    lsm::Timestamp timeAt(std::size_t index) const {
        return index < arguments.size() ? arguments[index].asNumber("a timestamp") : lsm::latestTimestamp;
    }
    void write(const lsm::Mutation& mutation) const {
        lsm::Counters ignored;
        table()->mutate(mutation, ignored);
    }
    void answer(std::int64_t value, const std::string& text, const lsm::Counters& cost) const {
        output.number(value);
        output.text(text);
        output.cost(cost);
    }
    void answerRows(const lsm::Counters& cost) const {
        answer(cost.rowsReturned, fmt::format("{} row(s)", cost.rowsReturned), cost);
    }
};

void create(const Call& call) {
    call.store.createTable(tableOf(call.tableName(), call.arguments.subspan(1)));
    call.output.text("Created table " + call.tableName());
}

void list(const Call& call) {
    const std::vector<std::string> names = call.store.tableNames();
    for (const std::string& name : names)
        call.output.text(name);
    call.output.number(std::ssize(names));
    call.output.text(fmt::format("{} table(s)", names.size()));
}

void describe(const Call& call) {
    for (const lsm::FamilyDescriptor& family : call.table()->descriptor().families)
        call.output.text(
            fmt::format("{{NAME => '{}', VERSIONS => {}, TTL => {}, BLOOMFILTER => '{}', COMPRESSION => '{}', "
                        "DATA_BLOCK_ENCODING => '{}', BLOCKSIZE => {}{}}}",
                        printableBytes(family.name), family.versions,
                        family.ttlSeconds == lsm::ttlForever ? "'FOREVER'" : std::to_string(family.ttlSeconds),
                        nameOf(family.bloom), nameOf(family.compression), nameOf(family.encoding), family.blockSize,
                        family.mob ? fmt::format(", IS_MOB => true, MOB_THRESHOLD => {}", family.mobThreshold) : ""));
}

void drop(const Call& call) {
    call.store.dropTable(call.table()->descriptor().name);
}

void put(const Call& call) {
    const lsm::Column column = call.column();
    call.write(lsm::Mutation{call.row()}.put(column.family, column.qualifier.value_or(""),
                                             call.arguments[3].asBytes("a value"), call.timeAt(4)));
}

void erase(const Call& call, lsm::CellType ofFamily, lsm::CellType ofColumn) {
    const lsm::Column column = call.column();
    if (column.family.empty() && ofColumn == lsm::CellType::Delete)
        throw InputError("delete needs a column; deleteall removes a whole row");
    const lsm::Timestamp time = call.timeAt(3);
    const lsm::CellType familyMarker = time == lsm::latestTimestamp ? lsm::CellType::DeleteFamily : ofFamily;
    call.write(
        {call.row(),
         {{column.qualifier ? ofColumn : familyMarker, column.family, column.qualifier.value_or(""), {}, time}}});
}

void deleteVersion(const Call& call) {
    erase(call, lsm::CellType::DeleteFamilyVersion, lsm::CellType::Delete);
}

void deleteAll(const Call& call) {
    if (call.arguments.size() == 2)
        call.write(lsm::Mutation{call.row()}.deleteRow());
    else
        erase(call, lsm::CellType::DeleteFamily, lsm::CellType::DeleteColumn);
}

void get(const Call& call) {
    lsm::Counters cost;
    const lsm::Result result = call.table()->get({call.row(), selectionOf(call.arguments.subspan(2))}, cost);
    if (!result.empty())
        call.output.row(result.cells());
    call.answerRows(cost);
}

void scan(const Call& call) {
    const auto scanner = call.table()->scan(scanOf(call.arguments.subspan(1)));
    for (lsm::RowView row = scanner->next(); !row.empty(); row = scanner->next()) {
        call.throwIfStopped();
        call.output.row(row);
    }
    call.answerRows(scanner->counters());
}

void count(const Call& call) {
    lsm::Scan scan = scanOf(call.arguments.subspan(1));
    if (!scan.select.filter)
        scan.select.filter =
            lsm::FilterList{lsm::FilterList::Mode::All, {lsm::FirstKeyOnlyFilter{}, lsm::KeyOnlyFilter{}}};
    const auto scanner = call.table()->scan(scan);
    while (!scanner->next().empty())
        call.throwIfStopped();
    call.answerRows(scanner->counters());
}

void increment(const Call& call) {
    const lsm::Column column = call.column();
    const std::int64_t amount = call.arguments.size() > 3 ? call.arguments[3].asNumber("the amount", INT64_MIN) : 1;
    lsm::Counters cost;
    const std::int64_t value =
        call.table()->increment({call.row(), column.family, column.qualifier.value_or(""), amount}, cost);
    call.answer(value, fmt::format("COUNTER VALUE = {}", value), cost);
}

void getCounter(const Call& call) {
    const lsm::Column column = call.column();
    lsm::Counters cost;
    const lsm::Result result =
        call.table()->get({call.row(), {.columns = {{column.family, column.qualifier.value_or("")}}}}, cost);
    if (result.empty() || result.cells()[0].value.size() != 8)
        throw InputError("there is no 8-byte counter in that cell");
    const auto value = lsm::loadBig<std::int64_t>(result.cells()[0].value);
    call.answer(value, fmt::format("COUNTER VALUE = {}", value), cost);
}

void listRegions(const Call& call) {
    for (const lsm::RegionLayout& region : call.table()->describe().regions) {
        call.output.text(fmt::format("Region '{}' to '{}' on server {}: reads {}, writes {}",
                                     printableBytes(region.startRow), printableBytes(region.endRow), region.server,
                                     region.load.reads, region.load.writes));
        for (const lsm::FamilyLayout& family : region.families) {
            call.output.text(fmt::format("  {}: MemStore cells {}", printableBytes(family.name), family.memStoreCells));
            for (const lsm::FileLayout& file : family.files)
                call.output.text(fmt::format("    file '{}' to '{}': cells {}, blocks {}, bytes {}",
                                             printableBytes(file.firstRow), printableBytes(file.lastRow), file.cells,
                                             file.blockCount, file.bytes));
        }
    }
}

void status(const Call& call) {
    int server = 0;
    for (const lsm::Load& load : call.store.serverLoads())
        call.output.text(fmt::format("Server {}: reads {}, writes {}", server++, load.reads, load.writes));
}

void help(const Call& call);

struct Command {
    std::string_view name;
    std::size_t fewest;
    std::size_t most;
    void (*run)(const Call&);
    std::string_view arguments;
    std::string_view details = {};
};

constexpr std::size_t any = SIZE_MAX;

const std::vector<Command>& commands() {
    const auto onlyChecks = [](const Call& call) { call.table(); };
    constexpr std::string_view notNeeded = "Accepted so that HBase's scripts run. The store has no need of it.";
    static const std::vector<Command> all{
        {"create", 2, any, create, "'TABLE', 'FAMILY', {NAME => 'FAMILY', VERSIONS => 3}, SPLITS => ['KEY']",
         "A family also takes TTL, BLOOMFILTER, COMPRESSION, DATA_BLOCK_ENCODING, BLOCKSIZE, IS_MOB and "
         "MOB_THRESHOLD.\n"
         "A table also takes MEMSTORE_FLUSHSIZE, MAX_FILESIZE, COMPACTION_ENABLED and SPLIT_ENABLED."},
        {"list", 0, 0, list, ""},
        {"describe", 1, 1, describe, "'TABLE'"},
        {"drop", 1, 1, drop, "'TABLE'"},
        {"put", 4, 5, put, "'TABLE', 'ROW', 'FAMILY:QUALIFIER', 'VALUE' [, TIMESTAMP]",
         R"(In double quotes, "\xFF" is one byte.)"},
        {"get", 2, any, get, "'TABLE', 'ROW' [, 'COLUMN'...] [, {VERSIONS => 3}]",
         "Options: COLUMNS, FILTER, VERSIONS, TIMESTAMP, TIMERANGE."},
        {"scan", 1, any, scan, "'TABLE' [, {STARTROW => 'ROW', LIMIT => 10}]",
         "Options: STARTROW, STOPROW, ROWPREFIXFILTER, REVERSED, LIMIT, CACHE, and those of get.\n"
         "Filters, joined by AND and OR: SingleColumnValueFilter('d', 'city', =, 'binary:Oslo', true, true),\n"
         "PrefixFilter('a'), ColumnPrefixFilter('a'), MultipleColumnPrefixFilter('a', 'b'),\n"
         "ColumnRangeFilter('a', true, 'b', false), KeyOnlyFilter(), FirstKeyOnlyFilter()."},
        {"count", 1, any, count, "'TABLE'", "It takes the options of scan."},
        {"delete", 3, 4, deleteVersion, "'TABLE', 'ROW', 'COLUMN' [, TIMESTAMP]",
         "Deletes one version: that of the timestamp, or the newest."},
        {"deleteall", 2, 4, deleteAll, "'TABLE', 'ROW' [, 'COLUMN' [, TIMESTAMP]]",
         "Deletes all versions up to the timestamp, or up to now."},
        {"incr", 3, 4, increment, "'TABLE', 'ROW', 'FAMILY:QUALIFIER' [, AMOUNT]"},
        {"get_counter", 3, 3, getCounter, "'TABLE', 'ROW', 'FAMILY:QUALIFIER'"},
        {"flush", 1, 1, [](const Call& call) { call.table()->flush(); }, "'TABLE'"},
        {"compact", 1, 1, [](const Call& call) { call.table()->compact(); }, "'TABLE'",
         "Merges files where HBase would, which takes at least three."},
        {"major_compact", 1, 1, [](const Call& call) { call.table()->majorCompact(); }, "'TABLE'"},
        {"split", 2, 2, [](const Call& call) { call.table()->split(call.row()); }, "'TABLE', 'ROW'"},
        {"bulk_load", 2, 2, [](const Call& call) { call.table()->importHFiles(call.arguments[1].asBytes("a folder")); },
         "'TABLE', 'FOLDER'", "Copies in the HFiles FOLDER/FAMILY/FILE, as HBase's completebulkload does."},
        {"list_regions", 1, 1, listRegions, "'TABLE'"},
        {"status", 0, 0, status, ""},
        {"clear_block_cache", 0, 1, [](const Call& call) { call.store.dropBlockCache(); }, ""},
        {"create_namespace", 1, 1, [](const Call&) {}, "'NAME'", notNeeded},
        {"disable", 1, 1, onlyChecks, "'TABLE'", notNeeded},
        {"enable", 1, 1, onlyChecks, "'TABLE'", notNeeded},
        {"help", 0, 1, help, "['COMMAND']"},
    };
    return all;
}

const Command& commandNamed(std::string_view name) {
    const auto found = std::ranges::find(commands(), name, &Command::name);
    if (found == commands().end())
        throw InputError(fmt::format("there is no command \"{}\"; help lists them", printableBytes(name)));
    return *found;
}

std::string usage(const Command& command) {
    return fmt::format("{}{}{}", command.name, command.arguments.empty() ? "" : " ", command.arguments);
}

void help(const Call& call) {
    if (call.arguments.empty()) {
        for (const Command& command : commands())
            call.output.text(usage(command));
        call.output.text("exit");
        return;
    }
    const Command& command = commandNamed(call.arguments[0].asBytes("a command"));
    call.output.text(usage(command));
    if (!command.details.empty())
        call.output.text(command.details);
}

} // namespace

void execute(const Statement& statement, lsm::Store& store, Output& output, const std::stop_token& stop) {
    const Command& command = commandNamed(statement.command);
    if (statement.arguments.size() < command.fewest || statement.arguments.size() > command.most)
        throw InputError("the form is: " + usage(command));
    const Call call{statement.arguments, store, output, stop};
    call.throwIfStopped();
    command.run(call);
}

} // namespace rowsmith::console
