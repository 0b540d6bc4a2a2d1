// The engine's side of tests/hbase/compare.

#include "tests/hbase/comparison.h"
#include "tests/hbase/scenarios.h"

#include <QtGlobal>
#include <fmt/core.h>

#include <filesystem>
#include <string_view>
#include <vector>

using namespace rowsmith::lsm;

int main(int argc, char** argv) {
    const std::vector<std::string_view> arguments(argv + 1, argv + argc);
    if (arguments.size() != 3) {
        fmt::print(stderr, "usage: hbase_compare prepare|check small|full FOLDER\n");
        return 2;
    }
    const std::filesystem::path folder = arguments[2];
    const bool full = arguments[1] == "full";
    Script script(folder, folder / "from-hbase");
    addScenarios(script, full ? Size::Full : Size::Small, full ? qEnvironmentVariableIntValue("ROWSMITH_SEED") : 0);
    if (arguments[0] == "prepare") {
        script.prepare();
        return 0;
    }

    const Comparison comparison(script, folder / "from-hbase/answers.txt");
    for (const std::string& difference : comparison.differences)
        fmt::print("within bounds: {}\n", difference);
    for (const std::string& failure : comparison.failures)
        fmt::print("FAILED: {}\n", failure);
    fmt::print("{}", comparison.table());
    return comparison.failures.empty() ? 0 : 1;
}
