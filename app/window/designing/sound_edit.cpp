#include "app/window/designing/sound_edit.h"

#include "model/error.h"

#include <algorithm>

namespace rowsmith::ui {

bool editSoundly(Document& document, const QString& label, const std::function<void(Design&, const Layout&)>& change) {
    return document.editDesign(label, [&](Design& design, const Layout& before) {
        change(design, before);
        const std::vector<DesignProblem> problems = resolveLayout(before.schema, design).problems;
        for (const DesignProblem& problem : problems) {
            if (problems.size() > before.problems.size() &&
                std::ranges::count(before.problems, problem.message, &DesignProblem::message) == 0)
                throw InputError(problem.message);
        }
    });
}

} // namespace rowsmith::ui
