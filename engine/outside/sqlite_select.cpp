#include "engine/outside/sqlite_select.h"

#include "engine/sql/hook.h"

#include <sqlite3.h>

#include <memory>

namespace rowsmith {
namespace {

class SqliteAnswer final : public SqlRows {
public:
    SqliteAnswer(const sqlite::Database& database, const SqlSelect& select) : query_(database, select.text()) {
        query_.start(select.values);
    }

    bool next(Row& values, Cost& cost, const Progress& progress) override {
        constexpr int stepsBetweenChecks = 20'000;
        const auto shouldStop = [](void* job) { return int{static_cast<const Progress*>(job)->stop.stop_requested()}; };
        const auto unwatch = [](sqlite3* database) { sqlite3_progress_handler(database, 0, nullptr, nullptr); };
        const std::unique_ptr<sqlite3, decltype(unwatch)> watched(sqlite3_db_handle(query_.handle()));
        sqlite3_progress_handler(watched.get(), stepsBetweenChecks, shouldStop, const_cast<Progress*>(&progress));
        if (!started_)
            ++cost.sqlStatements;
        started_ = true;
        const bool found = query_.next();
        cost.sqlRowsScanned += sqlite3_stmt_status(query_.handle(), SQLITE_STMTSTATUS_FULLSCAN_STEP, 1);
        if (found)
            values = query_.row();
        return found;
    }

private:
    sqlite::Query query_;
    bool started_ = false;
};

} // namespace

SqlRunner sqliteRunner(const sqlite::Database& database) {
    // None of the hooks that these statements call looks at the session.
    static hooks::Session session;
    hooks::install(database.handle(), session);
    return [&database](const SqlSelect& select) { return std::make_unique<SqliteAnswer>(database, select); };
}

std::string collateClause(const Column& column, bool equalityOnly) {
    if (column.type.kind == TypeKind::Decimal)
        return " COLLATE " + query::Ordering{query::Ordering::Kind::Decimal}.name();
    query::Ordering text{.collation = column.collation};
    text.collation.linguistic &= !equalityOnly;
    const bool plain = column.type.kind != TypeKind::Text || (!text.collation.folds() && !text.collation.linguistic);
    return plain ? "" : " COLLATE " + text.name();
}

} // namespace rowsmith
