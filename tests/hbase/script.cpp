#include "tests/hbase/script.h"

#include <fmt/core.h>
#include <zlib.h>

#include <fstream>
#include <sstream>
#include <utility>

namespace rowsmith::lsm {
namespace {

// A line is a verb, a table and words. Bytes are "x" and hexadecimal digits, so that no word is empty.

std::string hex(std::string_view bytes) {
    std::string word = " x";
    for (const unsigned char byte : bytes)
        word += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
    return word;
}

std::string words(const Mutation& mutation) {
    std::string line = hex(mutation.row);
    for (const Edit& edit : mutation.edits)
        line += fmt::format(" {}{}{}{} {}", static_cast<int>(edit.type), hex(edit.family), hex(edit.qualifier),
                            hex(edit.value), edit.timestamp);
    return line;
}

std::string words(const Selection& select) {
    std::string line = fmt::format(" {} {} {}{}", select.time.min, select.time.max, select.versions,
                                   hex(select.filter ? toFilterString(*select.filter) : ""));
    for (const Column& column : select.columns)
        line += column.qualifier ? " 1" + hex(column.family) + hex(*column.qualifier) : " 0" + hex(column.family);
    return line;
}

void addToDigest(RowView row, std::int64_t& digest) {
    const auto add = [&](std::string_view bytes) {
        if (!bytes.empty())
            digest =
                static_cast<std::int64_t>(crc32_z(digest, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
    };
    for (const Cell& cell : row) {
        const bool fromClock = cell.timestamp > 1'000'000'000'000 && cell.timestamp < 9'000'000'000'000;
        const std::string time = fromClock ? "now" : std::to_string(cell.timestamp);
        for (const std::string_view part :
             {cell.row, cell.family, cell.qualifier, cell.value, std::string_view(time)}) {
            add(part);
            add("|");
        }
    }
    add(row.empty() ? "" : "\n");
}

} // namespace

Answer Answer::parse(const std::string& line) {
    Answer answer;
    Counters& cost = answer.counters;
    std::istringstream(line) >> answer.value >> cost.rowsScanned >> cost.rowsFiltered >> cost.regions >>
        cost.resultBytes >> cost.blockBytes >> cost.rpcs;
    return answer;
}

Script::Script(std::filesystem::path folder, std::filesystem::path fromHBase)
    : folder_(std::move(folder)), fromHBase_(std::move(fromHBase)) {}

void Script::reportAs(std::string group, bool comparesCost) {
    group_ = std::move(group);
    comparesCost_ = comparesCost;
}

void Script::act(std::string_view verb, const std::string& arguments, std::function<void(Table&)> action) {
    ask(verb, arguments, [action = std::move(action)](Table& table) {
        action(table);
        return Answer{};
    });
    steps_.back().group.clear();
}

void Script::ask(std::string_view verb, const std::string& arguments, std::function<Answer(Table&)> question) {
    Step step{
        fmt::format("{} {}{}", verb, table_.name, arguments),
        [name = table_.name, question = std::move(question)](Store& store) { return question(*store.table(name)); },
        group_, comparesCost_};
    for (const FamilyDescriptor& family : table_.families)
        step.blockPerStore += family.blockSize;
    steps_.push_back(std::move(step));
}

void Script::create(TableDescriptor table) {
    table.autoCompact = table.autoSplit = false;
    table_ = table;
    std::string line = fmt::format("create {} {}", table.name, table.families.size());
    for (const FamilyDescriptor& family : table.families)
        line +=
            fmt::format("{} {} {} {} {} {} {}", hex(family.name), family.versions, family.ttlSeconds, family.blockSize,
                        nameOf(family.bloom), nameOf(family.compression), nameOf(family.encoding));
    for (const std::string& split : table.splits)
        line += hex(split);
    steps_.push_back({line, [table](Store& store) {
                          store.createTable(table);
                          return Answer{};
                      }});
}

void Script::load(Timestamp time, const std::function<void(BulkLoader&)>& fill) {
    const std::string name = fmt::format("load-{}", exports_.size());
    exports_.emplace_back([table = table_, target = folder_ / name, time, fill] {
        const auto loader = exportHFiles(table, target, {.timestamp = time});
        fill(*loader);
        loader->finish();
    });
    act("load", " " + name, [source = folder_ / name](Table& table) { table.importHFiles(source); });
}

void Script::takeFilesFromHBase() {
    steps_.push_back({fmt::format("hand-over {0} from-hbase/{0}", table_.name),
                      [name = table_.name, source = fromHBase_](Store& store) {
                          const TableDescriptor table = store.table(name)->descriptor();
                          store.dropTable(name);
                          store.createTable(table)->importHFiles(source / name);
                          return Answer{};
                      }});
}

void Script::tagCells(bool tag) {
    act("tag", tag ? " 1" : " 0", [](Table&) {});
}

void Script::mutate(const Mutation& mutation) {
    act("mutate", words(mutation), [mutation](Table& table) {
        Counters ignored;
        table.mutate(mutation, ignored);
    });
}

void Script::increment(const Increment& increment) {
    ask("increment",
        fmt::format("{}{}{} {}", hex(increment.row), hex(increment.family), hex(increment.qualifier), increment.amount),
        [increment](Table& table) {
            Counters ignored;
            return Answer{table.increment(increment, ignored)};
        });
}

void Script::checkAndMutate(const Condition& condition, const Mutation& mutation) {
    ask("check",
        fmt::format("{}{}{} {}{}", hex(condition.family), hex(condition.qualifier), hex(condition.value.value_or("")),
                    static_cast<int>(condition.op), words(mutation)),
        [condition, mutation](Table& table) {
            Counters ignored;
            return Answer{table.checkAndMutate(condition, mutation, ignored) ? 1 : 0};
        });
}

void Script::flush() {
    act("flush", "", &Table::flush);
}

void Script::compact() {
    act("compact", "", &Table::compact);
}

void Script::majorCompact() {
    act("major-compact", "", &Table::majorCompact);
}

void Script::split(const std::string& row) {
    act("split", hex(row), [row](Table& table) { table.split(row); });
}

void Script::get(const Get& get) {
    ask("get", hex(get.row) + words(get.select), [get](Table& table) {
        Answer answer;
        addToDigest(table.get(get, answer.counters).cells(), answer.value);
        return answer;
    });
}

void Script::scan(const Scan& scan) {
    ask("scan",
        fmt::format("{} {:d}{} {:d} {:d} {} {}{}", hex(scan.startRow), scan.includeStart, hex(scan.stopRow),
                    scan.includeStop, scan.reversed, scan.limit, scan.caching, words(scan.select)),
        [scan](Table& table) {
            Answer answer;
            const auto scanner = table.scan(scan);
            for (RowView row = scanner->next(); !row.empty(); row = scanner->next())
                addToDigest(row, answer.value);
            answer.counters = scanner->counters();
            return answer;
        });
}

void Script::prepare() const {
    std::filesystem::create_directories(folder_);
    for (const auto& writeFiles : exports_)
        writeFiles();
    std::ofstream file(folder_ / "script.txt");
    file.exceptions(std::ios::failbit | std::ios::badbit);
    for (const Step& step : steps_)
        file << step.line << '\n';
}

} // namespace rowsmith::lsm
