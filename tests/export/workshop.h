#pragma once

#include "engine/move/source_rows.h"
#include "model/project.h"
#include "tests/support/random_database.h"

#include <QTemporaryDir>

#include <filesystem>
#include <string>
#include <vector>

namespace rowsmith::testing {

/// A folder in which to run the program's commands as a user does.
class Workshop {
public:
    struct Answer {
        int status = 0;
        std::string out;
        std::string err;
    };

    std::string path(const std::string& name) const;
    std::string write(const std::string& name, const std::string& text) const;
    std::string read(const std::string& name) const;
    std::vector<std::string> names() const;

    static Answer run(const std::vector<std::string>& words);
    /// Throws, with the command's message, unless it ends with status 0.
    static std::string must(const std::vector<std::string>& words);

    /// Imports the script, with its rows, and adds the design if one is given. Returns the project file.
    std::string project(const std::string& script, const std::string& queries = {},
                        const std::string& design = {}) const;

    /// A random database and workload under a random design without errors, its HTables in the namespace `space`.
    Project randomProject(uint64_t seed, const std::string& space) const;

private:
    QTemporaryDir folder_;
};

/// All the rows of a random project, which declares more.
inline const RowChoice randomRows{.sample = SampleOptions{}};

/// Two tables whose names and values are as awkward as SQL allows, statements on them, and a design for them in the
/// namespace `space` that uses every family setting and gives split points of every kind of byte.
extern const std::string awkwardScript;
extern const std::string awkwardQueries;
std::string awkwardDesign(const std::string& space);

} // namespace rowsmith::testing
