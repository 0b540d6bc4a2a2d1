#pragma once

#include "app/tutorials/tutorial.h"
#include "engine/sample/sample.h"
#include "model/progress.h"
#include "model/project.h"

#include <map>
#include <memory>
#include <string>
#include <vector>

// The live numbers in a tutorial's words.

namespace rowsmith::tutorials {

/// "measured by_city rpcs, before: round trip" is {"measured", "by_city", "rpcs", true, "", "round trip"}.
struct Figure {
    std::string kind;
    std::string name; ///< Of a statement, an HTable or a table; or the words before a number in the console.
    std::string measure;
    bool before = false;
    std::string design;
    std::string noun;
};

/// Throws InputError, saying what may stand there.
Figure parseFigure(const std::string& text);

/// "10 * a < b" or "a = b", where each side is a figure or a number.
struct Claim {
    double factor = 1;
    std::string left;
    bool equal = false;
    std::string right;
};

Claim parseClaim(const std::string& text);

/// Throws InputError if the figure names what the project lacks.
void checkFigure(const Figure& figure, const Project& project);

struct Moment {
    Project project;
    std::string console; ///< What the console's last command printed.
};

/// What a step's words say.
struct Readings {
    std::map<std::string, std::string> text;   ///< By figure: those of its text, as things stood before the step.
    std::map<std::string, std::string> result; ///< And those of its result.
    std::vector<std::string> doubts;           ///< Claims that do not hold, and figures that could not be had.
};

/// Works figures out, and keeps the sample and the runs for the next ones. For one thread at a time.
class Figures {
public:
    /// Parameters that are not `given` are drawn as on the Queries page.
    explicit Figures(std::map<std::string, std::string> given = {});
    ~Figures();

    /// With no `after`, only the figures of the step's text.
    Readings read(const Step& step, const Moment& before, const Moment* after, const SampleOptions& options,
                  const Progress& progress = {});

private:
    class Bench;
    std::unique_ptr<Bench> bench_;
};

} // namespace rowsmith::tutorials
