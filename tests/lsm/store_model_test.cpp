#include "engine/lsm/store.h"
#include "tests/lsm/support.h"

#include <QTest>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <numeric>
#include <optional>

using namespace rowsmith::lsm;

namespace {

using Versions = std::map<Timestamp, std::string, std::greater<>>;
using Columns = std::map<std::pair<std::string, std::string>, Versions>;

/// Family "a" keeps every version and "b" two.
int versionsKept(const std::string& family) {
    return family == "a" ? 1000 : 2;
}

bool selects(const Selection& select, const std::string& family, const std::string& qualifier) {
    return select.columns.empty() || std::ranges::any_of(select.columns, [&](const Column& column) {
               return column.family == family && column.qualifier.value_or(qualifier) == qualifier;
           });
}

bool compares(const std::string& stored, CompareOp op, const std::string& operand) {
    const std::array results{(stored < operand), stored <= operand, stored == operand,
                             stored != operand,  stored >= operand, (stored > operand)};
    return results.at(static_cast<std::size_t>(op));
}

/// What the filters made below mean, with none of HBase's machinery.
struct Meaning {
    const std::vector<Cell>& row;
    const Cell& cell;

    bool operator()(const SingleColumnValueFilter& filter) const {
        const Cell* tested = findCell(row, filter.family, filter.qualifier);
        return tested ? compares(std::string(tested->value), filter.op, filter.value) : !filter.filterIfMissing;
    }
    bool operator()(const PrefixFilter& filter) const { return cell.row.starts_with(filter.prefix); }
    bool operator()(const ColumnPrefixFilter& filter) const {
        return std::ranges::any_of(filter.prefixes,
                                   [&](const std::string& each) { return cell.qualifier.starts_with(each); });
    }
    bool operator()(const ColumnRangeFilter& filter) const {
        return (cell.qualifier > filter.min || (filter.minInclusive && cell.qualifier == filter.min)) &&
               (cell.qualifier < filter.max || (filter.maxInclusive && cell.qualifier == filter.max));
    }
    bool operator()(const KeyOnlyFilter&) const { return true; }
    bool operator()(const FirstKeyOnlyFilter&) const { return &cell == row.data(); }
    bool operator()(const FilterList& list) const {
        const auto passes = [&](const Filter& filter) { return std::visit(*this, filter); };
        return list.mode == FilterList::Mode::All ? std::ranges::all_of(list.filters, passes)
                                                  : std::ranges::any_of(list.filters, passes);
    }
};

/// A table as a plain map, in which a delete erases at once.
class Model {
public:
    void apply(const std::string& row, const Edit& edit) {
        if (edit.type == CellType::Put) {
            rows_[row][{edit.family, edit.qualifier}][edit.timestamp] = edit.value;
            return;
        }
        const bool wholeFamily = edit.type == CellType::DeleteFamily || edit.type == CellType::DeleteFamilyVersion;
        const bool upTo = edit.type == CellType::DeleteFamily || edit.type == CellType::DeleteColumn;
        for (auto& [column, versions] : rows_[row])
            if (column.first == edit.family && (wholeFamily || column.second == edit.qualifier))
                versions.erase(versions.lower_bound(edit.timestamp),
                               upTo ? versions.end() : versions.upper_bound(edit.timestamp));
        lastDelete_[row] = std::max(lastDelete_[row], edit.timestamp);
    }

    /// A put at or before this time would be masked only until some compaction.
    Timestamp lastDelete(const std::string& row) { return lastDelete_[row]; }

    std::string get(const std::string& key, const Selection& select) const {
        const auto found = rows_.find(key);
        if (found == rows_.end())
            return {};
        std::vector<Cell> row;
        for (const auto& [column, versions] : found->second) {
            int left = selects(select, column.first, column.second)
                           ? std::min(select.versions, versionsKept(column.first))
                           : 0;
            for (const auto& [time, value] : versions)
                if (time >= select.time.min && time < select.time.max && left-- > 0)
                    row.push_back({key, column.first, column.second, value, time});
        }
        std::vector<Cell> passed;
        for (const Cell& cell : row)
            if (!select.filter || std::visit(Meaning{row, cell}, *select.filter))
                passed.push_back(cell);
        if (select.filter == Filter(KeyOnlyFilter{}))
            std::ranges::for_each(passed, [](Cell& cell) { cell.value = {}; });
        return show(passed);
    }

    std::string scan(const Scan& scan) const {
        const auto within = [&](const std::string& row, const std::string& bound, bool inclusive, bool isHigh) {
            return bound.empty() || (row == bound ? inclusive : (row < bound) == isHigh);
        };
        std::vector<std::string> found;
        for (const auto& entry : rows_)
            if (within(entry.first, scan.startRow, scan.includeStart, scan.reversed) &&
                within(entry.first, scan.stopRow, scan.includeStop, !scan.reversed))
                found.push_back(get(entry.first, scan.select));
        std::erase(found, "");
        if (scan.reversed)
            std::ranges::reverse(found);
        if (scan.limit > 0 && std::ssize(found) > scan.limit)
            found.resize(scan.limit);
        return std::accumulate(found.begin(), found.end(), std::string());
    }

private:
    std::map<std::string, Columns> rows_;
    std::map<std::string, Timestamp> lastDelete_;
};

class History {
public:
    History(int seed, const FamilyDescriptor& settings) : dice_(seed) {
        TableDescriptor table{.name = "t", .families = {settings, settings}, .splits = {"r3"}};
        table.families[0].name = "a";
        table.families[1].name = "b";
        for (FamilyDescriptor& family : table.families)
            family.versions = versionsKept(family.name);
        table.flushSize = 20'000;
        table.maxFileSize = 60'000;
        reopen();
        store_->createTable(table);
    }

    /// Returns what went wrong, if anything.
    std::string step() {
        ++now_;
        const int choice = dice_.below(400);
        if (choice < 200)
            mutate();
        else if (choice < 203)
            load();
        else if (choice < 212)
            maintain();
        else
            return choice < 310 ? checkGet() : checkScan();
        return {};
    }

private:
    Table& table() { return *store_->table("t"); }
    std::string row() {
        return fmt::format("r{}", dice_.below(dice_.oneIn(4) ? 10 : 120)) + (dice_.oneIn(9) ? "\xF0" : "");
    }
    std::string family() { return dice_.oneIn(2) ? "a" : "b"; }
    std::string qualifier() { return dice_.oneIn(12) ? "" : fmt::format("q{}", dice_.below(dice_.oneIn(2) ? 3 : 14)); }
    std::string value() { return dice_.oneIn(8) ? dice_.bytes(dice_.below(500)) : std::to_string(dice_.below(10)); }

    void reopen() {
        store_.reset();
        store_.emplace(folder_.path(),
                       StoreOptions{.durability = Durability::Logged, .servers = 2, .blockCacheBytes = 30'000});
    }

    void mutate() {
        Mutation mutation{row()};
        if (dice_.oneIn(5)) {
            Edit edit{dice_.pick<CellType>({CellType::Delete, CellType::DeleteFamilyVersion, CellType::DeleteColumn,
                                            CellType::DeleteFamily}),
                      family(),
                      qualifier(),
                      {},
                      std::max(0, now_ - dice_.below(300))};
            // Whether deleting one version uncovers a surplus one depends on when compactions ran.
            if (edit.type == CellType::Delete || edit.type == CellType::DeleteFamilyVersion) {
                edit.family = "a";
                edit.timestamp -= edit.timestamp % 50;
            }
            mutation.edits.push_back(edit);
        } else {
            const Timestamp round = now_ - now_ % 50;
            const Timestamp time = dice_.oneIn(2) && round > model_.lastDelete(mutation.row) ? round : now_;
            for (int count = 1 + dice_.below(8); count > 0; --count)
                mutation.put(family(), qualifier(), value(), time);
        }
        write(table(), mutation);
        for (const Edit& edit : mutation.edits)
            model_.apply(mutation.row, edit);
    }

    void load() {
        const auto loader = table().bulkLoad({.timestamp = now_, .memoryBytes = 20'000});
        for (int count = dice_.below(700); count > 0; --count) {
            const std::string key = row();
            const Edit edit{CellType::Put, family(), qualifier(), value(), now_};
            loader->add(key, {edit.family, edit.qualifier, edit.value});
            model_.apply(key, edit);
        }
        loader->finish();
    }

    void maintain() {
        const std::vector<std::function<void()>> chores{
            [&] { table().flush(); },         [&] { table().flush(); },      [&] { table().compact(); },
            [&] { table().majorCompact(); },  [&] { table().split(row()); }, [&] { reopen(); },
            [&] { store_->dropBlockCache(); }};
        dice_.pick(chores)();
    }

    Filter valueFilter(bool ifMissing) {
        return SingleColumnValueFilter{family(), qualifier(), static_cast<CompareOp>(dice_.below(6)), value(),
                                       ifMissing};
    }
    Filter columnRange() {
        return ColumnRangeFilter{fmt::format("q{}", dice_.below(5)), dice_.oneIn(2),
                                 fmt::format("q{}", dice_.below(10)), dice_.oneIn(2)};
    }
    Filter filter() {
        using Mode = FilterList::Mode;
        const PrefixFilter prefix{row().substr(0, 2)};
        return dice_.pick<Filter>(
            {valueFilter(true), valueFilter(false), prefix, columnRange(), KeyOnlyFilter{}, FirstKeyOnlyFilter{},
             ColumnPrefixFilter{{"q1", qualifier(), qualifier()}},
             FilterList{Mode::All, {valueFilter(true), valueFilter(true)}},
             FilterList{Mode::All, {prefix, valueFilter(true)}}, FilterList{Mode::All, {prefix, columnRange()}},
             FilterList{Mode::Any, {valueFilter(true), valueFilter(true)}},
             FilterList{Mode::Any, {prefix, PrefixFilter{row()}}},
             FilterList{Mode::Any, {columnRange(), columnRange(), ColumnPrefixFilter{{qualifier()}}}}});
    }

    Selection selection() {
        Selection select;
        for (int count = dice_.oneIn(2) ? 0 : 1 + dice_.below(4); count > 0; --count)
            select.columns.push_back({family(), dice_.oneIn(4) ? std::nullopt : std::optional(qualifier())});
        if (dice_.oneIn(2))
            select.filter = filter();
        select.versions = dice_.oneIn(2) ? 1 : 1 + dice_.below(4);
        if (dice_.oneIn(6)) {
            select.columns = {{"a", dice_.oneIn(2) ? std::nullopt : std::optional(qualifier())}};
            select.time.min = dice_.below(now_);
            select.time.max = select.time.min + dice_.below(now_);
        }
        return select;
    }

    std::string difference(const std::string& request, const Selection& select, const std::string& found,
                           const std::string& expected) const {
        if (found == expected)
            return {};
        const std::size_t line = found.rfind('\n', std::ranges::mismatch(found, expected).in1 - found.begin() - 1) + 1;
        return fmt::format("step {}, {}, {} columns, filter {}: found\n{}\nbut expected\n{}", now_, request,
                           select.columns.size(), select.filter ? toFilterString(*select.filter) : "none",
                           found.substr(line, 80), expected.substr(line, 80));
    }

    std::string checkGet() {
        const Get get{row(), selection()};
        Counters counters;
        return difference("get " + get.row, get.select, show(table().get(get, counters).cells()),
                          model_.get(get.row, get.select));
    }

    std::string checkScan() {
        const Scan scan{dice_.oneIn(4) ? "" : row(),
                        dice_.oneIn(4) ? "" : row(),
                        !dice_.oneIn(3),
                        dice_.oneIn(3),
                        dice_.oneIn(3),
                        selection(),
                        dice_.oneIn(2) ? dice_.below(12) : 0,
                        dice_.below(4)};
        return difference(fmt::format("scan {} to {}, reversed {}", scan.startRow, scan.stopRow, scan.reversed),
                          scan.select, showAll(table(), scan), model_.scan(scan));
    }

    Dice dice_;
    ScratchFolder folder_;
    std::optional<Store> store_;
    Model model_;
    int now_ = 0;
};

} // namespace

class ModelTest : public QObject {
    Q_OBJECT

private slots:
    void readsMatchAPlainMap_data() {
        QTest::addColumn<int>("seed");
        const int seeds =
            qEnvironmentVariableIsSet("ROWSMITH_SEEDS") ? qEnvironmentVariableIntValue("ROWSMITH_SEEDS") : 12;
        for (int seed = 0; seed < seeds; ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }

    void readsMatchAPlainMap() {
        QFETCH(int, seed);
        History history(seed, {.bloom = static_cast<Bloom>(seed % 3),
                               .compression = static_cast<Compression>(seed % 4),
                               .encoding = static_cast<Encoding>(seed / 4 % 2),
                               .blockSize = 1024});
        for (int step = 0; step < 1200; ++step) {
            const std::string problem = history.step();
            QVERIFY2(problem.empty(), problem.c_str());
        }
    }
};

QTEST_GUILESS_MAIN(ModelTest)
#include "store_model_test.moc"
