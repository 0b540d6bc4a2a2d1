#include "app/window/panels/findings_model.h"

#include "app/window/designing/preview_lines.h"
#include "app/window/session/qt_text.h"
#include "rules/checks/catalogue.h"

#include <fmt/core.h>

namespace rowsmith::ui {
namespace {

/// A group of more starts closed, so that a large import does not open with a wall of findings.
constexpr int mostShownAtFirst = 3;

std::string keyOf(const FindingGroup& group) {
    return fmt::format("{} {} {}", group.rule, nameOf(group.severity), group.accepted);
}

QVariantMap wordsOf(const Finding& finding) {
    const RuleInfo& rule = ruleInfo(finding.rule);
    return {{"title", qt(rule.title)},
            {"paper", rule.paperNumber.empty() ? "" : "Rule " + qt(rule.paperNumber)},
            {"icon", finding.accepted ? "check" : qt(nameOf(finding.severity))},
            {"tone", finding.accepted ? "muted" : qt(nameOf(finding.severity))},
            {"subject", qt(finding.subject.label)}};
}

} // namespace

FindingsModel::FindingsModel(QObject* parent) : ViewModel(parent) {
    connect(&fixer_, &Worker::failed, this, [this](const QString& reason) {
        searching_ = false;
        emit changed();
        session()->notify("No fix could be worked out. " + reason);
    });
}

void FindingsModel::refresh() {
    if (!document().assessment()) {
        fixer_.abandon();
        fixes_.clear();
    }
    if (std::exchange(assessment_, document().lastAssessment()) != assessment_)
        list();
}

void FindingsModel::setShowing(bool showing) {
    if (std::exchange(showing_, showing) != showing && session())
        findFixes();
    emit changed();
}

const Finding* FindingsModel::finding() const {
    return assessment_ ? assessment_->findings.find(currentId_) : nullptr;
}

bool FindingsModel::isOpen(const FindingGroup& group) const {
    const auto found = opened_.find(keyOf(group));
    return found == opened_.end() ? group.count <= mostShownAtFirst && !group.accepted : found->second;
}

void FindingsModel::list() {
    static const Findings none;
    const Findings& findings = assessment_ ? assessment_->findings : none;
    currentId_ = findings.find(chosen_) ? chosen_ : findings.all.empty() ? "" : findings.all[0].id;
    QList<QVariantMap> rows;
    places_.clear();
    currentLine_ = -1;
    for (int index = 0; index < std::ssize(findings.groups); ++index) {
        const FindingGroup& group = findings.groups[index];
        if (group.count > 1) {
            rows << wordsOf(findings.all[group.first]);
            rows.last().insert({{"count", group.count}, {"open", isOpen(group)}, {"subject", ""}});
            places_.push_back({index, -1});
        }
        for (int each = group.first; each < group.first + group.count; ++each) {
            const bool shows = group.count == 1 || isOpen(group);
            if (shows) {
                rows << wordsOf(findings.all[each]);
                rows.last().insert("nested", group.count > 1);
                places_.push_back({index, each});
            }
            if (findings.all[each].id == currentId_)
                currentLine_ = static_cast<int>(rows.size()) - 1;
        }
    }
    lines_.assign(rows);
    describe();
    findFixes();
    emit changed();
}

void FindingsModel::describe() {
    const Finding* current = finding();
    current_ = current ? wordsOf(*current) : QVariantMap();
    if (!current)
        return;
    const RuleInfo& rule = ruleInfo(current->rule);
    current_.insert({{"id", qt(current->id)},
                     {"message", qt(current->message)},
                     {"explanation", qt(rule.explanation)},
                     {"remedy", qt(rule.remedy)},
                     {"acceptable", current->severity == Severity::Warning && !current->accepted},
                     {"accepted", current->accepted},
                     {"reason", qt(current->acceptedReason)}});
}

void FindingsModel::findFixes() {
    fixes_.clear();
    fixRows_.assign({});
    const Finding* current = finding();
    searching_ = showing_ && current && current->remedies && !current->accepted && document().assessment();
    if (!searching_) {
        fixer_.abandon();
        return;
    }
    fixer_.start(
        [assessment = assessment_, current](const Progress&) {
            return offeredFixes(assessment->analysis, assessment->findings, *current);
        },
        [this](std::vector<Fix> fixes) {
            fixes_ = std::move(fixes);
            QList<QVariantMap> rows;
            for (const Fix& fix : fixes_)
                rows.append(
                    {{"title", qt(fix.title)}, {"preview", previewLines(fix.preview)}, {"asksReason", fix.asksReason}});
            fixRows_.assign(rows);
            searching_ = false;
            emit changed();
        });
}

void FindingsModel::activate(int line) {
    if (line < 0 || line >= std::ssize(places_))
        return;
    const FindingGroup& group = assessment_->findings.groups[places_[line].group];
    const int index = places_[line].finding;
    if (index < 0)
        opened_[keyOf(group)] = !isOpen(group);
    if (index >= 0 || isOpen(group))
        chosen_ = assessment_->findings.all[index >= 0 ? index : group.first].id;
    list();
    if (index >= 0 && document().assessment()) {
        selection().select(finding()->subject);
        selection().reveal();
    }
}

void FindingsModel::showFinding(const QString& id) {
    chosen_ = id.toStdString();
    if (const Finding* wanted = assessment_ ? assessment_->findings.find(chosen_) : nullptr)
        opened_[keyOf({wanted->rule, wanted->severity, wanted->accepted})] = true;
    list();
}

void FindingsModel::applyFix(int index, const QString& reason) {
    if (index < 0 || index >= std::ssize(fixes_))
        return;
    const Fix fix = fixes_[index];
    document().editDesign("the fix: " + qt(fix.title),
                          [&](Design& design, const Layout&) { design = fix.apply(reason.trimmed().toStdString()); });
}

void FindingsModel::accept(const QString& reason) {
    chosen_.clear();
    if (const Finding* current = finding())
        document().editDesign("accept a warning", [&](Design& design, const Layout&) {
            acceptFinding(design, *current, reason.trimmed().toStdString());
        });
}

void FindingsModel::withdraw() {
    chosen_ = currentId_;
    document().editDesign("take back an acceptance",
                          [this](Design& design, const Layout&) { withdrawAcceptance(design, currentId_); });
}

} // namespace rowsmith::ui
