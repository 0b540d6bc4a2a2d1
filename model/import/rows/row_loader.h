#pragma once

#include "model/progress.h"
#include "model/row_file.h"
#include "model/schema.h"

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace rowsmith {

/// Takes a source's raw rows into the row file, and bends the schema until it holds them: a type widens, a column
/// becomes nullable, a key that the rows break is no longer trusted. Each change gets a note, which holds no value.
class RowLoader {
public:
    /// Gives all rows to the loader. It is called again for tables whose types widened after some rows were stored,
    /// so that every value is fitted from what the source wrote.
    using Fill = std::function<void(RowLoader&)>;
    /// Another spelling for text that does not fit its column, such as a date in a local form.
    using Respell = std::function<std::optional<std::string>(const std::string& text, const Column& column)>;

    /// Strict is for a schema that a design's bytes depend on: a row that would bend a column, or be left out, throws
    /// InputError. Keys are checked all the same, and nothing is measured.
    enum class Fit { Bend, Strict };

    /// Writes the file and measures the rows into the schema. False, with no file written, if there were no rows.
    static bool load(Schema& schema, const std::filesystem::path& file, const Fill& fill, const Progress& progress,
                     Fit fit = Fit::Bend);

    const Schema& schema() const { return schema_; }
    /// The rows of other tables may be passed over unread.
    bool wants(int table) const { return tables_[table].wanted; }

    /// Takes a value for each column. `row` is left with values of no meaning, whose storage can be used again.
    /// `line` is for notes, and is 0 where the source has no lines.
    void add(int table, Row& row, int line, const Respell& respell = {});
    /// Counts a row that cannot be read.
    void leaveOut(int table, int line, const std::string& cause);
    /// Notes something once, however often it is met.
    void note(int line, const std::string& reason);
    /// Notes that values differ from the source's, which a strict load refuses.
    void noteLoss(int line, const std::string& reason);

private:
    struct ColumnState {
        bool filled = false; ///< It has had a value.
        bool untyped = false;
        std::optional<Type> declared; ///< Set once it has widened.
        int widenedAt = 0;
    };
    struct TableState {
        std::vector<ColumnState> columns;
        bool wanted = true;
        bool stale = false;
        int64_t stored = 0;
        std::vector<int64_t> lastKey;
        bool keyAscends = true; ///< Then it has no duplicates, and needs no check.
        bool keyHasNull = false;
        int64_t leftOut = 0;
        Skipped firstLeftOut;
    };

    RowLoader(Schema& schema, const std::filesystem::path& file, Fit fit);

    void refuseIfStrict(int line, const std::string& cause) const;
    void fit(int table, int column, Value& value, int line, const Respell& respell);
    void widen(int table, int column, const Value& value, int line);
    void followKey(int table, const Row& row);
    bool startOver();
    void writeNotes();

    Schema& schema_;
    bool strict_;
    RowFileWriter writer_;
    std::vector<TableState> tables_;
    std::map<std::string, int> notes_;
};

/// Makes the value empty text, in the storage that it has.
inline std::string& emptyText(Value& value) {
    auto* text = std::get_if<std::string>(&value);
    if (!text)
        return value.emplace<std::string>();
    text->clear();
    return *text;
}

} // namespace rowsmith
