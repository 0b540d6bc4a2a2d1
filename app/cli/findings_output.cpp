#include "app/cli/findings_output.h"

#include "app/cli/output.h"
#include "model/wording.h"
#include "rules/checks/catalogue.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace rowsmith::cli {
namespace {

Json idsJson(const std::vector<Finding>& findings) {
    Json ids = Json::array();
    for (const Finding& finding : findings)
        ids.push_back({{"id", finding.id}, {"severity", nameOf(finding.severity)}});
    return ids;
}

} // namespace

Json previewJson(const Preview& preview) {
    return {{"summary", preview.summary()},
            {"workloadMsBefore", preview.workloadMsBefore},
            {"workloadMsAfter", preview.workloadMsAfter},
            {"storageBytesBefore", preview.storageBytesBefore},
            {"storageBytesAfter", preview.storageBytesAfter},
            {"added", idsJson(preview.findings.added)},
            {"cleared", idsJson(preview.findings.cleared)}};
}

Json findingJson(const Finding& finding, const std::vector<Fix>& fixes) {
    Json json = {{"id", finding.id},
                 {"rule", finding.rule},
                 {"severity", nameOf(finding.severity)},
                 {"subject", finding.subject.label},
                 {"message", finding.message},
                 {"effect", finding.effect},
                 {"accepted", finding.accepted}};
    if (const std::string_view number = ruleInfo(finding.rule).paperNumber; !number.empty())
        json["paperRule"] = number;
    if (finding.accepted)
        json["reason"] = finding.acceptedReason;
    json["fixes"] = Json::array();
    for (const Fix& fix : fixes)
        json["fixes"].push_back(
            {{"choice", json["fixes"].size() + 1}, {"title", fix.title}, {"preview", previewJson(fix.preview)}});
    return json;
}

std::string findingText(const Finding& finding, const std::vector<Fix>& fixes) {
    std::string text = "  " + finding.id + "\n" + paragraph(finding.message, 4);
    if (finding.accepted)
        text += paragraph("Accepted: " + finding.acceptedReason, 4);
    for (size_t i = 0; i < fixes.size(); ++i)
        text += fmt::format("    Fix {}: {}{}", i + 1, paragraph(fixes[i].title, 11).substr(11),
                            paragraph("(" + fixes[i].preview.summary() + ")", 11));
    return text;
}

std::string tallyText(const Findings& findings) {
    const auto some = [](int count, std::string_view noun) {
        return count > 0 ? counted(count, noun) : fmt::format("no {}s", noun);
    };
    std::vector<std::string> parts{some(findings.errors, "error"), some(findings.warnings, "warning"),
                                   some(findings.notes, "note")};
    if (const auto accepted = std::ssize(findings.all) - findings.errors - findings.warnings - findings.notes)
        parts.push_back(fmt::format("{} accepted", accepted));
    return listed(parts);
}

} // namespace rowsmith::cli
