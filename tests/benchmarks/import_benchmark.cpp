// Times the import of the files that are given. docs/performance.md has the figures, and dbml_peer.js times the peer.

#include "model/diagram/arrange.h"
#include "model/file/project_file.h"
#include "model/import/import.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <span>

using namespace rowsmith;

namespace {

/// "first / best" of five runs, in milliseconds.
template <typename Work>
std::string timed(const Work& work) {
    std::vector<double> times;
    for (int run = 0; run < 5; ++run) {
        const auto start = std::chrono::steady_clock::now();
        work();
        times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    return fmt::format("{:.0f} / {:.0f}", times.front(), std::ranges::min(times));
}

} // namespace

int main(int argc, char** argv) {
    for (const char* file : std::span(argv + 1, argc - 1)) {
        Imported imported;
        const std::string parse = timed([&] { imported = importFile(file, {}); });
        Project project{.schema = imported.schema, .designs = {Design()}};
        const std::string layout =
            timed([&] { project.positions = adoptPositions(imported.schema, imported.positions); });
        std::string text;
        const std::string save = timed([&] { text = projectText(project); });
        const std::string load = timed([&] { parseProject(text, file); });
        fmt::print("{}: {} tables; ms, first / best: parse {}, layout {}, write project {}, read project {}\n", file,
                   imported.schema.tables.size(), parse, layout, save, load);
    }
}
