#pragma once

#include "model/import/import.h"
#include "tests/file/expect.h"

#include <QString>
#include <QTemporaryDir>

#include <filesystem>
#include <functional>
#include <string>

namespace rowsmith {

/// A folder for a test's files, and imports that put their rows into it.
class Scratch {
public:
    std::filesystem::path path(const std::string& name) const;
    std::filesystem::path write(const std::string& name, std::string_view bytes) const;
    ImportOptions options() const { return {.rowFile = path("rows.sqlite")}; }

    /// Imports the text from a file.
    Schema import(std::string_view text, std::optional<Dialect> dialect = {}) const;
    /// Each row on a line, with | between its values.
    QString rows(const Schema& schema, std::string_view table) const;

private:
    QTemporaryDir folder_;
};

/// The text of scripts/NAME.sql.
std::string testScript(const std::string& name);

const Table& tableNamed(const Schema& schema, std::string_view name);

/// A line for each table, such as "b(id integer!, a_id text) key(id) unique(a_id) (a_id)>a(id)". An exclamation mark
/// is NOT NULL, a plus is generated, and a question mark is a foreign key that is not enforced.
QString outline(const Schema& schema);

/// A line for each note, after its line number.
QString notesOf(const Schema& schema);

/// The message of the InputError that it throws, or "no error".
QString errorOf(const std::function<void()>& action);

} // namespace rowsmith
