#include "engine/lsm/store.h"
#include "tests/benchmarks/store/contender.h"

namespace rowsmith::benchmark {
namespace {

using namespace lsm;

std::uint64_t weighRow(RowView row) {
    std::uint64_t sum = 0;
    for (const Cell& cell : row)
        sum += weigh(cell.value);
    return sum;
}

class Rowsmith final : public Contender {
public:
    Rowsmith(const std::filesystem::path& folder, const Qualifiers& qualifiers)
        : qualifiers_(qualifiers),
          store_(folder, {.durability = Durability::Logged, .blockCacheBytes = std::size_t{8} << 30}),
          table_(store_.createTable({.name = "t", .families = {{"d"}}, .autoSplit = false})) {
        for (const std::string& qualifier : qualifiers)
            blank_.put("d", qualifier, {});
    }

    void load(std::uint64_t rows) override {
        const auto loader = table_->bulkLoad();
        std::vector<Field> values(qualifiers_.size());
        std::vector<ColumnValue> cells;
        cells.reserve(values.size());
        for (std::size_t column = 0; column < values.size(); ++column)
            cells.push_back({"d", qualifiers_[column], view(values[column])});
        for (std::uint64_t row = 0; row < rows; ++row) {
            for (std::size_t column = 0; column < values.size(); ++column)
                values[column] = valueOf(row, column);
            loader->add(view(keyOf(row)), cells);
        }
        loader->finish();
    }

    void dropCache() override { store_.dropBlockCache(); }
    std::uint64_t scan() override { return read({}); }
    std::uint64_t scanFiltered() override {
        return read({.select = {.filter = SingleColumnValueFilter{"d", qualifiers_[filteredColumn], CompareOp::Less,
                                                                  std::string(filterBound)}}});
    }
    std::uint64_t get(std::string_view key) override {
        get_.row = key;
        return weighRow(table_->get(get_, counters_).cells());
    }
    std::uint64_t scanFrom(std::string_view key, int rows) override {
        return read({.startRow = std::string(key), .limit = rows});
    }

    void put(std::uint64_t firstRow, std::size_t rows) override {
        batch_.resize(rows, blank_);
        for (std::size_t index = 0; index < rows; ++index) {
            batch_[index].row = view(keyOf(firstRow + index));
            for (std::size_t column = 0; column < qualifiers_.size(); ++column)
                batch_[index].edits[column].value = view(valueOf(firstRow + index, column));
        }
        table_->batch(batch_, counters_);
    }

private:
    std::uint64_t read(const Scan& scan) {
        const auto scanner = table_->scan(scan);
        std::uint64_t sum = 0;
        for (RowView row = scanner->next(); !row.empty(); row = scanner->next())
            sum += weighRow(row);
        return sum;
    }

    Qualifiers qualifiers_;
    Store store_;
    std::shared_ptr<Table> table_;
    Counters counters_;
    Get get_;
    Mutation blank_;
    std::vector<Mutation> batch_;
};

} // namespace

std::unique_ptr<Contender> makeRowsmith(const std::filesystem::path& folder, const Qualifiers& qualifiers) {
    return std::make_unique<Rowsmith>(folder, qualifiers);
}

} // namespace rowsmith::benchmark
