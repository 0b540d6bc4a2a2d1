#pragma once

#include "app/actions/import_project.h"
#include "app/window/dialogs/dialog_page.h"

namespace rowsmith::ui {

/// The lines that choose what to import: a file and how to read it, or a live database.
class SourceChoice {
public:
    explicit SourceChoice(bool live) : kind_(live ? Kind::PostgreSql : Kind::File) {}

    /// The lines' handlers refer to this object.
    void describe(DialogView& view);
    /// Throws InputError if something is missing. Its source may hold the password, so never show or keep that.
    ImportRequest request() const;
    /// The file's or the database's, fit to show.
    QString name() const;

private:
    enum class Kind { File, PostgreSql, MySql };

    void describeFile(DialogView& view);
    void describeDatabase(DialogView& view);
    std::string address() const;

    Kind kind_;
    ImportRequest request_;
    std::string host_;
    std::optional<double> port_;
    std::string database_;
    std::string user_;
    QString password_;
    std::string options_;
};

/// The lines for the encoding and the order of dates in text files.
void addTextOptions(DialogView& view, std::string& encoding, std::optional<DateOrder>& dateOrder);

} // namespace rowsmith::ui
