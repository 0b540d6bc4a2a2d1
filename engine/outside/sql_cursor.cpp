#include "engine/outside/sql_cursor.h"

#include "engine/run/row_filter.h"
#include "model/index_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <numeric>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace rowsmith {
namespace {

double bytesOf(const Value& value) {
    if (const auto* text = std::get_if<std::string>(&value))
        return static_cast<double>(text->size());
    const auto* blob = std::get_if<Blob>(&value);
    return blob ? static_cast<double>(blob->bytes.size()) : isNull(value) ? 0 : sizeof(int64_t);
}

class SqlCursor final : public RowCursor {
public:
    SqlCursor(SqlTable table, const Table& declared, TableRequest request, SqlRunner run)
        : table_(std::move(table)), declared_(declared), request_(std::move(request)), run_(std::move(run)),
          width_(declared.width()), keyParts_(comparableKeyParts(table_, request_)),
          sortsHere_(!canSort(table_, request_)), more_(request_.keyColumns.empty() || !request_.keys.empty()) {
        const std::vector<int> asked = request_.columns;
        addOnce(request_.columns, request_.keyColumns);
        for (const OrderTerm& term : request_.order)
            addOnce(request_.columns, term.column.column);
        if (std::ssize(table_.columns) < width_) {
            if (contains(request_.keyColumns, width_ - 1))
                throw InputError(
                    table_.place,
                    fmt::format("{} has no key, so its rows cannot be found by their numbers", declared_.name));
            request_.columns.resize(table_.columns.size());
            std::iota(request_.columns.begin(), request_.columns.end(), 0);
        }
        std::ranges::copy_if(request_.columns, std::back_inserter(unasked_),
                             [&](int column) { return !contains(asked, column); });
        // Without an index each batch would be a scan, so one scan serves them all.
        const bool indexed = std::ranges::any_of(
            keyParts_, [&](int part) { return contains(table_.indexed, request_.keyColumns[part]); });
        if (!indexed && request_.keys.size() * keyParts_.size() > mostBoundValues)
            keyParts_.clear();
    }

    bool read(int64_t rows, const Visitor& visit, Cost& cost, const Progress& progress) override {
        if (failed_)
            throw InputError(table_.place, fmt::format("reading {} broke off", declared_.name));
        failed_ = true;
        if (std::exchange(sortsHere_, false))
            sortAll(cost, progress);
        bool found = true;
        for (int64_t given = 0; found && (rows == 0 || given < rows); ++given) {
            Row row;
            if (!sorted_.empty()) {
                row = std::move(sorted_.front());
                sorted_.pop_front();
            } else if (found = next(row, cost, progress); !found) {
                break;
            }
            for (const int column : unasked_)
                row[column] = {};
            visit(std::move(row));
        }
        failed_ = false;
        return found;
    }

private:
    bool next(Row& row, Cost& cost, const Progress& progress) {
        while (answer_ || startBatch()) {
            progress.check();
            if (!answer_->next(values_, cost, progress)) {
                answer_.reset();
                continue;
            }
            ++cost.sqlRows;
            row.assign(width_, {});
            for (size_t i = 0; i < request_.columns.size(); ++i) {
                cost.sqlBytes += bytesOf(values_[i]);
                row[request_.columns[i]] =
                    table_.fitted ? std::move(values_[i]) : fitted(values_[i], request_.columns[i]);
            }
            // A database that compares more loosely would send a row with several batches.
            if (!request_.keyColumns.empty() && !batchKeys_.contains(matchKey(declared_, row, request_.keyColumns)))
                continue;
            if (std::ssize(table_.columns) < width_)
                row.back() = surrogateOf(row);
            return true;
        }
        return false;
    }

    bool startBatch() {
        if (!more_)
            return false;
        auto keys = std::span<const Row>(request_.keys).subspan(keysSent_);
        if (!keyParts_.empty())
            keys = keys.first(std::min(keys.size(), mostBoundValues / keyParts_.size()));
        keysSent_ += keys.size();
        more_ = keysSent_ < request_.keys.size();
        batchKeys_.clear();
        for (const Row& key : keys) {
            std::string bytes;
            for (size_t part = 0; part < key.size(); ++part)
                appendMatchKey(bytes, key[part], declared_.column(request_.keyColumns[part]).collation);
            batchKeys_.insert(std::move(bytes));
        }
        answer_ = run_(selectFor(table_, declared_, request_, keyParts_, keys));
        return true;
    }

    Value fitted(const Value& value, int index) const {
        const Column& column = declared_.column(index);
        auto fit = fitValue(value, column.type);
        if (!fit || (isNull(*fit) && !column.nullable))
            throw InputError(
                table_.place,
                fmt::format("a value of {}.{} {}. Import the database again, so that the schema follows it",
                            declared_.name, column.name,
                            fit ? "is NULL, which the schema forbids" : "does not fit " + typeName(column.type)));
        return std::move(*fit);
    }

    /// The database keeps no row numbers. Equal rows pass a condition together, so a row's content and the number of
    /// its twins before it name it alike in every request.
    int64_t surrogateOf(const Row& row) {
        std::string content;
        for (const Value& value : row)
            appendMatchKey(content, value);
        const size_t hash = std::hash<std::string>{}(content);
        return static_cast<int64_t>((hash >> 2) + twins_[hash]++);
    }

    void sortAll(Cost& cost, const Progress& progress) {
        for (Row row; next(row, cost, progress);)
            sorted_.push_back(std::move(row));
        std::ranges::stable_sort(sorted_, [&](const Row& one, const Row& other) {
            for (const OrderTerm& term : request_.order) {
                const int at = term.column.column;
                if (isNull(one[at]) != isNull(other[at]))
                    return isNull(one[at]) == term.nullsFirst;
                const Column& column = declared_.column(at);
                if (const auto order = compareValues(one[at], other[at], column.type, column.collation);
                    std::is_neq(order))
                    return std::is_lt(order) != term.descending;
            }
            return false;
        });
    }

    SqlTable table_;
    const Table& declared_;
    TableRequest request_; ///< With the further columns that are needed here.
    SqlRunner run_;
    int width_;
    std::vector<int> unasked_;
    std::vector<int> keyParts_;
    bool sortsHere_;
    bool more_;
    bool failed_ = false;
    size_t keysSent_ = 0;
    std::unordered_set<std::string> batchKeys_;
    std::unique_ptr<SqlRows> answer_;
    Row values_;
    std::deque<Row> sorted_;
    std::unordered_map<size_t, size_t> twins_;
};

} // namespace

std::unique_ptr<RowCursor> makeSqlCursor(SqlTable table, const Table& declared, TableRequest request, SqlRunner run) {
    return std::make_unique<SqlCursor>(std::move(table), declared, std::move(request), std::move(run));
}

} // namespace rowsmith
