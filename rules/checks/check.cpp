#include "rules/checks/check.h"

#include "model/error.h"
#include "model/wording.h"
#include "rules/checks/blocked.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <unordered_map>

namespace rowsmith {
namespace {

void makeIdsUnique(std::vector<Finding>& findings) {
    std::unordered_map<std::string, int> seen;
    for (Finding& finding : findings) {
        if (const int count = ++seen[finding.id]; count > 1)
            finding.id += fmt::format(":{}", count);
    }
}

void markAccepted(std::vector<Finding>& findings, const Design& design) {
    std::unordered_map<std::string_view, const Acceptance*> accepted;
    for (const Acceptance& acceptance : design.accepted)
        accepted[acceptance.finding] = &acceptance;
    for (Finding& finding : findings) {
        const auto found = accepted.find(finding.id);
        if (found != accepted.end() && finding.severity != Severity::Error) {
            finding.accepted = true;
            finding.acceptedReason = found->second->reason;
        }
    }
}

Findings ranked(std::vector<Finding> findings) {
    struct Bucket {
        FindingGroup group;
        std::vector<Finding*> members;
    };
    std::vector<Bucket> buckets;
    for (Finding& finding : findings) {
        auto bucket = std::ranges::find_if(buckets, [&](const Bucket& each) {
            return each.group.rule == finding.rule && each.group.severity == finding.severity &&
                   each.group.accepted == finding.accepted;
        });
        if (bucket == buckets.end())
            bucket = buckets.insert(bucket, Bucket{.group = {finding.rule, finding.severity, finding.accepted}});
        bucket->group.effect = std::max(bucket->group.effect, finding.effect);
        bucket->members.push_back(&finding);
    }
    std::ranges::stable_sort(buckets, {}, [](const Bucket& bucket) {
        return std::tuple(bucket.group.accepted, bucket.group.severity, -bucket.group.effect);
    });

    Findings result;
    result.all.reserve(findings.size());
    for (auto& [group, members] : buckets) {
        std::ranges::stable_sort(members, std::greater{}, &Finding::effect);
        group.first = static_cast<int>(result.all.size());
        group.count = static_cast<int>(members.size());
        for (Finding* finding : members)
            result.all.push_back(std::move(*finding));
        result.groups.push_back(group);
        int& tally = group.severity == Severity::Error     ? result.errors
                     : group.severity == Severity::Warning ? result.warnings
                                                           : result.notes;
        tally += group.accepted ? 0 : group.count;
    }
    return result;
}

/// An error has no cost of its own, so it counts for the traffic on what it spoils.
void weighErrors(std::vector<Finding>& findings, const Traffic& traffic) {
    for (Finding& finding : findings) {
        if (finding.severity == Severity::Error && finding.subject.htable >= 0)
            finding.effect = traffic.share(traffic.htables[finding.subject.htable].ms);
    }
}

std::vector<Finding> unmatched(const Findings& these, const Findings& others) {
    std::unordered_map<std::string_view, Severity> severities;
    for (const Finding& other : others.all)
        severities[other.id] = other.severity;
    std::vector<Finding> result;
    for (const Finding& finding : these.all) {
        const auto found = severities.find(finding.id);
        if (!finding.accepted && (found == severities.end() || found->second > finding.severity))
            result.push_back(finding);
    }
    return result;
}

} // namespace

const Finding* Findings::find(std::string_view id) const {
    const auto found = std::ranges::find(all, id, &Finding::id);
    return found == all.end() ? nullptr : &*found;
}

Findings checkDesign(const Analysis& analysis) {
    Inspection inspection(analysis);
    for (const Rule& rule : allRules()) {
        inspection.beginRule(rule.info.id);
        rule.check(inspection);
    }
    std::vector<Finding> findings = inspection.takeFindings();
    makeIdsUnique(findings);
    markAccepted(findings, *analysis.design);
    weighErrors(findings, inspection.traffic());
    return ranked(std::move(findings));
}

Findings checkErrors(const Analysis& analysis) {
    Inspection inspection(analysis);
    for (const Rule& rule : allRules()) {
        inspection.beginRule(rule.info.id);
        if (rule.info.severity == Severity::Error)
            rule.check(inspection);
    }
    std::vector<Finding> findings = inspection.takeFindings();
    makeIdsUnique(findings);
    std::erase_if(findings, [](const Finding& finding) { return finding.severity != Severity::Error; });
    return ranked(std::move(findings));
}

void requireNoErrors(const Analysis& analysis, std::string_view action) {
    constexpr int quoted = 3;
    const Findings findings = checkErrors(analysis);
    if (findings.errors == 0)
        return;
    std::string text = fmt::format("Cannot {}: the design {} has {}.", action, analysis.design->name,
                                   counted(findings.errors, "error"));
    for (int i = 0; i < std::min(quoted, findings.errors); ++i)
        text += fmt::format("\n  {}: {}", findings.all[i].id, findings.all[i].message);
    throw BlockedByErrors(text + "\nThe findings list each one with its fixes.");
}

FindingChanges compareFindings(const Findings& before, const Findings& after) {
    return {unmatched(after, before), unmatched(before, after)};
}

void acceptFinding(Design& design, const Finding& finding, const std::string& reason) {
    if (finding.severity == Severity::Error)
        throw InputError(finding.id, "an error cannot be accepted, because data or answers would be wrong");
    if (reason.find_first_not_of(" \t\r\n") == std::string::npos)
        throw InputError(finding.id, "give a reason for accepting it");
    withdrawAcceptance(design, finding.id);
    design.accepted.push_back({finding.id, reason});
}

void withdrawAcceptance(Design& design, std::string_view findingId) {
    std::erase_if(design.accepted, [&](const Acceptance& each) { return each.finding == findingId; });
}

} // namespace rowsmith
