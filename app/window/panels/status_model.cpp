#include "app/window/panels/status_model.h"

#include "app/window/session/qt_text.h"
#include "model/wording.h"

#include <algorithm>

namespace rowsmith::ui {

void StatusModel::refresh() {
    const Schema& schema = document().schema();
    source_ =
        qt(counted(schema.tables.size(), "table") + "  ·  " + counted(document().design().htables.size(), "HTable"));
    skipped_.clear();
    for (const Skipped& skipped : schema.skipped)
        skipped_ << (skipped.line > 0 ? QString("Line %1: ").arg(skipped.line) : QString()) + qt(skipped.reason);
    if (document().lastAssessment() != shown_)
        showAssessment(document().lastAssessment());
    emit changed();
}

void StatusModel::showAssessment(const std::shared_ptr<const Assessment>& assessment) {
    const auto before = std::exchange(shown_, assessment);
    errors_ = assessment ? assessment->findings.errors : 0;
    warnings_ = assessment ? assessment->findings.warnings : 0;
    storage_ = cost_ = trend_ = caveat_ = {};
    if (!assessment)
        return;
    const Analysis& analysis = assessment->analysis;
    storage_ = qt(bytesText(analysis.storageBytes));
    const auto refused = std::ranges::count_if(analysis.plans, [](const Plan& plan) { return !plan.error.empty(); });
    if (refused > 0)
        caveat_ = qt(counted(refused, "statement") + " cannot run");
    if (refused == std::ssize(analysis.plans))
        return;
    cost_ = qt(durationText(analysis.workloadMs));
    if (before && before->analysis.workloadMs > 0 && before->analysis.scenario == analysis.scenario) {
        if (const QString was = qt(durationText(before->analysis.workloadMs)); was != cost_)
            trend_ = "was " + was;
        improved_ = analysis.workloadMs < before->analysis.workloadMs;
    }
}

} // namespace rowsmith::ui
