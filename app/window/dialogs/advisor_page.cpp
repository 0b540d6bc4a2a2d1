#include "app/window/dialogs/pages.h"
#include "app/window/session/qt_text.h"
#include "model/wording.h"
#include "rules/advisor/advisor.h"

#include <fmt/core.h>

#include <cmath>

namespace rowsmith::ui {
namespace {

std::string costText(double workloadMs, double storageBytes) {
    return fmt::format("{} a statement, {}", durationText(workloadMs), bytesText(storageBytes));
}

class AdvisorPage : public DialogPage {
public:
    AdvisorPage(Session& session, DialogFrame& frame) : DialogPage(session, frame) {
        QObject::connect(&frame.worker(), &Worker::cancelled, &frame.worker(), [&frame] { frame.redraw(); });
    }

    void describe(DialogView& view) override {
        view.title = "Advisor";
        if (project().workload->statements.empty()) {
            view.subtitle = "The advisor designs for your statements. Add some in the Queries tab first.";
            return;
        }
        view.subtitle = "All figures are estimated, at the production size.";
        view.size = {980, 660};
        view.item("bolt", "A whole design");
        view.item("edit", "Next edits");
        if (std::exchange(shown_, chosen) != chosen)
            chosen == 0 ? advise() : suggest();
        chosen == 0 ? describeAdvice(view) : describeEdits(view);
    }

private:
    struct Found {
        std::shared_ptr<Advisor> advisor;
        Advice advice;
        std::string current;
    };

    void advise() {
        if (!options_.empty())
            return;
        run(
            [project = project()](const Progress& progress) {
                const auto scenario = prepareScenario(project);
                const Analysis current = analyse(scenario, project.design());
                auto advisor = std::make_shared<Advisor>(scenario, project.design(), progress);
                return Found{advisor, advisor->advise({}, progress),
                             costText(current.workloadMs, current.storageBytes)};
            },
            [this](Found found) {
                current_ = std::move(found.current);
                options_ = {std::move(found.advice)};
                if (!options_.front().cancelled)
                    run([advisor = found.advisor](const Progress& progress) { return advisor->curve(progress); },
                        [this](std::vector<Advice> curve) { addCurve(std::move(curve)); });
            });
    }

    void addCurve(std::vector<Advice> curve) {
        const Advice picked = options_.front();
        std::erase_if(curve,
                      [&](const Advice& each) { return std::abs(each.storageBytes / picked.storageBytes - 1) < 0.03; });
        const auto place =
            curve.insert(std::ranges::lower_bound(curve, picked.storageBytes, {}, &Advice::storageBytes), picked);
        picked_ = static_cast<int>(place - curve.begin());
        options_ = std::move(curve);
    }

    /// Time spans orders of magnitude, so it is drawn by its logarithm.
    QVariantList plot() const {
        const auto [quickest, slowest] = std::ranges::minmax(options_, {}, &Advice::workloadMs);
        const double span = options_.back().storageBytes - options_.front().storageBytes;
        const double range = std::log(std::max(slowest.workloadMs / quickest.workloadMs, 1.5));
        QVariantList points;
        for (const Advice& option : options_) {
            points << QVariantMap{
                {"across", span > 0 ? (option.storageBytes - options_.front().storageBytes) / span : 0.5},
                {"up", std::log(option.workloadMs / quickest.workloadMs) / range},
                {"time", qt(durationText(option.workloadMs))},
                {"storage", qt(bytesText(option.storageBytes))},
                {"picked", points.size() == picked_}};
        }
        return points;
    }

    void offerToGoOn(DialogView& view, std::function<void()> search) {
        if (frame().worker().busy())
            return;
        view.form.note("The search ended before it had found anything.");
        view.action = "Search again";
        view.act = std::move(search);
    }

    void describeAdvice(DialogView& view) {
        if (options_.empty())
            return offerToGoOn(view, [this] { advise(); });
        const Advice& advice = options_.at(picked_);
        view.form.fact(qt(document().design().name), qt(current_));
        view.form.fact("Advised", qt(costText(advice.workloadMs, advice.storageBytes)));
        if (advice.cancelled)
            view.form.note("The search was stopped. This is the best design that it had found.", "warning");
        if (options_.size() > 1 && advice.workloadMs > 0)
            view.form.custom("CurveLine", "Cost against storage", plot(),
                             [this](const QVariant& index) { picked_ = index.toInt(); });
        for (const HTable& htable : advice.design.htables)
            view.entry(htable.pinned ? "pin" : "htable", "accent", qt(htable.name),
                       htable.pinned ? "You pinned it." : qt(htable.note));
        view.action = "Add this design";
        view.act = [this] {
            document().edit("add the advised design", [&](Project& project) {
                Design design = options_.at(picked_).design;
                design.name = freeName(design.name, [&](const std::string& name) {
                    return std::ranges::any_of(project.designs, [&](const auto& other) { return other->name == name; });
                });
                project.setDesign(std::move(design));
            });
            frame().finish();
        };
    }

    void suggest() {
        edits_.reset();
        run(
            [project = project()](const Progress& progress) {
                const Analysis current = analyse(prepareScenario(project), project.design());
                constexpr size_t shown = 5;
                return std::pair(costText(current.workloadMs, current.storageBytes),
                                 suggestEdits(current, {}, shown, progress));
            },
            [this](auto found) { std::tie(current_, edits_) = std::move(found); });
    }

    void describeEdits(DialogView& view) {
        if (!edits_)
            return offerToGoOn(view, [this] { suggest(); });
        view.form.fact(qt(document().design().name), qt(current_));
        if (edits_->empty())
            view.form.note("No single edit makes this design cheaper within three times the mirror design's storage.");
        for (const SuggestedEdit& edit : *edits_) {
            view.form.heading(qt(edit.title + ": " + costText(edit.workloadMs, edit.storageBytes)));
            view.form.note(qt(edit.reason));
            view.form.button("check", qt(edit.title), [this, edit] {
                document().editDesign("the advisor's edit: " + qt(edit.title),
                                      [&](Design& design, const Layout&) { design = edit.design; });
                options_.clear();
                picked_ = 0;
                suggest();
            });
        }
    }

    int shown_ = -1;
    std::string current_;         ///< What the current design costs.
    std::vector<Advice> options_; ///< By rising storage.
    int picked_ = 0;
    std::optional<std::vector<SuggestedEdit>> edits_;
};

} // namespace

std::unique_ptr<DialogPage> advisorPage(Session& session, DialogFrame& frame) {
    return std::make_unique<AdvisorPage>(session, frame);
}

} // namespace rowsmith::ui
