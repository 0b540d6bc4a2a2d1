#include "model/error.h"
#include "model/row_file.h"
#include "model/row_file_format.h"
#include "model/wording.h"

#include <QTemporaryFile>
#include <fmt/core.h>
#include <sqlite3.h>
#include <unistd.h>

#include <map>
#include <set>

namespace rowsmith {
namespace {

/// One INSERT of many rows costs half as much as one for each.
constexpr size_t batchValues = 256;
constexpr size_t batchBytes = 1 << 20;

const std::string* bytesOf(const Value& value) {
    const auto* blob = std::get_if<Blob>(&value);
    return blob ? &blob->bytes : std::get_if<std::string>(&value);
}

/// Binds without the copy that Query::bind makes.
void lend(sqlite::Query& query, int index, const Value& value) {
    const std::string* bytes = bytesOf(value);
    if (!bytes || bytes->size() > batchBytes)
        query.bind(index, value);
    else if (std::holds_alternative<Blob>(value))
        sqlite3_bind_blob(query.handle(), index + 1, bytes->data(), static_cast<int>(bytes->size()), SQLITE_STATIC);
    else
        sqlite3_bind_text(query.handle(), index + 1, bytes->data(), static_cast<int>(bytes->size()), SQLITE_STATIC);
}

std::string repeated(const std::string& item, size_t count) {
    return joined(std::vector(count, item), ",");
}

} // namespace

class RowFileWriter::Writer {
public:
    Writer(const std::filesystem::path& file, const Schema& schema)
        : file_(file), schema_(schema),
          temporary_(QString::fromStdString(std::filesystem::absolute(file).string() + ".XXXXXX")) {
        if (std::filesystem::exists(file) && !row_file::isRowFile(file))
            throw InputError(file.string(), "the rows would replace this file. Move it, or rename the project");
        if (!temporary_.open())
            throw InputError(file.string(), temporary_.errorString().toStdString());
        database_.emplace(temporaryPath(), sqlite::Database::Mode::Write);
        database_->execute(fmt::format("PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; "
                                       "PRAGMA secure_delete = OFF; PRAGMA application_id = {}; BEGIN; "
                                       "CREATE TABLE rowsmith_columns(table_name, column_name, type)",
                                       row_file::applicationId));
    }

    std::filesystem::path temporaryPath() const { return temporary_.filesystemFileName(); }

    void add(int table, Row& row) {
        if (table != table_) {
            flush();
            table_ = table;
            batch_.resize(std::max<size_t>(1, batchValues / row.size()));
        }
        for (const Value& value : row) {
            if (const std::string* bytes = bytesOf(value))
                heldBytes_ += bytes->size();
        }
        Row& slot = batch_[held_++];
        slot.resize(row.size());
        slot.swap(row);
        if (held_ == batch_.size() || heldBytes_ > batchBytes)
            flush();
    }

    void clear(int table) {
        flush();
        if (created_.contains(table))
            database_->execute("DELETE FROM " + row_file::storedTable(row_file::listedName(schema_.tables[table])));
    }

    void finish() {
        if (!database_)
            return;
        flush();
        inserts_.clear();
        sqlite::Query list(*database_, "INSERT INTO rowsmith_columns VALUES (?1, ?2, ?3)");
        for (const int index : created_) {
            for (const Column& column : schema_.tables[index].columns)
                list.run(Row{row_file::listedName(schema_.tables[index]), row_file::listedName(column),
                             typeName(column.type)});
        }
        database_->execute("COMMIT");
        database_.reset();
    }

    void commit() {
        finish();
        std::error_code error(fsync(temporary_.handle()) == 0 ? 0 : errno, std::generic_category());
        if (!error)
            std::filesystem::rename(temporaryPath(), file_, error);
        if (error)
            throw InputError(file_.string(), error.message());
        temporary_.setAutoRemove(false);
    }

private:
    void flush() {
        const size_t step = held_ == batch_.size() ? held_ : 1;
        for (size_t first = 0; first < held_; first += step) {
            sqlite::Query& insert = insertOf(step);
            insert.start();
            int index = 0;
            for (const Row& row : std::span(batch_).subspan(first, step)) {
                for (const Value& value : row)
                    lend(insert, index++, value);
            }
            insert.next();
        }
        if (heldBytes_ > batchBytes)
            std::ranges::fill(batch_, Row());
        held_ = heldBytes_ = 0;
    }

    sqlite::Query& insertOf(size_t rows) {
        if (const auto found = inserts_.find({table_, rows}); found != inserts_.end())
            return found->second;
        const Table& table = schema_.tables[table_];
        const std::string name = row_file::storedTable(row_file::listedName(table));
        if (created_.insert(table_).second) {
            std::vector<std::string> names(table.columns.size());
            std::ranges::transform(table.columns, names.begin(), row_file::listedName<Column>);
            database_->execute(fmt::format("CREATE TABLE {}({})", name, joined(row_file::storedColumns(names))));
        }
        const std::string tuples = repeated("(" + repeated("?", table.columns.size()) + ")", rows);
        return inserts_.try_emplace({table_, rows}, *database_, fmt::format("INSERT INTO {} VALUES {}", name, tuples))
            .first->second;
    }

    std::filesystem::path file_;
    const Schema& schema_;
    QTemporaryFile temporary_;
    std::optional<sqlite::Database> database_;
    std::set<int> created_;
    std::map<std::pair<int, size_t>, sqlite::Query> inserts_;
    int table_ = -1;
    std::vector<Row> batch_;
    size_t held_ = 0;
    size_t heldBytes_ = 0;
};

RowFileWriter::RowFileWriter(const std::filesystem::path& file, const Schema& schema)
    : writer_(std::make_unique<Writer>(file, schema)) {}

RowFileWriter::~RowFileWriter() = default;

void RowFileWriter::add(int table, Row& row) {
    writer_->add(table, row);
}

void RowFileWriter::clear(int table) {
    writer_->clear(table);
}

std::filesystem::path RowFileWriter::finish() {
    writer_->finish();
    return writer_->temporaryPath();
}

void RowFileWriter::commit() {
    writer_->commit();
}

} // namespace rowsmith
