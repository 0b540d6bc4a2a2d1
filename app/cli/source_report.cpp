#include "app/cli/source_report.h"

#include "app/cli/output.h"

#include <nlohmann/json.hpp>

namespace rowsmith::cli {

void reportSourceChanges(Invocation& call, const std::vector<SchemaChange>& changes,
                         const std::vector<Misfit>& misfits) {
    TextRows rows;
    Json& changesJson = call.result()["changes"] = Json::array();
    for (const SchemaChange& change : changes) {
        changesJson.push_back({{"kind", nameOf(change.kind)}, {"table", change.table}, {"message", change.message}});
        rows.push_back({change.table, std::string(nameOf(change.kind)), change.message});
    }
    if (!rows.empty())
        call.print(textTable({}, rows));

    rows.clear();
    Json& misfitsJson = call.result()["misfits"] = Json::array();
    for (const Misfit& misfit : misfits) {
        misfitsJson.push_back({{"subject", misfit.subject}, {"message", misfit.message}});
        rows.push_back({misfit.subject, misfit.message});
    }
    if (!rows.empty())
        call.print("\nNo longer fits:\n" + textTable({}, rows, 2));
}

} // namespace rowsmith::cli
