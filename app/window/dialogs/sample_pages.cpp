#include "app/window/dialogs/pages.h"
#include "app/window/dialogs/verification_lines.h"
#include "app/window/session/qt_text.h"
#include "model/wording.h"

#include <fmt/core.h>

namespace rowsmith::ui {
namespace {

class SamplePage : public DialogPage {
public:
    using DialogPage::DialogPage;

    void describe(DialogView& view) override {
        view.title = "The sample";
        view.subtitle = project().rowFile.empty()
                            ? "Statements run on generated rows, which follow the declared sizes in proportion."
                            : "Statements run on the source's own rows, thinned with their foreign keys whole if "
                              "there are more than this.";
        view.size = {480, 0};
        view.quantity("Rows in all tables", static_cast<double>(options_.rows), 1, SampleOptions::mostRows,
                      [this](auto rows) { options_.rows = std::llround(*rows); });
        view.form.number("Seed", static_cast<int>(options_.seed), 0, INT_MAX,
                         [this](int seed) { options_.seed = seed; });
        view.form.note("The same size and seed give the same rows and parameters, as --sample and --seed do.");
        view.action = "Use this sample";
        view.act = [this] {
            session().setSampleOptions(options_);
            frame().finish();
        };
    }

private:
    SampleOptions options_ = session().sampleOptions();
};

class VerifyPage : public DialogPage {
public:
    VerifyPage(Session& session, DialogFrame& frame) : DialogPage(session, frame) { verify(); }

    void describe(DialogView& view) override {
        view.title = "Verify " + qt(document().design().name);
        view.subtitle = "Every row of the sample is rebuilt from the stored design, and every statement's answer or "
                        "effect is compared with SQL's.";
        view.size = {720, 520};
        if (verification_)
            listVerification(view, *verification_);
        view.aside = true;
        view.action = "Verify again";
        view.act = [this] { verify(); };
    }

private:
    void verify() {
        verification_.reset();
        run(
            [project = project(), samples = session().samples(),
             options = session().sampleOptions()](const Progress& progress) {
                const Analysis analysis = analyse(prepareScenario(project), project.designs[project.currentDesign]);
                SampleStore store(samples->sampleOf(project, options, progress), project.hardware.servers);
                return verifyDesign(analysis, store, {.seed = options.seed}, progress);
            },
            [this](Verification verification) { verification_ = std::move(verification); });
    }

    std::optional<Verification> verification_;
};

} // namespace

void listVerification(DialogView& view, const Verification& verification) {
    if (verification.differences.empty())
        view.entry("success", "success", "No difference",
                   qt(fmt::format("All {} can be rebuilt from the design{}.{}", counted(verification.rows, "row"),
                                  verification.trials.empty() ? "" : ", and each statement does what it does in SQL",
                                  verification.caveat())));
    for (const auto& [subject, message] : verification.differences)
        view.entry("error", "error", qt(subject), qt(message), "differs");
    for (const StatementTrial& trial : verification.trials) {
        const std::string refused = fmt::format(", and the source refuses {} too", trial.refused);
        if (std::ranges::count(verification.differences, trial.name, &Difference::subject) == 0)
            view.entry("check", "muted", qt(trial.name),
                       qt(fmt::format("Of {}, {} found or changed rows{}.", counted(trial.runs, "run"), trial.withRows,
                                      trial.refused > 0 ? refused : "")));
    }
}

std::unique_ptr<DialogPage> samplePage(Session& session, DialogFrame& frame) {
    return std::make_unique<SamplePage>(session, frame);
}

std::unique_ptr<DialogPage> verifyPage(Session& session, DialogFrame& frame) {
    return std::make_unique<VerifyPage>(session, frame);
}

} // namespace rowsmith::ui
