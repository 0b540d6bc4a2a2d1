#include "app/window/inspector/page.h"

#include "app/window/designing/sound_edit.h"
#include "app/window/session/qt_text.h"
#include "model/wording.h"
#include "rules/checks/catalogue.h"

namespace rowsmith::ui {
namespace {

constexpr int mostLinks = 8;

constexpr std::array encodingNames{"Default (safe)",     "OrderedBytes", "Java bytes",    "Text",       "Padded text",
                                   "Double (may round)", "Hash (MD5)",   "Reversed text", "Folded case"};

int usualWidth(const Column& column, Encoding encoding) {
    if (encoding != Encoding::Padded)
        return 0;
    return column.type.length > 0 ? column.type.length : 20;
}

} // namespace

bool Editor::design(const QString& label, const std::function<void(Design&, const Layout&)>& change) const {
    return editSoundly(*session_->document(), label, change);
}

bool Editor::htable(const QString& label, int index, const std::function<void(HTable&)>& change) const {
    return design(label, [&](Design& design, const Layout&) { change(design.htables.at(index)); });
}

std::function<void()> Editor::goTo(const Subject& subject) const {
    return [selection = session_->selection(), subject] {
        selection->select(subject);
        selection->reveal();
    };
}

void addEncodingLines(FormLines& lines, const QString& label, const Column& column, Encoding encoding, int width,
                      const std::function<void(Encoding, int width)>& set) {
    QStringList names;
    std::vector<std::pair<Encoding, int>> offered;
    int current = 0;
    for (size_t index = 0; index < encodingNames.size(); ++index) {
        const auto each = static_cast<Encoding>(index);
        if (each == encoding)
            current = static_cast<int>(offered.size());
        else if (each != Encoding::Default && !encodingProblem(column, each, usualWidth(column, each)).empty())
            continue;
        names << encodingNames[index];
        offered.emplace_back(each, each == encoding ? width : usualWidth(column, each));
    }
    lines.choice(label, names, current, [=](int index) { set(offered[index].first, offered[index].second); });
    lines.with("hint", "How its values are spelled as bytes. HBase compares nothing but bytes.");
    if (encoding == Encoding::Padded)
        lines.number("Characters", width, 1, 32767, [=](int chosen) { set(encoding, chosen); });
    if (encoding == Encoding::Hash)
        lines.number("Bytes kept", width == 0 ? 16 : width, 1, 16, [=](int chosen) { set(encoding, chosen); });
}

void addFindingLinks(Page& page, const std::function<bool(const Subject&)>& isAbout) {
    const auto& assessment = page.document.lastAssessment();
    // While the next one is worked out the last stays on show, so that the form does not jump.
    if (!assessment || assessment->analysis.layout.htables.size() != page.layout.htables.size())
        return;
    int count = 0;
    for (const Finding& finding : assessment->findings.all) {
        if (finding.accepted || finding.severity == Severity::Note || !isAbout(finding.subject) || count >= mostLinks)
            continue;
        if (count++ == 0)
            page.lines.heading("Findings");
        page.lines.link(qt(nameOf(finding.severity)), qt(ruleInfo(finding.rule).title), {},
                        [&session = page.edit.session(), id = qt(finding.id)] { session.showFinding(id); });
        page.lines.with("tone", qt(nameOf(finding.severity)));
        page.lines.with("hint", qt(finding.message));
    }
}

void addStatementLinks(Page& page) {
    const auto assessment = page.document.assessment();
    int count = 0;
    for (int index = 0; assessment && index < std::ssize(assessment->analysis.plans); ++index) {
        if (!page.edit.session().selection()->touchesStatement(index) || ++count > mostLinks)
            continue;
        if (count == 1) {
            page.lines.heading("Statements that use it");
            page.lines.with("badge", "estimated");
        }
        const Plan& plan = assessment->analysis.plans[index];
        page.lines.link("code", qt(page.document.project().workload->statements[index].name),
                        plan.error.empty() ? qt(durationText(plan.cost.ms)) : "cannot run",
                        [&session = page.edit.session(), go = page.edit.goTo({.statement = index})] {
                            session.showPage("Queries");
                            go();
                        });
    }
    if (count > mostLinks)
        page.lines.note(QString("And %1 more, marked under Queries.").arg(count - mostLinks));
}

} // namespace rowsmith::ui
