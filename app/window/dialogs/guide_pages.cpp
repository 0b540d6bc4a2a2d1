#include "app/window/designing/preview_lines.h"
#include "app/window/dialogs/pages.h"
#include "app/window/session/qt_text.h"
#include "model/wording.h"
#include "rules/guide/conversion_report.h"
#include "rules/guide/pattern_guide.h"

namespace rowsmith::ui {
namespace {

QVariantList pictureOf(const Pattern& pattern) {
    QVariantList boxes;
    for (const PatternBox& box : pattern.picture) {
        QStringList key;
        for (const std::string& part : box.key)
            key << qt(part);
        QVariantList families;
        for (const PatternBox::Band& band : box.families) {
            std::vector<std::string> items;
            items.reserve(band.items.size());
            for (const auto& [table, kind] : band.items)
                items.push_back(kind == MemberKind::Root ? table : table + " (" + std::string(nameOf(kind)) + ")");
            families << QVariantMap{{"name", qt(band.family)}, {"members", qt(joined(items, " + "))}};
        }
        boxes << QVariantMap{{"name", qt(box.htable)}, {"key", key}, {"families", families}};
    }
    return boxes;
}

class PatternsPage : public DialogPage {
public:
    PatternsPage(Session& session, DialogFrame& frame) : DialogPage(session, frame) {
        const Selection& selection = *session.selection();
        if (selection.kind() != Selection::Kind::Relationship) {
            guide_.refusal = "Click a relationship's line in the source diagram first.";
            return;
        }
        run(
            [project = project(), line = relationshipOf(document().schema(), selection.subject().table,
                                                        selection.foreignKey())](const Progress& progress) {
                const auto current = assess(prepareScenario(project), project.designs[project.currentDesign], progress);
                progress.check();
                return guidePatterns(current->analysis, current->findings, line);
            },
            [this](PatternGuide guide) { guide_ = std::move(guide); });
    }

    void describe(DialogView& view) override {
        view.title = guide_.title.empty() ? "Patterns" : qt("Ways to store " + guide_.title);
        view.size = {1100, 900};
        if (!guide_.refusal.empty()) {
            view.subtitle = qt(guide_.refusal);
            view.size = {480, 0};
            return;
        }
        view.subtitle =
            "Each shows what it would do to the estimated cost and to the findings. Using one can be undone.";
        int suggested = -1;
        for (size_t i = 0; i < guide_.questions.size(); ++i)
            view.form.toggle(qt(guide_.questions[i]), answers_.at(i), [this, i](bool yes) { answers_.at(i) = yes; });
        if (!guide_.questions.empty()) {
            const Suggestion suggestion = suggestPattern(guide_, answers_[0], answers_[1]);
            view.form.note(qt(suggestion.reason), "accent");
            suggested = suggestion.pattern;
        }
        QVariantList cards;
        for (const Pattern& pattern : guide_.patterns) {
            const QString mark = cards.size() == suggested ? "suggested" : pattern.cheapest ? "cheapest" : "";
            cards << QVariantMap{{"id", qt(pattern.id)},
                                 {"title", qt(pattern.title)},
                                 {"paper", pattern.paperNumber.empty() ? "" : "Pattern " + qt(pattern.paperNumber)},
                                 {"description", qt(pattern.description)},
                                 {"picture", pictureOf(pattern)},
                                 {"preview", pattern.current ? QVariantList() : previewLines(pattern.preview)},
                                 {"current", pattern.current},
                                 {"mark", mark}};
        }
        view.form.custom("PatternsLine", "Patterns", cards, [this](const QVariant& index) {
            const Pattern& pattern = guide_.patterns.at(index.toInt());
            document().editDesign("the pattern: " + qt(pattern.title),
                                  [&](Design& design, const Layout&) { design = *pattern.design; });
            frame().finish();
        });
    }

private:
    PatternGuide guide_;
    std::array<bool, 2> answers_{true, true};
};

class ReportPage : public DialogPage {
public:
    ReportPage(Session& session, DialogFrame& frame) : DialogPage(session, frame) {
        run(
            [project = project()](const Progress& progress) {
                const Analysis analysis = analyse(prepareScenario(project), project.designs[project.currentDesign]);
                progress.check();
                return reportConversion(analysis);
            },
            [this](ConversionReport report) { report_ = std::move(report); });
    }

    void describe(DialogView& view) override {
        static constexpr std::array icons{"table", "key", "link", "check", "more"};
        struct Look {
            const char* icon;
            const char* tone;
            const char* badge;
        };
        static constexpr std::array looks{Look{"check", "success", "kept"}, Look{"arrow-right", "accent", "replaced"},
                                          Look{"code", "warning", "the application's job"},
                                          Look{"minus", "muted", "left behind"}, Look{"error", "error", "missing"}};
        view.title = "Conversion report for " + qt(document().design().name);
        view.subtitle = "What becomes of everything in the source.";
        view.size = {940, 620};
        for (size_t aspect = 0; aspect < icons.size(); ++aspect) {
            const auto count = std::ranges::count(report_.entries, static_cast<Aspect>(aspect), &ReportEntry::aspect);
            view.item(icons[aspect], qt(capitalised(EnumNames<Aspect>::values[aspect])), QString::number(count));
        }
        view.form.note(qt(capitalised(aspectSummary(report_, static_cast<Aspect>(chosen)))));
        for (const ReportEntry& entry : report_.entries) {
            const Look& look = looks[static_cast<size_t>(entry.fate)];
            if (entry.aspect == static_cast<Aspect>(chosen))
                view.entry(look.icon, look.tone, qt(capitalised(entry.kind) + ' ' + entry.name), qt(entry.detail),
                           look.badge);
        }
    }

private:
    ConversionReport report_;
};

} // namespace

std::unique_ptr<DialogPage> patternsPage(Session& session, DialogFrame& frame) {
    return std::make_unique<PatternsPage>(session, frame);
}

std::unique_ptr<DialogPage> reportPage(Session& session, DialogFrame& frame) {
    return std::make_unique<ReportPage>(session, frame);
}

} // namespace rowsmith::ui
