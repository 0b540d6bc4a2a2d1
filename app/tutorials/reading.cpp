#include "app/tutorials/reading.h"

#include "engine/console/console.h"
#include "engine/load/sample_store.h"
#include "model/error.h"

#include <fmt/core.h>

#include <memory>
#include <sstream>

namespace rowsmith::tutorials {

void readThrough(const Script& script, const SampleOptions& options, const std::map<std::string, std::string>& given,
                 const std::function<void(int step, const Readings&)>& take, const Progress& progress) {
    Figures figures(given);
    std::unique_ptr<SampleStore> store;
    const auto enter = [&](const Project& project, const std::string& command) {
        if (project.designs.empty())
            throw InputError("no project is open yet.");
        if (!store)
            store = std::make_unique<SampleStore>(makeSample(project, options, progress), project.hardware.servers);
        store->loadAll(analyse(prepareScenario(project), project.designs[project.currentDesign]), progress);
        std::istringstream in(command);
        std::ostringstream out;
        console::TextOutput output(out);
        console::runConsole(store->store(), in, output);
        return out.str();
    };
    Moment before{script.before(0)};
    for (int step = 0; step < script.stepCount(); ++step) {
        Moment after{script.before(step + 1), before.console};
        try {
            for (const Move& move : script.step(step).moves) {
                if (!move.command.empty())
                    after.console = enter(before.project, move.command);
            }
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}, at steps[{}]", script.tutorial().file, step), error.what());
        }
        take(step, figures.read(script.step(step), before, &after, options, progress));
        before = std::move(after);
    }
}

} // namespace rowsmith::tutorials
