#include "app/window/designing/preview_lines.h"

#include "app/window/designing/outside_placements.h"
#include "app/window/designing/sound_edit.h"
#include "app/window/session/qt_text.h"
#include "model/wording.h"
#include "rules/checks/catalogue.h"

#include <algorithm>

namespace rowsmith::ui {
namespace {

constexpr int mostFindingLines = 3;

QVariantMap line(std::string_view icon, std::string_view tone, const std::string& text) {
    return {{"icon", qt(icon)}, {"tone", qt(tone)}, {"text", qt(text)}};
}

void addFindings(QVariantList& lines, const std::vector<Finding>& findings, bool cleared) {
    int shown = 0;
    int left = 0;
    for (const Finding& finding : findings) {
        if (finding.severity == Severity::Note)
            continue;
        if (++shown > mostFindingLines) {
            ++left;
            continue;
        }
        const std::string_view tone = cleared ? "success" : nameOf(finding.severity);
        lines << line(tone, tone,
                      (cleared ? "Clears: " : "Adds: ") + std::string(ruleInfo(finding.rule).title) + " (" +
                          finding.subject.label + ")");
    }
    if (left > 0)
        lines << line("more", "muted", (cleared ? "Clears " : "Adds ") + counted(left, "more finding"));
}

} // namespace

QVariantList previewLines(const Preview& preview) {
    const auto change = [](const std::string& before, const std::string& after) {
        return before == after ? before + ", as now" : before + " → " + after;
    };
    QVariantList lines;
    if (preview.workloadMsBefore > 0 && preview.workloadMsAfter > 0) {
        const std::string before = durationText(preview.workloadMsBefore);
        const std::string after = durationText(preview.workloadMsAfter);
        const char* tone = before == after                                      ? "muted"
                           : preview.workloadMsAfter < preview.workloadMsBefore ? "success"
                                                                                : "warning";
        lines << line("clock", tone, "Workload (estimated): " + change(before, after));
    }
    lines << line("database", "muted",
                  "Storage (estimated): " +
                      change(bytesText(preview.storageBytesBefore), bytesText(preview.storageBytesAfter)));
    addFindings(lines, preview.findings.added, false);
    addFindings(lines, preview.findings.cleared, true);
    return lines;
}

void previewPlacement(Worker& worker, const Document& document, const Placement& placement,
                      const std::function<void(const QVariantList&)>& done) {
    const auto assessment = document.assessment();
    if (!assessment) {
        worker.abandon();
        return;
    }
    worker.start(
        [assessment, apply = placement.apply](const Progress&) {
            Design design = *assessment->analysis.design;
            apply(design, assessment->analysis.layout);
            return previewLines(previewChange(assessment->analysis, assessment->findings, std::move(design)));
        },
        done);
}

void place(Document& document, Selection& selection, const Placement& placement, const Target& target) {
    const std::string name = target.htable >= 0 ? document.design().htables[target.htable].name : "";
    QString label = qt(placement.title);
    label[0] = label[0].toLower();
    if (!editSoundly(document, label, placement.apply))
        return;
    const std::vector<HTable>& htables = document.design().htables;
    const auto found = std::ranges::find(htables, name, &HTable::name);
    if (target.kind == Target::Kind::Relational)
        selection.select({.relational = true});
    else if (target.kind == Target::Kind::SearchIndex)
        selection.select(
            {.searchIndex = target.index >= 0 ? target.index : searchIndexOf(document.layout(), placement.table)});
    else if (placement.table >= 0)
        selection.select({.table = placement.table});
    else
        selection.select({.htable = static_cast<int>(std::min(found, htables.end() - 1) - htables.begin())});
    selection.reveal();
}

} // namespace rowsmith::ui
