#include "model/import/live/connection.h"

#include "model/error.h"
#include "model/wording.h"

#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QSqlRecord>
#include <QUrl>
#include <QUrlQuery>
#include <QUuid>
#include <fmt/core.h>

#include <map>

namespace rowsmith::live {
namespace {

/// No message here quotes the address, since a malformed one may have its password anywhere.
[[noreturn]] void refuse(const std::string& cause) {
    throw InputError("The database's address", cause);
}

QUrl parseUrl(std::string_view text) {
    if (text.starts_with("jdbc:"))
        text.remove_prefix(5);
    const QUrl url(QString::fromUtf8(QByteArrayView(text)).trimmed());
    if (!url.isValid() || url.hasFragment() || url.path(QUrl::FullyEncoded).contains('@') ||
        url.query(QUrl::FullyEncoded).contains('@')) {
        refuse("it should be like postgresql://user@host:5432/database. In a password, write / ? # @ and % as "
               "%2F %3F %23 %40 and %25");
    }
    if (!QStringList{"postgresql", "postgres", "mysql", "mariadb"}.contains(url.scheme()))
        refuse("it must start with postgresql://, mysql:// or mariadb://. For other databases, import a script");
    if (url.path().size() <= 1)
        refuse("it names no database. Put that after the host, as in postgresql://host/database");
    return url;
}

/// The driver's options for the URL's. One that we do not know is refused, since it may be meant to protect.
QString connectOptions(const QUrlQuery& query, Dialect dialect) {
    static const std::map<QString, QString> postgres{{"sslmode", "sslmode"}, {"sslrootcert", "sslrootcert"},
                                                     {"sslcert", "sslcert"}, {"sslkey", "sslkey"},
                                                     {"host", "host"},       {"channel_binding", "channel_binding"}};
    static const std::map<QString, QString> mysql{
        {"ssl-ca", "SSL_CA"}, {"ssl-cert", "SSL_CERT"}, {"ssl-key", "SSL_KEY"}, {"socket", "UNIX_SOCKET"}};
    const auto& known = dialect == Dialect::MySql ? mysql : postgres;
    // The probes show within a minute that a host has vanished without closing its connections.
    QString options = dialect == Dialect::MySql ? "MYSQL_OPT_CONNECT_TIMEOUT=10"
                                                : "connect_timeout=10;application_name=rowsmith;keepalives_idle=30;"
                                                  "keepalives_interval=10;keepalives_count=3";
    for (const auto& [name, value] : query.queryItems(QUrl::FullyDecoded)) {
        if (name == "user" || name == "password")
            continue;
        if (!known.contains(name) || value.contains(';') || value.contains('\'') || value.contains('\\')) {
            QStringList names;
            for (const auto& each : known)
                names << each.first;
            refuse("its options may be only user, password, " + names.join(", ").toStdString());
        }
        options += ";" + known.at(name) + "=" + (dialect == Dialect::MySql ? value : "'" + value + "'");
    }
    return options;
}

std::string causeOf(const QSqlError& error) {
    const QString cause = (error.databaseText().isEmpty() ? error.text() : error.databaseText()).simplified();
    // Qt appends PostgreSQL's error code in brackets, even if there is none.
    return (cause.endsWith(" ()") ? cause.chopped(3) : cause).toStdString();
}

} // namespace

Connection::Registration::~Registration() {
    if (!name.empty())
        QSqlDatabase::removeDatabase(QString::fromStdString(name));
}

Connection::Connection(std::string_view address) {
    const QUrl url = parseUrl(address);
    const QUrlQuery query(url);
    dialect_ = url.scheme().startsWith('m') ? Dialect::MySql : Dialect::PostgreSql;
    place_ = (url.host() + url.path()).toStdString();
    const QString options = connectOptions(query, dialect_);
    const QString driver = dialect_ == Dialect::MySql ? "QMYSQL" : "QPSQL";
    if (!QSqlDatabase::isDriverAvailable(driver))
        throw InputError(
            fmt::format("Qt's driver is missing. Install libqt6sql6-{}", driver.mid(1).toLower().toStdString()));
    registration_.name = QUuid::createUuid().toString().toStdString();
    database_ =
        std::make_unique<QSqlDatabase>(QSqlDatabase::addDatabase(driver, QString::fromStdString(registration_.name)));
    // To MySQL's client, "localhost" means a socket file whatever the port.
    database_->setHostName(dialect_ == Dialect::MySql && url.host() == "localhost" && url.port() > 0 ? "127.0.0.1"
                                                                                                     : url.host());
    database_->setPort(url.port());
    database_->setDatabaseName(url.path().mid(1));
    database_->setConnectOptions(options);
    const auto either = [&](const QString& given, const QString& name) {
        return given.isEmpty() && query.hasQueryItem(name) ? query.queryItemValue(name, QUrl::FullyDecoded) : given;
    };
    QString password = either(url.password(), "password");
    if (password.isEmpty() && dialect_ == Dialect::MySql)
        password = qEnvironmentVariable("MYSQL_PWD");
    if (!database_->open(either(url.userName(), "user"), password))
        throw InputError(place_, causeOf(database_->lastError()));
    if (dialect_ == Dialect::MySql && options.contains("SSL_") &&
        rows("SHOW STATUS LIKE 'Ssl_cipher'").at(0).at(1).value_or("").empty())
        throw InputError(place_, "the server does not offer TLS");
    setUp();
    startSnapshot();
}

Connection::~Connection() = default;

void Connection::setUp() const {
    static const std::vector<std::string> postgres{"SET default_transaction_read_only = on",
                                                   "SET search_path = pg_catalog",
                                                   "SET TimeZone = 'UTC'",
                                                   "SET DateStyle = 'ISO, YMD'",
                                                   "SET bytea_output = hex",
                                                   "SET extra_float_digits = 3",
                                                   "SET lock_timeout = '30s'",
                                                   "SET standard_conforming_strings = on",
                                                   "SET synchronize_seqscans = off",
                                                   "SET max_parallel_workers_per_gather = 0"};
    static const std::vector<std::string> mysql{
        "SET NAMES utf8mb4",
        "SET time_zone = '+00:00', sql_mode = '', sql_quote_show_create = 1, lock_wait_timeout = 30",
        "SET sql_select_limit = 18446744073709551615, max_sort_length = 16384",
        "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"};
    for (const std::string& sql : dialect_ == Dialect::MySql ? mysql : postgres)
        rows(sql);
}

void Connection::startSnapshot() const {
    rows(dialect_ == Dialect::MySql ? "START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY"
                                    : "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
}

void Connection::endSnapshot() const {
    rows("ROLLBACK");
}

void Connection::forEach(const std::string& sql, const std::function<void(TextRow&)>& visit) const {
    QSqlQuery query(*database_);
    query.setForwardOnly(true);
    visitRows(query, query.exec(QString::fromStdString(sql)), visit);
}

void Connection::visitRows(QSqlQuery& query, bool started, const std::function<void(TextRow&)>& visit) const {
    const int width = query.record().count();
    for (TextRow row; started && query.next(); visit(row)) {
        row.assign(width, std::nullopt);
        for (int i = 0; i < width; ++i) {
            if (!query.isNull(i))
                row[i] = query.value(i).toString().toStdString();
        }
    }
    if (!started || query.lastError().isValid())
        throw InputError(place_, causeOf(query.lastError()));
}

std::vector<TextRow> Connection::rows(const std::string& sql, const std::vector<std::string>& values) const {
    std::vector<TextRow> all;
    const auto keep = [&](TextRow& row) { all.push_back(std::move(row)); };
    if (values.empty()) {
        forEach(sql, keep);
        return all;
    }
    QSqlQuery query(*database_);
    if (!query.prepare(QString::fromStdString(sql)))
        throw InputError(place_, causeOf(query.lastError()));
    for (const std::string& value : values)
        query.addBindValue(QString::fromStdString(value));
    visitRows(query, query.exec(), keep);
    return all;
}

std::string Connection::quoteName(std::string_view name) const {
    return inQuotes(name, dialect_ == Dialect::MySql ? '`' : '"');
}

} // namespace rowsmith::live
