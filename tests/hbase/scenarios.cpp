#include "tests/hbase/scenarios.h"

#include "tests/lsm/support.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace rowsmith::lsm {
namespace {

/// Later than any clock, so that such cells outlive a TTL while those with small timestamps do not.
constexpr Timestamp farFuture = 10'000'000'000'000;

/// A table whose rows, columns and values are drawn from small sets, so that reads can aim at them.
struct Shape {
    TableDescriptor table;
    int rows;
    int columns;

    /// Keys vary in length, and some end in a byte that Java takes as negative.
    static std::string row(int number) { return fmt::format("r{:06}", number) + std::string(number % 3, '\xE9'); }
    static std::string qualifier(int number) { return fmt::format("q{:03}", number); }
    static std::string value(Dice& dice, int padding) {
        return std::to_string(dice.below(10)) + dice.bytes(dice.below(padding + 1));
    }
};

class Reads {
public:
    Reads(const Shape& shape, Dice& dice) : shape_(shape), dice_(dice) {}

    std::string family() { return dice_.pick(shape_.table.families).name; }
    std::string qualifier() { return Shape::qualifier(dice_.below(shape_.columns)); }
    std::string row() { return Shape::row(dice_.below(shape_.rows)); }

    Get get() { return {row() + (dice_.oneIn(6) ? "?" : ""), selection(dice_.oneIn(5), false)}; }

    Scan range(int rows, bool filtered, bool reversed) {
        const int first = dice_.below(shape_.rows);
        Scan scan{dice_.oneIn(12) && first < rows ? "" : Shape::row(first),
                  Shape::row(first + 1 + dice_.below(rows)),
                  !dice_.oneIn(5),
                  dice_.oneIn(5),
                  reversed,
                  selection(filtered, reversed)};
        if (reversed)
            std::swap(scan.startRow, scan.stopRow);
        if (dice_.oneIn(5))
            scan.limit = 1 + dice_.below(rows);
        if (dice_.oneIn(5))
            scan.caching = 1 + rows / 20 + dice_.below(rows / 4 + 1);
        // With named columns and no start row, HBase's PrefixFilter throws.
        if (filtered && !reversed && !scan.startRow.empty() && dice_.oneIn(6)) {
            const PrefixFilter prefix{Shape::row(first + dice_.below(rows)).substr(0, 5 + dice_.below(2))};
            scan.select.filter =
                dice_.oneIn(2) ? Filter(prefix) : FilterList{FilterList::Mode::All, {prefix, *scan.select.filter}};
        }
        return scan;
    }

private:
    Filter valueFilter() {
        return SingleColumnValueFilter{
            family(),        qualifier(),    static_cast<CompareOp>(dice_.below(6)), std::to_string(dice_.below(10)),
            !dice_.oneIn(5), !dice_.oneIn(3)};
    }
    Filter columnRange() {
        const int first = dice_.below(shape_.columns);
        return ColumnRangeFilter{Shape::qualifier(first), !dice_.oneIn(3),
                                 Shape::qualifier(first + 1 + dice_.below(shape_.columns / 4 + 1)), dice_.oneIn(3)};
    }
    Filter filter(bool reversed) {
        using Mode = FilterList::Mode;
        // In reverse, HBase's OR lists mistake the direction of a column's hint, and lose cells.
        return dice_.pick<Filter>({valueFilter(), valueFilter(), valueFilter(), columnRange(), KeyOnlyFilter{},
                                   FirstKeyOnlyFilter{}, ColumnPrefixFilter{{qualifier().substr(0, 3)}},
                                   ColumnPrefixFilter{{qualifier(), qualifier(), qualifier().substr(0, 3)}},
                                   FilterList{Mode::All, {valueFilter(), valueFilter()}},
                                   FilterList{Mode::Any, {valueFilter(), valueFilter()}},
                                   FilterList{Mode::All, {valueFilter(), columnRange()}},
                                   FilterList{Mode::All, {FirstKeyOnlyFilter{}, KeyOnlyFilter{}}},
                                   FilterList{reversed ? Mode::All : Mode::Any, {columnRange(), columnRange()}}});
    }
    Selection selection(bool filtered, bool reversed) {
        Selection select;
        for (int count = dice_.oneIn(filtered ? 4 : 2) ? 1 + dice_.below(3) : 0; count > 0; --count)
            select.columns.push_back({family(), dice_.oneIn(3) ? std::nullopt : std::optional(qualifier())});
        if (filtered)
            select.filter = filter(reversed);
        if (dice_.oneIn(4))
            select.versions = 1 + dice_.below(4);
        if (dice_.oneIn(8))
            select.time = {farFuture + dice_.below(30), farFuture + 30 + dice_.below(30)};
        return select;
    }

    const Shape& shape_;
    Dice& dice_;
};

Mutation randomMutation(const Shape& shape, Dice& dice, int padding) {
    Reads names(shape, dice);
    const auto time = [&] { return (dice.oneIn(10) ? 0 : farFuture) + dice.below(60); };
    Mutation mutation{names.row()};
    if (!dice.oneIn(4)) {
        for (int count = 1 + dice.below(2 * shape.columns); count > 0; --count)
            mutation.edits.push_back(
                {CellType::Put, names.family(), names.qualifier(), Shape::value(dice, padding), time()});
    } else if (dice.oneIn(10)) {
        mutation.deleteRow(time());
    } else {
        const auto type = dice.pick<CellType>(
            {CellType::Delete, CellType::DeleteColumn, CellType::DeleteFamily, CellType::DeleteFamilyVersion});
        mutation.edits.push_back({type, names.family(), names.qualifier(), {}, time()});
    }
    return mutation;
}

/// Loads about one cell in `oneIn`, and leaves some rows out of each family.
void loadRows(Script& script, const Shape& shape, Timestamp time, int oneIn, int padding) {
    script.load(time, [=](BulkLoader& loader) {
        Dice dice(time);
        for (int number = 0; number < shape.rows; ++number) {
            const std::string row = Shape::row(number);
            for (const FamilyDescriptor& family : shape.table.families)
                for (int column = dice.oneIn(8) ? 0 : shape.columns; column-- > 0;)
                    if (dice.oneIn(oneIn) && !dice.oneIn(10))
                        loader.add(row, {family.name, Shape::qualifier(column), Shape::value(dice, padding)});
        }
    });
}

void readEveryCell(Script& script, const Shape& shape, Dice& dice, int gets) {
    for (const FamilyDescriptor& family : shape.table.families) {
        script.scan({.select = {.columns = {{family.name}}, .versions = 9}});
        for (int count = 0; count < gets; ++count)
            script.get({Shape::row(dice.below(shape.rows)),
                        {.columns = {{family.name, Shape::qualifier(dice.below(shape.columns))}}}});
    }
}

void addFormats(Script& script, const std::string& prefix, bool full, Dice& dice) {
    Shape shape{{.name = prefix + "ours"}, full ? 1500 : 12, 4};
    for (int format = 0; format < 8; ++format)
        shape.table.families.push_back({.name = fmt::format("f{}", format),
                                        .versions = 3,
                                        .bloom = static_cast<Bloom>(format % 3),
                                        .compression = static_cast<Compression>(format % 4),
                                        .encoding = static_cast<Encoding>(format / 4),
                                        .blockSize = 1024});
    // Larger than the buffer of Hadoop's codecs, and stored as several pieces.
    const auto addLargeCells = [&] {
        for (const FamilyDescriptor& family : shape.table.families)
            script.mutate(Mutation{"large"}.put(family.name, "q", dice.bytes(600'000), farFuture));
    };
    script.reportAs("HBase reads our files", true);
    script.create(shape.table);
    loadRows(script, shape, farFuture, 1, 40);
    if (full) {
        script.load(farFuture + 1, [families = shape.table.families](BulkLoader& loader) {
            for (const FamilyDescriptor& family : families)
                loader.add("large", {family.name, "", Dice(1).bytes(600'000)});
        });
    }
    readEveryCell(script, shape, dice, full ? 20 : 2);

    script.reportAs("we read HBase's files", true);
    shape.table.name = prefix + "theirs";
    shape.rows = full ? 150 : 8;
    script.create(shape.table);
    for (int count = 0; count < (full ? 900 : 70); ++count)
        script.mutate(randomMutation(shape, dice, 20));
    if (full)
        addLargeCells();
    script.flush();
    script.takeFilesFromHBase();
    readEveryCell(script, shape, dice, full ? 20 : 2);
    if (!full)
        return;

    script.reportAs("we read HBase's files with tags");
    shape.table.name = prefix + "tagged";
    shape.table.families.resize(4); // With an encoding, HBase compresses tags, and the store refuses the file.
    script.create(shape.table);
    script.tagCells(true);
    for (int count = 0; count < 300; ++count)
        script.mutate(randomMutation(shape, dice, 20));
    script.tagCells(false);
    script.flush();
    script.takeFilesFromHBase();
    readEveryCell(script, shape, dice, 5);
}

/// Long keys in small blocks make an index of three levels, and many rows make a Bloom filter of several chunks.
void addLargeIndexes(Script& script, const std::string& prefix, Dice& dice) {
    constexpr int rows = 230'000;
    constexpr int spacing = 40;
    const auto longRow = [](int number) { return std::string(1900, 'k') + Shape::row(number - number % spacing); };
    script.create({.name = prefix + "deep",
                   .families = {{.name = "index", .blockSize = 1024},
                                {.name = "row"},
                                {.name = "rowcol", .bloom = Bloom::RowCol}}});
    script.load(farFuture, [=](BulkLoader& loader) {
        for (int number = 0; number < rows; ++number) {
            loader.add(Shape::row(number), {number % 2 == 0 ? "row" : "rowcol", "q", "v"});
            if (number % spacing == 0)
                loader.add(longRow(number), {"index", "q", "v"});
        }
    });
    const auto read = [&](const char* group) {
        script.reportAs(group, true);
        script.scan({});
        for (int count = 0; count < 60; ++count) {
            script.get({longRow(dice.below(rows)), {.columns = {{"index"}}}});
            script.get({Shape::row(dice.below(rows)), {.columns = {{"row", "q"}, {"rowcol", "q"}}}});
        }
    };
    read("HBase reads our files");
    script.majorCompact();
    script.takeFilesFromHBase();
    read("we read HBase's files");
}

void addCounterSteps(Script& script, Reads& reads, Dice& dice) {
    const std::string row = "counters" + std::to_string(dice.below(4));
    if (dice.oneIn(2)) {
        script.increment({row, "b", "count", dice.below(2000) - 1000});
        return;
    }
    const auto value = [&] { return dice.oneIn(5) ? std::string() : std::to_string(dice.below(3)); };
    const std::string qualifier = reads.qualifier();
    const Condition condition{"b", qualifier, value(), static_cast<CompareOp>(dice.below(6))};
    script.checkAndMutate(condition, Mutation{row}.put("b", qualifier, value()));
}

void addHistory(Script& script, const std::string& name, int steps, int variant, Dice& dice) {
    const Shape shape{
        {.name = name,
         .families = {{.name = "a", .versions = 3, .bloom = static_cast<Bloom>(variant % 3), .blockSize = 1024},
                      {.name = "b",
                       .ttlSeconds = 86'400,
                       .compression = static_cast<Compression>(variant % 4),
                       .encoding = Encoding::FastDiff,
                       .blockSize = 1024}},
         .splits = {Shape::row(90)}},
        200,
        5};
    script.reportAs("random histories");
    script.create(shape.table);
    // HBase keeps the request for a major compaction of a store without files, and fulfils it at some later time.
    for (int count = 0; count < 100; ++count)
        script.mutate(randomMutation(shape, dice, 30));
    script.flush();
    Reads reads(shape, dice);
    for (int step = 1; step <= steps; ++step) {
        const int choice = dice.below(1000);
        if (step % (steps / 3 + 1) == 0) {
            // HBase's daughters compact their parent's files whenever they get to it. This settles when.
            script.split(Shape::row(step < steps / 2 ? 20 + dice.below(60) : 100 + dice.below(90)));
            script.majorCompact();
        } else if (choice < 550) {
            script.mutate(randomMutation(shape, dice, 30));
        } else if (choice < 562) {
            script.flush();
        } else if (choice < 567) {
            script.compact();
        } else if (choice < 569) {
            script.majorCompact();
        } else if (choice < 610) {
            addCounterSteps(script, reads, dice);
        } else if (choice < 800) {
            script.get(reads.get());
        } else {
            const bool filtered = dice.oneIn(2);
            script.scan(reads.range(40, filtered, dice.oneIn(4)));
        }
    }
    script.scan({.select = {.versions = 9}});
}

void addCostReads(Script& script, const Shape& shape, int count, Dice& dice) {
    Reads reads(shape, dice);
    for (; count > 0; --count) {
        script.reportAs("gets", true);
        script.get(reads.get());
        script.reportAs("short ranges", true);
        script.scan(reads.range(30, false, false));
        script.reportAs("long ranges", true);
        script.scan(reads.range(shape.rows / 2, false, false));
        script.reportAs("filtered scans", true);
        script.scan(reads.range(shape.rows / 2, true, false));
        script.reportAs("reverse scans", true);
        script.scan(reads.range(shape.rows / 20, dice.oneIn(3), true));
    }
}

void addCosts(Script& script, const std::string& prefix, bool full, Dice& dice) {
    // As the designer loads a table: one file in each store.
    const int rows = full ? 40'000 : 6000;
    const Shape narrow{{.name = prefix + "narrow",
                        .families = {{.name = "a"}, {.name = "b"}},
                        .splits = {Shape::row(rows / 2), Shape::row(rows * 9 / 10)}},
                       rows,
                       3};
    script.create(narrow.table);
    loadRows(script, narrow, farFuture + 35, 1, 40);
    addCostReads(script, narrow, full ? 80 : 10, dice);

    // Rows that span blocks, in three overlapping files.
    const Shape wide{{.name = prefix + "wide",
                      .families = {{.name = "w",
                                    .versions = 2,
                                    .bloom = Bloom::RowCol,
                                    .compression = Compression::Snappy,
                                    .encoding = Encoding::FastDiff,
                                    .blockSize = 4096}},
                      .splits = {Shape::row(40)}},
                     full ? 400 : 60,
                     300};
    script.create(wide.table);
    for (const int load : {1, 2, 4})
        loadRows(script, wide, farFuture + 12 * load, load * load, 20);
    addCostReads(script, wide, full ? 60 : 10, dice);
    if (!full)
        return;

    // HBase's own flushes, with markers and surplus versions.
    const Shape layered{
        {.name = prefix + "layered",
         .families = {{.name = "a", .versions = 2, .blockSize = 2048}, {.name = "b", .blockSize = 2048}},
         .splits = {Shape::row(500)}},
        800,
        6};
    script.create(layered.table);
    for (int count = 1; count <= 3000; ++count) {
        script.mutate(randomMutation(layered, dice, 60));
        if (count % 750 == 0)
            script.flush();
    }
    script.takeFilesFromHBase();
    addCostReads(script, layered, 60, dice);
}

} // namespace

void addScenarios(Script& script, Size size, int seed) {
    const bool full = size == Size::Full;
    const std::string prefix = fmt::format("{}{}_", full ? "full" : "small", seed);
    Dice dice(seed);
    addFormats(script, prefix, full, dice);
    if (full)
        addLargeIndexes(script, prefix, dice);
    for (int history = 0; history < (full ? 3 : 1); ++history)
        addHistory(script, fmt::format("{}history{}", prefix, history), full ? 2500 : 900, history + seed, dice);
    addCosts(script, prefix, full, dice);
}

} // namespace rowsmith::lsm
