#include "app/window/dialogs/source_choice.h"

#include "app/window/session/qt_text.h"

namespace rowsmith::ui {
namespace {

/// The first choice is to leave it unset, and the others are the enumerators in order.
template <typename Enum>
void addOptionalChoice(DialogView& view, const QString& label, const QStringList& choices, std::optional<Enum>& value) {
    view.form.choice(label, choices, value ? static_cast<int>(*value) + 1 : 0, [&value](int index) {
        value = index == 0 ? std::nullopt : std::optional(static_cast<Enum>(index - 1));
    });
}

} // namespace

void addTextOptions(DialogView& view, std::string& encoding, std::optional<DateOrder>& dateOrder) {
    view.text("Encoding", encoding, "Unicode; or name one, such as windows-1252");
    addOptionalChoice(view, "Dates in CSV files",
                      {"As the dates show", "Day first: 31/01/2024", "Month first: 01/31/2024", "Year first: 24/01/31"},
                      dateOrder);
}

void SourceChoice::describe(DialogView& view) {
    view.form.choice("From", {"A file", "A live PostgreSQL database", "A live MySQL or MariaDB database"},
                     static_cast<int>(kind_), [this](int kind) { kind_ = static_cast<Kind>(kind); });
    if (kind_ == Kind::File)
        describeFile(view);
    else
        describeDatabase(view);
}

void SourceChoice::describeFile(DialogView& view) {
    view.file("Schema", request_.source, "A SQL script or dump, a SQLite database, or a diagram");
    addOptionalChoice(
        view, "Dialect",
        {"Recognise it", "Standard SQL", "PostgreSQL", "MySQL or MariaDB", "SQLite", "SQL Server", "Oracle"},
        request_.options.dialect);
    view.file("Rows", request_.options.data, "The schema's own; or CSV files, SQLite or a dump",
              DialogView::Pick::FileOrFolder);
    addTextOptions(view, request_.options.encoding, request_.options.dateOrder);
}

void SourceChoice::describeDatabase(DialogView& view) {
    view.text("Host", host_, {});
    view.quantity("Port", port_, 1, 65535, [this](auto port) { port_ = port; }, kind_ == Kind::MySql ? "3306" : "5432");
    view.text("Database", database_, {});
    view.text("User", user_, {});
    view.form.custom("PasswordLine", "Password", {}, [this](const QVariant& input) { password_ = input.toString(); });
    view.text("Options", options_, kind_ == Kind::MySql ? "Such as ssl-ca=FILE" : "Such as sslmode=verify-full");
    view.form.note("The database is only read: its schema, its statistics and a sample of its rows. The password is "
                   "used for this import and is never saved.");
}

std::string SourceChoice::address() const {
    if (database_.empty())
        throw InputError("Name the database.");
    QUrl url;
    url.setScheme(kind_ == Kind::MySql ? "mysql" : "postgresql");
    url.setHost(qt(host_));
    if (!url.isValid() || host_.empty())
        throw InputError("Host", "give the server's name or address alone, such as db.example.com.");
    url.setPort(static_cast<int>(port_.value_or(-1)));
    url.setUserName(qt(user_), QUrl::DecodedMode);
    if (!password_.isEmpty())
        url.setPassword(password_, QUrl::DecodedMode);
    url.setPath('/' + qt(database_), QUrl::DecodedMode);
    if (!options_.empty())
        url.setQuery(qt(options_));
    return url.toEncoded().toStdString();
}

ImportRequest SourceChoice::request() const {
    if (kind_ != Kind::File)
        return {.source = address()};
    if (request_.source.empty())
        throw InputError("Choose the file that holds the schema.");
    if (request_.source.native().find("://") != std::string::npos)
        throw InputError("Schema", "this is an address. For a live database, choose it under From.");
    return request_;
}

QString SourceChoice::name() const {
    return qt(kind_ == Kind::File ? request_.source.stem().native() : database_);
}

} // namespace rowsmith::ui
