#include "engine/remote/deploy.h"
#include "app/cli/output.h"
#include "app/cli/row_options.h"
#include "app/cli/server_options.h"
#include "model/wording.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace rowsmith::cli {
namespace {

Status run(Invocation& call) {
    const ClusterAddress address = parseClusterUrl(*call.option("to"));
    const Project project = call.openProject();
    const Analysis analysis = analyse(prepareScenario(project), project.designs[project.currentDesign]);
    const DeployOptions options{rowChoice(call), call.has("tables-only"), call.repeatedOption("replace"),
                                outsideAddresses(call)};
    const Deployment done = deploy(project, analysis, address, options, call.progress());

    call.result() = {{"design", project.design().name},
                     {"origin", done.origin},
                     {"sourceRows", done.sourceRows},
                     {"tables", Json::array()},
                     {"notes", done.notes}};
    TextRows rows;
    for (const DeployedTable& table : done.tables) {
        call.result()["tables"].push_back({{"name", table.name},
                                           {"action", nameOf(table.action)},
                                           {"regions", table.regions},
                                           {"rows", table.rows},
                                           {"cells", table.cells}});
        rows.push_back({table.name, std::string(nameOf(table.action)), std::to_string(table.regions),
                        std::to_string(table.rows), std::to_string(table.cells)});
    }
    call.print(textTable({"Table", "", "Regions", "Rows", "Cells"}, rows) + (done.searchIndexes.empty() ? "" : "\n"));
    reportIndexes(call, done.searchIndexes);
    for (const std::string& note : done.notes)
        call.print(note);
    if (!options.tablesOnly)
        call.print(
            fmt::format("\nLoaded from {1}: {0}.", counted(static_cast<double>(done.sourceRows), "row"), done.origin));
    return Status::Fine;
}

} // namespace

Command deployCommand() {
    return {.name = "deploy",
            .summary = "Create the design's tables on a real HBase, and fill them.",
            .arguments = {projectArgument()},
            .options = withRowOptions({{.name = "to",
                                        .valueName = "URL",
                                        .help = "HBase's Thrift2 gateway: thrift://HOST:PORT.",
                                        .required = true},
                                       {"tables-only", "", "Create the tables, and load no rows."},
                                       {.name = "replace",
                                        .valueName = "NAME",
                                        .help = "Drop this table or search index, with all its rows, if it exists.",
                                        .repeatable = true},
                                       searchOption("The Solr in which to fill the search indexes"),
                                       databaseOption(),
                                       designOption()}),
            .run = run,
            .details = "If it is cut short, run it again: it finishes the tables that it began."};
}

} // namespace rowsmith::cli
