#include "rules/checks/fixes.h"

#include "model/parallel.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <tuple>

namespace rowsmith {
namespace {

constexpr int mostFollowUps = 3;

int countOf(const std::vector<Finding>& findings, Severity severity) {
    return static_cast<int>(std::ranges::count(findings, severity, &Finding::severity));
}

std::string gravity(const std::vector<Finding>& findings) {
    std::vector<std::string> parts;
    for (const Severity severity : {Severity::Error, Severity::Warning}) {
        if (const int count = countOf(findings, severity))
            parts.push_back(counted(count, nameOf(severity)));
    }
    return listed(parts);
}

Preview previewOf(const Analysis& before, const Findings& had, const Analysis& after, const Findings& has) {
    return {before.workloadMs, after.workloadMs, before.storageBytes, after.storageBytes, compareFindings(had, has)};
}

class FixTrier {
public:
    FixTrier(const Analysis& analysis, const Findings& findings, const Finding& finding)
        : analysis_(analysis), findings_(findings), finding_(finding) {}

    /// Mending one error can lay bare another. Up to `followUps` of those are mended along with it.
    std::optional<Fix> attempt(const Remedy& remedy, Design design, int followUps) const {
        remedy.edit(design);
        if (design == *analysis_.design)
            return std::nullopt;
        withdrawAcceptance(design, finding_.id);
        const Analysis after = analyse(analysis_.scenario, std::move(design));
        const Findings left = checkDesign(after);
        if (left.find(finding_.id))
            return std::nullopt;
        Preview preview = previewOf(analysis_, findings_, after, left);
        const auto added = std::ranges::find(preview.findings.added, Severity::Error, &Finding::severity);
        if (added == preview.findings.added.end()) {
            const auto omissions = std::ssize(after.design->omitted) - std::ssize(analysis_.design->omitted);
            return Fix{remedy.title, std::move(preview), remedy.leavesBehind, after.design,
                       remedy.leavesBehind ? static_cast<int>(omissions) : 0};
        }
        if (followUps == 0 || remedy.leavesBehind || !added->remedies)
            return std::nullopt;
        for (const Remedy& next : added->remedies(after)) {
            if (next.leavesBehind)
                continue;
            if (auto fix = attempt({remedy.title + ". " + next.title, next.edit}, *after.design, followUps - 1))
                return fix;
        }
        return std::nullopt;
    }

private:
    const Analysis& analysis_;
    const Findings& findings_;
    const Finding& finding_;
};

/// A note is not worth a new warning or much time, and a warning is worth both only if nothing else helps.
void dropHarmful(std::vector<Fix>& fixes, Severity severity) {
    const auto harmful = [&](const Fix& fix) {
        const bool warns = countOf(fix.preview.findings.added, Severity::Warning) > 0;
        const bool slows = fix.preview.workloadMsAfter > 2 * fix.preview.workloadMsBefore;
        const bool quickens = fix.preview.workloadMsAfter < 0.9 * fix.preview.workloadMsBefore;
        return severity == Severity::Note ? slows || (warns && !quickens) : warns && slows;
    };
    if (severity == Severity::Note || (severity == Severity::Warning && !std::ranges::all_of(fixes, harmful)))
        std::erase_if(fixes, harmful);
}

/// Keeping data comes before giving it up, and raising no new warning before speed. Speed decides only where it
/// differs plainly, so that the rule's own order stands otherwise.
void rank(std::vector<Fix>& fixes, Severity severity) {
    if (fixes.empty())
        return;
    const auto time = [](const Fix& fix) { return fix.preview.workloadMsAfter; };
    const double best = time(*std::ranges::min_element(fixes, {}, time));
    std::ranges::stable_sort(fixes, {}, [&](const Fix& fix) {
        const double slowness = severity != Severity::Error && time(fix) > 1.25 * best ? time(fix) : 0;
        return std::tuple(fix.asksReason, countOf(fix.preview.findings.added, Severity::Warning), slowness);
    });
}

} // namespace

std::string Preview::summary() const {
    std::vector<std::string> parts;
    const std::string before = durationText(workloadMsBefore);
    const std::string after = durationText(workloadMsAfter);
    if (workloadMsBefore > 0 && workloadMsAfter > 0)
        parts.push_back(before == after ? "the workload takes the same time"
                                        : fmt::format("a statement takes {} on average, not {}", after, before));
    const double growth = storageBytesAfter - storageBytesBefore;
    parts.push_back(std::abs(growth) <= 0.001 * storageBytesBefore
                        ? "the same storage"
                        : fmt::format("{} {} storage", bytesText(std::abs(growth)), growth > 0 ? "more" : "less"));
    if (const std::string cleared = gravity(findings.cleared); !cleared.empty())
        parts.push_back("clears " + cleared);
    if (const std::string added = gravity(findings.added); !added.empty())
        parts.push_back("adds " + added);
    return joined(parts, "; ");
}

Preview previewChange(const Analysis& analysis, const Findings& findings, const Shared<Design>& changed) {
    const Analysis after = analyse(analysis.scenario, changed);
    return previewOf(analysis, findings, after, checkDesign(after));
}

Design Fix::apply(const std::string& reason) const {
    Design result = *design;
    for (Omission& omission : std::span(result.omitted).last(reason.empty() ? 0 : omissions))
        omission.reason = reason;
    return result;
}

std::vector<Fix> offeredFixes(const Analysis& analysis, const Findings& findings, const Finding& finding) {
    std::vector<Fix> fixes;
    if (!finding.remedies)
        return fixes;
    const FixTrier trier(analysis, findings, finding);
    const std::vector<Remedy> remedies = finding.remedies(analysis);
    const auto tryAll = [&](int followUps) {
        for (const Remedy& remedy : remedies) {
            std::optional<Fix> fix = trier.attempt(remedy, *analysis.design, followUps);
            if (fix && std::ranges::count(fixes, fix->design, &Fix::design) == 0)
                fixes.push_back(std::move(*fix));
        }
    };
    tryAll(0);
    if (fixes.empty() && finding.severity == Severity::Error)
        tryAll(mostFollowUps);
    dropHarmful(fixes, finding.severity);
    rank(fixes, finding.severity);
    return fixes;
}

std::vector<std::vector<Fix>> offeredFixes(const Analysis& analysis, const Findings& findings,
                                           const std::vector<int>& which, const Progress& progress) {
    std::vector<std::vector<Fix>> fixes(which.size());
    forEachInParallel(which.size(), progress, "Trying fixes",
                      [&](size_t i) { fixes[i] = offeredFixes(analysis, findings, findings.all[which[i]]); });
    return fixes;
}

} // namespace rowsmith
