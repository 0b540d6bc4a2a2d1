#include "app/cli/server_options.h"

#include "app/cli/output.h"

#include <nlohmann/json.hpp>

namespace rowsmith::cli {

Option searchOption(const std::string& help) {
    return {"search", "URL", help + ": http://HOST:8983/solr."};
}

Option databaseOption() {
    return {"database", "URL",
            "The SQLite file, PostgreSQL or MySQL with the tables that stay in SQL. It is only read."};
}

OutsideAddresses outsideAddresses(const Invocation& call) {
    const auto search = call.option("search");
    const auto database = call.option("database");
    if (database && database->empty())
        throw InputError("--database", "it is empty");
    return {search ? std::optional(parseSolrUrl(*search)) : std::nullopt, database.value_or("")};
}

void reportIndexes(Invocation& call, const std::vector<FilledIndex>& indexes, bool withActions) {
    Json list = Json::array();
    TextRows rows;
    for (const FilledIndex& index : indexes) {
        const std::string action(withActions ? nameOf(index.action) : index.problem.empty() ? "matches" : "differs");
        list.push_back({{"name", index.name},
                        {"action", action},
                        {"rows", index.rows},
                        {"documents", index.documents},
                        {"problem", index.problem}});
        rows.push_back({index.name, action, std::to_string(index.rows), std::to_string(index.documents)});
    }
    call.result()["searchIndexes"] = std::move(list);
    if (!rows.empty())
        call.print(textTable({"Search index", "", "Rows", "Documents"}, rows));
}

} // namespace rowsmith::cli
