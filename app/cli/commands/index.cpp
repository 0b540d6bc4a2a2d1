#include "app/cli/output.h"
#include "app/cli/row_options.h"
#include "app/cli/server_options.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace rowsmith::cli {
namespace {

Status run(Invocation& call) {
    const OutsideAddresses addresses = outsideAddresses(call);
    IndexingOptions options{rowChoice(call), {}, call.repeatedOption("replace"), call.has("check")};
    if (const auto url = call.option("from"))
        options.from = parseClusterUrl(*url);
    if (options.from && (call.has("data") || options.rows.sample))
        throw InputError("The rows come either --from a cluster, or from --data or a sample.");
    if (options.checkOnly && call.has("replace"))
        throw InputError("Give either --check or --replace, not both.");
    const Project project = call.openProject();
    const Analysis analysis = analyse(prepareScenario(project), project.designs[project.currentDesign]);
    const Indexing done = fillIndexes(project, analysis, addresses, options, call.progress());

    const bool fine = std::ranges::all_of(done.indexes, [](const FilledIndex& index) { return index.problem.empty(); });
    call.result() = {{"ok", fine}, {"design", project.design().name}, {"origin", done.origin}, {"notes", done.notes}};
    reportIndexes(call, done.indexes, !options.checkOnly);
    for (const std::string& note : done.notes)
        call.print(note);
    for (const FilledIndex& index : done.indexes) {
        if (!index.problem.empty())
            call.print('\n' + index.problem);
    }
    if (fine)
        call.print(fmt::format("\nSolr has a document for each row of {}.", done.origin));
    return fine ? Status::Fine : Status::Faulty;
}

} // namespace

Command indexCommand() {
    Option search = searchOption("The Solr to fill");
    search.required = true;
    return {.name = "index",
            .summary = "Send the search indexes' documents to a real Solr, and check the counts.",
            .arguments = {projectArgument()},
            .options =
                withRowOptions({search,
                                {"from", "URL", "Take the rows from the tables on a real HBase: thrift://HOST:PORT."},
                                databaseOption(),
                                {"check", "", "Only compare each index with its rows, and change nothing."},
                                {.name = "replace",
                                 .valueName = "NAME",
                                 .help = "Empty this index and fill it again, even if it is whole.",
                                 .repeatable = true},
                                designOption()}),
            .run = run,
            .details = "A search finds only the rows that were sent. Once a cluster has taken writes, use --from."};
}

} // namespace rowsmith::cli
