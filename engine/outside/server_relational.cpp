#include "engine/outside/server_relational.h"

#include "engine/outside/server_session.h"
#include "engine/outside/sql_cursor.h"
#include "engine/outside/stored_columns.h"
#include "engine/outside/stored_table.h"
#include "model/import/live/catalog.h"
#include "model/import/live/table_reader.h"
#include "model/import/rows/server_text.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

using live::Connection;
using live::TextRow;

struct Description {
    std::string place;
    live::Catalog catalog;
    Schema schema;
    std::vector<std::vector<std::string>> names; ///< Each table's columns, quoted.
    bool unicode = true;
};

Description describe(const Connection& connection) {
    Description database{connection.place(), live::readCatalog(connection, {})};
    database.schema = live::readDefinitions(connection, database.catalog).schema;
    for (const Table& table : database.schema.tables) {
        auto& names = database.names.emplace_back();
        for (const Column& column : table.columns)
            names.push_back("t." + connection.quoteName(column.name));
    }
    database.unicode =
        connection.dialect() == Dialect::MySql || connection.rows("SHOW server_encoding").at(0).at(0) == "UTF8";
    return database;
}

/// It starts with its first statement.
class Snapshot {
public:
    Snapshot(std::shared_ptr<ServerSession>& current, const std::string& url) : current_(current), url_(url) {}
    Snapshot(const Snapshot&) = delete;
    Snapshot& operator=(const Snapshot&) = delete;

    ~Snapshot() {
        if (session_)
            session_->post(&Connection::endSnapshot);
    }

    bool broken() const { return session_ && session_->broken(); }

    template <typename Ask>
    auto ask(Ask question, const Progress& progress) {
        if (!session_)
            start(progress);
        const auto answer = std::make_shared<std::invoke_result_t<Ask, const Connection&>>();
        session_->run(
            [answer, question = std::move(question)](const Connection& connection) { *answer = question(connection); },
            progress);
        return std::move(*answer);
    }

private:
    void start(const Progress& progress) {
        if (current_ && !current_->broken()) {
            try {
                current_->run(&Connection::startSnapshot, progress);
                session_ = current_;
                return;
            } catch (const InputError&) {
                // Servers hang up on idle sessions.
                current_.reset();
            }
        }
        session_ = current_ = std::make_shared<ServerSession>(url_);
    }

    std::shared_ptr<ServerSession>& current_;
    const std::string& url_;
    std::shared_ptr<ServerSession> session_;
};

/// What it takes to read a table a page at a time, since Qt's drivers hold a whole result.
struct Paging {
    std::vector<std::string>
        key; ///< The primary key's columns. Without them no order is certain, so there is one page.
    std::vector<SqlColumn> marker; ///< The same, if their values can mark where a page ended.
    std::vector<Column> markerColumns;
    size_t largestPage = 0;
};

class ServerAnswer final : public SqlRows {
public:
    /// `columns` are those selected, as the server declares them.
    ServerAnswer(std::shared_ptr<Snapshot> snapshot, SqlSelect select, std::vector<Column> columns, Paging paging)
        : snapshot_(std::move(snapshot)), select_(std::move(select)), columns_(std::move(columns)),
          paging_(std::move(paging)) {
        // An ordered request seldom wants many rows.
        constexpr size_t firstOrderedPage = 200;
        pageSize_ = select_.order.empty() ? paging_.largestPage : firstOrderedPage;
        if (!select_.order.empty())
            paging_.marker.clear();
        select_.order.insert(select_.order.end(), paging_.key.begin(), paging_.key.end());
        for (const SqlColumn& part : paging_.marker)
            select_.selected.push_back(part.selected);
    }

    bool next(Row& values, Cost& cost, const Progress& progress) override {
        if (given_ == page_.size() && !ended_) {
            ++cost.sqlStatements;
            fetch(progress);
        }
        if (given_ == page_.size())
            return false;
        TextRow& row = page_[given_++];
        values.assign(columns_.size(), {});
        for (size_t i = 0; i < columns_.size(); ++i) {
            if (!row[i])
                continue;
            auto plain = columns_[i].type.isNumber() && columns_[i].sourceType == "money"
                             ? respellServerText(*row[i], columns_[i], DateOrder::YearFirst, "")
                             : std::nullopt;
            values[i] = live::fromText(columns_[i], plain ? std::move(*plain) : std::move(*row[i]));
        }
        return true;
    }

private:
    void fetch(const Progress& progress) {
        SqlSelect select = select_;
        const size_t offset = read_ == 0 || continueAfterLastRow(select) ? 0 : read_;
        // Each offset costs the server all rows before it, so such pages must grow.
        pageSize_ = std::max(pageSize_, 3 * offset);
        std::string sql = select.text();
        if (!paging_.key.empty())
            sql += fmt::format(" LIMIT {} OFFSET {}", pageSize_, offset);
        std::vector<std::string> texts(select.values.size());
        std::ranges::transform(select.values, texts.begin(), displayText);
        page_ = snapshot_->ask([sql = std::move(sql), texts = std::move(texts)](
                                   const Connection& connection) { return connection.rows(sql, texts); },
                               progress);
        given_ = 0;
        read_ += page_.size();
        ended_ = paging_.key.empty() || page_.size() < pageSize_;
    }

    bool continueAfterLastRow(SqlSelect& select) const {
        Row last;
        for (size_t i = 0; i < paging_.marker.size(); ++i) {
            const Column& column = paging_.markerColumns[i];
            auto value = fitValue(live::fromText(column, page_.back()[columns_.size() + i].value_or("")), column.type);
            if (value && paging_.marker[i].bound)
                value = paging_.marker[i].bound(*value);
            if (!value)
                return false;
            last.push_back(std::move(*value));
        }
        std::string sql;
        for (size_t i = 0; i < last.size(); ++i) {
            const bool final = i + 1 == last.size();
            sql += fmt::format(fmt::runtime(final ? "{0} > {1}" : "{0} >= {1} AND ({0} > {1} OR "), paging_.key[i],
                               paging_.marker[i].mark);
            select.values.insert(select.values.end(), final ? 1 : 2, last[i]);
        }
        if (!last.empty())
            select.conditions.push_back(sql + std::string(last.size() - 1, ')'));
        return !last.empty();
    }

    std::shared_ptr<Snapshot> snapshot_;
    SqlSelect select_;
    std::vector<Column> columns_;
    Paging paging_;
    std::vector<TextRow> page_;
    size_t pageSize_ = 0;
    size_t given_ = 0;
    size_t read_ = 0;
    bool ended_ = false;
};

class ServerRelational final : public ReadOnlyRelational {
public:
    ServerRelational(std::string url, const Progress& progress)
        : url_(std::move(url)), database_(snapshot()->ask(describe, progress)) {}

    std::unique_ptr<RowCursor> select(const Schema& schema, TableRequest request) override {
        const Table& declared = schema.tables[request.table];
        const StoredTable found = findStored(schema, request.table, database_.schema, place());
        const Table& stored = database_.schema.tables[found.table];
        SqlTable table{.dialect = database_.schema.dialect,
                       .place = place(),
                       .from = database_.catalog.tables[found.table].from + " t",
                       .indexed = found.indexed};
        for (size_t i = 0; i < declared.columns.size(); ++i)
            table.columns.push_back(spell(found.table, found.columns[i], declared.columns[i]));
        auto run = [snapshot = snapshot(), paging = pagingOf(found.table), found, &stored](SqlSelect select) {
            std::vector<Column> columns;
            columns.reserve(select.columns.size());
            for (const int column : select.columns)
                columns.push_back(stored.columns[found.columns[column]]);
            return std::make_unique<ServerAnswer>(snapshot, std::move(select), std::move(columns), paging);
        };
        return makeSqlCursor(std::move(table), declared, std::move(request), std::move(run));
    }

private:
    std::string place() const override { return database_.place; }

    std::shared_ptr<Snapshot> snapshot() {
        auto open = snapshot_.lock();
        if (!open || open->broken())
            snapshot_ = open = std::make_shared<Snapshot>(session_, url_);
        return open;
    }

    SqlColumn spell(int table, int column, const Column& declared) const {
        return serverColumn(database_.schema.tables[table].columns[column], declared, database_.names[table][column],
                            database_.schema.dialect, database_.unicode);
    }

    Paging pagingOf(int table) const {
        const Table& stored = database_.schema.tables[table];
        const bool large = std::ranges::any_of(stored.columns, [](const Column& column) { return column.type.large; });
        Paging paging{.largestPage = large ? size_t{2000} : size_t{20'000}};
        bool marks = true;
        for (const int part : stored.primaryKey) {
            const Column& column = stored.columns[part];
            paging.key.push_back(database_.names[table][part]);
            paging.marker.push_back(spell(table, part, column));
            paging.markerColumns.push_back(column);
            marks &= live::canEndPage(column) && paging.marker.back().equated == paging.key.back();
        }
        if (!marks)
            paging.marker.clear();
        return paging;
    }

    std::string url_;
    std::shared_ptr<ServerSession> session_;
    std::weak_ptr<Snapshot> snapshot_;
    Description database_;
};

} // namespace

std::unique_ptr<RelationalBackend> openServer(std::string url, const Progress& progress) {
    return std::make_unique<ServerRelational>(std::move(url), progress);
}

} // namespace rowsmith
