#include "model/import/rows/csv_rows.h"

#include "model/import/csv.h"
#include "model/import/quantity.h"
#include "model/import/table_lookup.h"
#include "model/import/text.h"
#include "model/temporal.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace rowsmith {
namespace {

namespace fs = std::filesystem;

fs::path withoutGz(const fs::path& file) {
    return sameName(file.extension().string(), ".gz") ? file.stem() : file.filename();
}

bool holdsText(const Type& type) {
    return type.kind == TypeKind::Text || type.kind == TypeKind::Binary || type.kind == TypeKind::Json;
}

/// One table's file.
class CsvTable {
public:
    CsvTable(const Input& input, int table, RowLoader& loader, std::optional<DateOrder> order, const Progress& progress)
        : input_(input), index_(table), table_(loader.schema().tables[table]), loader_(loader), progress_(progress),
          order_(order) {}

    void read() {
        constexpr int mostTitleLines = 20;
        TextStream stream(input_);
        for (CsvReader csv(stream); headerLine_ == 0 && csv.next() && csv.line() <= mostTitleLines;)
            takeHeader(csv);
        if (headerLine_ == 0) {
            for (int i = 0; i < std::ssize(table_.columns); ++i)
                columns_.push_back(i);
        }
        Row row;
        const RowLoader::Respell respell = [&](const std::string& text, const Column& column) {
            return respelled(text, column);
        };
        forEachRecord(progress_, [&](const CsvReader& csv) {
            line_ = csv.line();
            commaIsDecimal_ = csv.separator() == ';';
            if (isTotal(csv)) {
                loader_.note(line_, fmt::format("A line of totals in {} is left out", fileName()));
            } else {
                fill(row, csv);
                loader_.add(index_, row, line_, respell);
            }
            return true;
        });
    }

private:
    [[noreturn]] void fail(const std::string& cause) const { throw InputError(input_.place(line_), cause); }

    int columnLike(std::string_view title) const {
        const std::string loose = looseName(title.substr(title.rfind('.') + 1));
        const auto found =
            std::ranges::find(table_.columns, loose, [](auto& column) { return looseName(column.name); });
        return loose.empty() || found == table_.columns.end() ? -1 : static_cast<int>(found - table_.columns.begin());
    }

    /// A header is a record of which half or more names columns.
    void takeHeader(const CsvReader& csv) {
        std::vector<std::string> titles;
        for (const CsvField& field : csv.fields())
            titles.emplace_back(trimmed(field.text));
        const std::vector<int> named = dataColumns(table_, titles);
        std::vector<int> columns;
        std::vector<std::string> unknown;
        std::set<int> found;
        line_ = csv.line();
        for (const CsvField& field : csv.fields()) {
            columns.push_back(named[columns.size()] >= 0 ? named[columns.size()] : columnLike(field.text));
            if (columns.back() >= 0)
                found.insert(columns.back());
            else if (!trimmed(field.text).empty())
                unknown.push_back(excerpt(field.text));
        }
        if (found.size() < std::max<size_t>(unknown.size(), std::min<size_t>(2, table_.columns.size() / 2 + 1)))
            return;
        if (found.size() + std::ranges::count(columns, -1) < columns.size())
            fail("the header names a column twice");
        if (!unknown.empty())
            loader_.note(0, fmt::format("{} has no column {}, so those values of {} are left out", table_.name,
                                        listed(unknown), fileName()));
        for (int i = 0; i < std::ssize(table_.columns); ++i) {
            if (!found.contains(i))
                loader_.note(
                    0, fmt::format("{} has no values for {}, so they are NULL", fileName(), table_.columns[i].name));
        }
        columns_ = std::move(columns);
        headerLine_ = line_;
        const auto later = csv.fields().subspan(1);
        spaced_ = !later.empty() && !csv.fields()[0].text.starts_with(' ') &&
                  std::ranges::all_of(later, [](const CsvField& field) { return field.text.starts_with(' '); });
        for (const CsvField& field : csv.fields())
            header_.emplace_back(field.text);
    }

    std::string fileName() const { return excerpt(input_.file.filename().string()); }

    /// Stops when `visit` gives false.
    template <typename Visit>
    void forEachRecord(const Progress& progress, const Visit& visit) const {
        TextStream stream(input_, progress, "Reading " + fileName());
        for (CsvReader csv(stream); csv.next();) {
            const bool header =
                csv.line() <= headerLine_ || std::ranges::equal(csv.fields(), header_, {}, &CsvField::text);
            if (!header && !csv.blank() && !visit(csv))
                return;
        }
    }

    /// The word cannot be a value, since its column holds no text.
    bool isTotal(const CsvReader& csv) const {
        if (columns_[0] < 0 || holdsText(table_.columns[columns_[0]].type))
            return false;
        const std::string word = looseName(csv.fields()[0].text);
        return word == "total" || word == "totals" || word == "grandtotal" || word == "sum";
    }

    void fill(Row& row, const CsvReader& csv) {
        auto fields = csv.fields();
        while (fields.size() > columns_.size() && trimmed(fields.back().text).empty())
            fields = fields.first(fields.size() - 1);
        const bool endsEarly =
            fields.size() < columns_.size() &&
            std::ranges::any_of(std::span(columns_).subspan(fields.size()), [](int column) { return column >= 0; });
        if (fields.size() > columns_.size() || endsEarly) {
            fail(fmt::format("it has {} where {} has {}. {}", counted(static_cast<double>(fields.size()), "field"),
                             headerLine_ > 0 ? "the header" : table_.name, columns_.size(),
                             headerLine_ > 0 ? "Quote a value that holds the separator, and remove notes and totals"
                                             : "Start the file with the columns' names"));
        }
        row.resize(table_.columns.size());
        if (columns_.size() - std::ranges::count(columns_, -1) < row.size())
            std::ranges::fill(row, Value());
        for (size_t i = 0; i < fields.size(); ++i) {
            CsvField field = fields[i];
            if (spaced_ && i > 0 && !field.quoted && field.text.starts_with(' '))
                field.text.remove_prefix(1);
            if (columns_[i] >= 0)
                readField(field, table_.columns[columns_[i]], row[columns_[i]]);
        }
    }

    void readField(const CsvField& field, const Column& column, Value& value) {
        const bool text = holdsText(column.type);
        const std::string_view written = text ? field.text : trimmed(field.text);
        const bool marksNull =
            written.empty() || written == "\\N" || written == "NULL" || (!text && sameName(written, "null"));
        // A spreadsheet drops the quotes that tell an empty string from NULL; NOT NULL still does.
        if (marksNull && (!text || (!field.quoted && (column.nullable || written == "\\N")))) {
            value = {};
            return;
        }
        const bool hex =
            column.type.kind == TypeKind::Binary && (written.starts_with("\\x") || written.starts_with("0x"));
        if (auto bytes = hex ? fromHex(written.substr(2)) : std::nullopt) {
            value = Blob{std::move(*bytes)};
            return;
        }
        if (column.type.kind != TypeKind::Binary && (!isUtf8(written) || written.find('\0') != std::string_view::npos))
            fail("this is not UTF-8 text. Save the file as CSV UTF-8, or name its encoding, such as windows-1252");
        std::string& stored = emptyText(value) = written;
        // 1.234 would fit as it stands, but may mean 1234.
        if (commaIsDecimal_ && column.type.isNumber() && written.size() > 4 && written[written.size() - 4] == '.')
            stored = number(stored, column).value_or(stored);
    }

    std::optional<std::string> respelled(const std::string& text, const Column& column) {
        if (column.type.isNumber())
            return number(text, column);
        if (!column.type.isTemporal())
            return std::nullopt;
        if (text.find_first_not_of("0123456789") >= 5 && text.substr(0, text.find_first_of(".,")).size() == 5) {
            fail(fmt::format(
                "{} in {} looks like a spreadsheet's day number. Format the column as dates, and save it again",
                excerpt(text), column.name));
        }
        const TypeKind kind = column.type.kind == TypeKind::Time ? TypeKind::Time : TypeKind::Timestamp;
        const auto readAs = [&](std::optional<DateOrder> order) {
            auto iso = isoSpelling(text, order);
            return iso && parseTemporal(*iso, kind) ? iso : std::nullopt;
        };
        if (auto iso = readAs(order_))
            return iso;
        if (!readAs(DateOrder::DayFirst) && !readAs(DateOrder::MonthFirst))
            return std::nullopt;
        if (!order_)
            order_ = evidence<DateOrder>([](const Column& each) { return each.type.isTemporal(); }, provenOrder);
        if (auto iso = order_ ? readAs(order_) : std::nullopt)
            return iso;
        fail(fmt::format("the date {} in {} can be read in more than one way. Write it as 2024-01-31, or give the date "
                         "order: dmy, mdy or ymd",
                         excerpt(text), column.name));
    }

    std::optional<std::string> number(const std::string& text, const Column& column) {
        auto withPoint = plainNumber(text, LoneMark::DecimalPoint);
        auto withComma = plainNumber(text, LoneMark::DecimalComma);
        if (withPoint == withComma)
            return withPoint;
        if (column.type.isInteger())
            return plainNumber(text, LoneMark::Groups);
        if (!loneMark_)
            loneMark_ = evidence<LoneMark>([](const Column& each) { return each.type.isNumber(); }, provenMark);
        if (!loneMark_)
            fail(fmt::format(
                "the number {} in {} can be read in two ways. Write it as 1234.5, with no marks between thousands",
                excerpt(text), column.name));
        return loneMark_ == LoneMark::DecimalPoint ? withPoint : withComma;
    }

    static std::optional<LoneMark> provenMark(std::string_view text) {
        const auto plain = plainNumber(text, LoneMark::DecimalPoint);
        if (!plain || plain != plainNumber(text, LoneMark::DecimalComma) || plain->find('.') == std::string::npos)
            return std::nullopt;
        return text[text.find_last_of(",.")] == ',' ? LoneMark::DecimalComma : LoneMark::DecimalPoint;
    }

    /// Searches the whole file for a value that settles how it is written.
    template <typename Style>
    std::optional<Style> evidence(bool (*concerns)(const Column&),
                                  std::optional<Style> (*proven)(std::string_view)) const {
        std::optional<Style> style;
        forEachRecord({progress_.stop}, [&](const CsvReader& csv) {
            for (size_t i = 0; i < std::min(csv.fields().size(), columns_.size()) && !style; ++i) {
                if (columns_[i] >= 0 && concerns(table_.columns[columns_[i]]))
                    style = proven(csv.fields()[i].text);
            }
            return !style;
        });
        return style;
    }

    const Input& input_;
    int index_;
    const Table& table_;
    RowLoader& loader_;
    const Progress& progress_;
    std::optional<DateOrder> order_;
    std::optional<LoneMark> loneMark_;
    std::vector<int> columns_; ///< For each field, or -1.
    std::vector<std::string> header_;
    int headerLine_ = 0;
    int line_ = 0;
    bool commaIsDecimal_ = false;
    bool spaced_ = false; ///< The header shows that a space follows each separator.
};

std::vector<fs::path> csvFilesIn(const fs::path& data) {
    if (!fs::is_directory(data))
        return {data};
    std::vector<fs::path> files;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(data, error)) {
        const std::string name = entry.path().filename().string();
        if (isCsvName(entry.path()) && !name.starts_with('.') && !name.starts_with("~$"))
            files.push_back(entry.path());
    }
    if (error)
        throw InputError(data.string(), error.message());
    std::ranges::sort(files);
    return files;
}

} // namespace

bool isCsvName(const fs::path& file) {
    const std::string extension = asciiLower(withoutGz(file).extension().string());
    return extension == ".csv" || extension == ".tsv" || extension == ".tab" || extension == ".txt";
}

void readCsvRows(const ImportOptions& options, RowLoader& loader, const Progress& progress) {
    const TableLookup lookup(loader.schema());
    bool matched = false;
    for (const fs::path& file : csvFilesIn(options.data)) {
        const std::string name = withoutGz(file).stem().string();
        auto table = lookup.find(name);
        // Exports add a part number or a time to the name.
        if (!table)
            table = lookup.find(name.substr(0, name.find_last_not_of("0123456789_-. ()") + 1));
        matched |= table.has_value();
        const Input input{.file = file, .encoding = options.encoding};
        if (!table)
            loader.note(
                0, fmt::format("{} is left out: it is not named after a table", excerpt(file.filename().string())));
        else if (loader.wants(*table))
            CsvTable(input, *table, loader, options.dateOrder, progress).read();
    }
    if (!matched) {
        throw InputError(options.data.string(), fmt::format("no CSV file is named after a table, as {}.csv would be",
                                                            loader.schema().tables.at(0).name));
    }
}

} // namespace rowsmith
