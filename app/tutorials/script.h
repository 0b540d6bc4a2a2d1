#pragma once

#include "app/tutorials/traits.h"
#include "app/tutorials/tutorial.h"
#include "model/progress.h"
#include "model/project.h"
#include "model/temporary_folder.h"

#include <filesystem>
#include <string>
#include <vector>

namespace rowsmith::tutorials {

/// A tutorial played through: its project as it stands before each step, and what each step makes true of it.
/// It never changes, so any thread may read it.
class Script {
public:
    /// Throws InputError, naming the step, if the tutorial does not fit its project.
    explicit Script(Tutorial tutorial, const Progress& progress = {});

    const Tutorial& tutorial() const { return tutorial_; }
    int stepCount() const { return static_cast<int>(tutorial_.steps.size()); }
    const Step& step(int index) const { return tutorial_.steps.at(index); }
    /// A copy of the tutorial's files, which goes with the script.
    std::filesystem::path folder() const { return folder_.path(); }

    /// `step` may be stepCount(), for the end.
    const Project& before(int step) const { return projects_.at(step); }
    /// The first project that has a workload, to explore without the steps.
    const Project& example() const;
    /// What the earlier steps have done to the store, as commands of its console.
    std::vector<std::string> commandsBefore(int step) const;

    /// What earlier steps have made true, and this one relies on, that does not hold. Anything further is let be.
    std::vector<std::string> lacking(const Traits& traits, int step) const;
    /// What the step's own change is to make true that does not hold yet.
    std::vector<std::string> owing(const Traits& traits, int step) const;
    /// The step that a user who has `reached` one is at: an earlier one if that was undone.
    int placeOf(const Traits& traits, int reached) const;

    /// The user's project with the step's edits of the design made.
    Project changed(Project project, int step) const;
    /// With the source, statements and designs that the step relies on. Other statements and designs stay.
    Project restored(Project project, int step) const;

private:
    Project played(const Project& project, int step, const Progress& progress) const;
    Project imported(const Progress& progress) const;
    void check(int step) const;

    Tutorial tutorial_;
    TemporaryFolder folder_;
    std::vector<Project> projects_;
    std::vector<Traits> traits_;
};

} // namespace rowsmith::tutorials
