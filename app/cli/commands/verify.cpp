#include "engine/verify/verify.h"
#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/sampling.h"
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
        call.print(terminalText(fmt::format("{}: {}", subject, message)));
    }
    if (!verification.differences.empty())
        return Status::Faulty;
    call.print(fmt::format("All {} rows can be rebuilt from the design{}.", verification.rows,
                           trials.empty() ? "" : ", and every statement does what it does on the source"));
    return Status::Fine;
}

Status run(Invocation& call) {
    const Project project = call.openProject();
    const Analysis analysis = analyse(prepareScenario(project), project.designs[project.currentDesign]);
    const SampleOptions sample = sampleOptions(call);
    const VerifyOptions options{static_cast<int>(call.integerOption("runs", 1, 100'000).value_or(VerifyOptions{}.runs)),
                                sample.seed};
    SampleStore store(makeSample(project, sample, call.progress()), project.hardware.servers);
    return report(call, verifyDesign(analysis, store, options, call.progress()));
}

} // namespace

Command verifyCommand() {
    return {.name = "verify",
            .summary = "Rebuild every row from the design, and compare every statement with the source.",
            .arguments = {projectArgument()},
            .options = {{"runs", "N", "Sets of parameters to try for each statement. The default is 20."},
                        designOption(),
                        sampleOption(),
                        seedOption()},
            .run = run};
}

} // namespace rowsmith::cli
