#include "engine/verify/verify.h"
#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/row_options.h"
#include "app/cli/sampling.h"
#include "app/cli/server_options.h"
#include "engine/remote/on_cluster.h"
#include "model/wording.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace rowsmith::cli {
namespace {

Status report(Invocation& call, const Verification& verification) {
    Json& result = call.result();
    result = {{"ok", verification.differences.empty()},
              {"rows", verification.rows},
              {"differences", Json::array()},
              {"statements", Json::array()}};
    TextRows trials;
    for (const auto& [name, runs, withRows, refused] : verification.trials) {
        result["statements"].push_back({{"name", name}, {"runs", runs}, {"withRows", withRows}, {"refused", refused}});
        trials.push_back({name, std::to_string(runs), std::to_string(withRows), std::to_string(refused)});
    }
    if (!trials.empty())
        call.print(textTable({"Statement", "Runs", "Found rows", "Source refused"}, trials) + '\n');
    for (const auto& [subject, message] : verification.differences) {
        result["differences"].push_back({{"subject", subject}, {"message", message}});
        call.print(fmt::format("{}: {}", subject, message));
    }
    if (!verification.differences.empty())
        return Status::Faulty;
    call.print(fmt::format("All {} rows can be rebuilt from the design{}.{}", verification.rows,
                           trials.empty()   ? ""
                           : call.has("on") ? ", and every read gives the source's answer"
                                            : ", and every statement does what it does on the source",
                           verification.caveat()));
    return Status::Fine;
}

Status run(Invocation& call) {
    const Project project = call.openProject();
    const Analysis analysis = analyse(prepareScenario(project), project.designs[project.currentDesign]);
    const SampleOptions sample = sampleOptions(call);
    const VerifyOptions options{static_cast<int>(call.integerOption("runs", 1, 100'000).value_or(VerifyOptions{}.runs)),
                                sample.seed};
    const OutsideAddresses outside = outsideAddresses(call);
    if (const auto url = call.option("on")) {
        const ClusterVerification done = verifyOnCluster(project, analysis, parseClusterUrl(*url), rowChoice(call),
                                                         options, call.progress(), outside);
        call.print(fmt::format("Compared the cluster with {}. Writes were not tried.", done.origin));
        for (const std::string& note : done.notes)
            call.message(note);
        const Status status = report(call, done.verification);
        call.result().update({{"origin", done.origin}, {"notes", done.notes}});
        return status;
    }
    if (call.has("data"))
        throw InputError("--data", "it is for comparing with a cluster, and needs --on");
    SampleStore store(makeSample(project, sample, call.progress()), project.hardware.servers);
    useServers(store, outside, call.progress());
    return report(call, verifyDesign(analysis, store, options, call.progress()));
}

} // namespace

Command verifyCommand() {
    return {.name = "verify",
            .summary = "Rebuild every row from the design, and compare every statement with the source.",
            .arguments = {projectArgument()},
            .options = withRowOptions(
                {{"runs", "N", "Sets of parameters to try for each statement. The default is 20."},
                 {"on", "URL", "Compare a real HBase with all the data, and write nothing: thrift://HOST:PORT."},
                 searchOption("The cluster's Solr or, without --on, one to index the sample in for this run"),
                 databaseOption(),
                 designOption()}),
            .run = run,
            .details =
                "--data needs --on. Without --on it compares the built-in store with a sample of the project's rows."};
}

} // namespace rowsmith::cli
