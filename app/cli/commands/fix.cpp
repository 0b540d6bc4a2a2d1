#include "app/cli/command.h"
#include "app/cli/findings_output.h"
#include "app/cli/invocation.h"
#include "app/cli/output.h"
#include "model/error.h"
#include "model/wording.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace rowsmith::cli {
namespace {

/// The id may stop at a colon, if only one finding starts so.
const Finding& findingNamed(const Findings& findings, const std::string& id) {
    if (const Finding* exact = findings.find(id))
        return *exact;
    std::vector<std::string> ids;
    std::vector<std::string> starting;
    for (const Finding& finding : findings.all) {
        ids.push_back(finding.id);
        if (finding.id.starts_with(id + ':'))
            starting.push_back(finding.id);
    }
    if (starting.size() == 1)
        return *findings.find(starting.front());
    if (!starting.empty())
        throw InputError(fmt::format("{} could be {}. Give the whole id.", id, joined(starting, " or ")));
    const auto near = nearestName(id, ids);
    throw InputError(fmt::format("The design has no finding {}. {}", id,
                                 near ? fmt::format("Did you mean {}?", *near) : "The check command lists the ids."));
}

Design fixed(Invocation& call, const Analysis& analysis, const Findings& findings, const Finding& finding) {
    const std::vector<Fix> fixes = offeredFixes(analysis, findings, finding);
    if (fixes.empty()) {
        throw InputError(finding.id,
                         fmt::format("there is no one-step fix. `rowsmith rules {}` says what helps{}", finding.rule,
                                     finding.severity == Severity::Warning
                                         ? ", and --accept records that you will live with it"
                                         : ""));
    }
    const Fix& fix = fixes[call.integerOption("choice", 1, std::ssize(fixes)).value_or(1) - 1];
    call.result()["applied"] = fix.title;
    call.result()["preview"] = previewJson(fix.preview);
    std::string text = paragraph(fmt::format("{}: {}.", fix.title, fix.preview.summary()), 0);
    for (const Finding& added : fix.preview.findings.added) {
        if (added.severity == Severity::Warning)
            text += "New warning:\n" + findingText(added, {});
    }
    call.print(text);
    return fix.apply(call.option("reason").value_or(""));
}

Status run(Invocation& call) {
    if (call.has("accept") + call.has("withdraw") + (call.has("choice") || call.has("reason")) > 1)
        throw InputError("Either apply a fix, or --accept the finding, or --withdraw an acceptance.");
    Project project = call.openProject();
    const std::string& id = call.arguments()[1];
    const Analysis analysis = analyse(prepareScenario(project), project.designs[project.currentDesign]);
    const Findings findings = checkDesign(analysis);
    Design design = project.design();

    const bool isAccepted = std::ranges::count(design.accepted, id, &Acceptance::finding) > 0;
    const std::string fullId = call.has("withdraw") && isAccepted ? id : findingNamed(findings, id).id;
    call.result() = {{"design", design.name}, {"finding", fullId}, {"saved", !call.has("dry-run")}};
    if (call.has("withdraw")) {
        withdrawAcceptance(design, fullId);
        if (design == project.design())
            throw InputError(fullId, "it has not been accepted");
        call.print(fmt::format("{} is no longer accepted.", fullId));
    } else if (const auto reason = call.option("accept")) {
        acceptFinding(design, *findings.find(fullId), *reason);
        call.result()["accepted"] = *reason;
        call.print(fmt::format("Accepted {}.", fullId));
    } else {
        design = fixed(call, analysis, findings, *findings.find(fullId));
    }

    project.designs[project.currentDesign] = std::move(design);
    const std::string tally =
        tallyText(checkDesign(analyse(analysis.scenario, project.designs[project.currentDesign])));
    if (!call.has("dry-run"))
        call.saveProject(project);
    call.print(fmt::format("The design {} {} {}.", project.design().name,
                           call.has("dry-run") ? "would have" : "now has", tally));
    return Status::Fine;
}

} // namespace

Command fixCommand() {
    return {.name = "fix",
            .summary = "Apply one of a finding's fixes, or accept a warning.",
            .arguments = {projectArgument(), {"FINDING_ID", "As the check command shows it."}},
            .options = {{"choice", "N", "Which fix to apply, counting from 1. The default is the first."},
                        {"reason", "TEXT", "Why, for a fix that leaves a table or a column behind."},
                        {"accept", "REASON", "Change nothing, and record why the warning can be lived with."},
                        {"withdraw", "", "Take back an acceptance."},
                        {"dry-run", "", "Show what would change, and save nothing."},
                        designOption()},
            .run = run,
            .details = "Every fix that is offered clears its finding and adds no error. Errors cannot be accepted."};
}

} // namespace rowsmith::cli
