#include "app/cli/command.h"

namespace rowsmith::cli {

Command importCommand();
Command adviseCommand();
Command compareCommand();
Command pricesCommand();
Command heatCommand();
Command designCommand();
Command infoCommand();
Command workloadCommand();
Command editCommand();
Command suggestKeysCommand();
Command reimportCommand();
Command checkCommand();
Command fixCommand();
Command patternsCommand();
Command reportCommand();
Command rulesCommand();
Command exportCommand();
Command deployCommand();
Command indexCommand();
Command calibrateCommand();
Command runCommand();
Command codeCommand();
Command storeCommand();
Command tutorialCommand();
Command verifyCommand();

namespace {

Command changingProject(Command command) {
    command.changesProject = true;
    return command;
}

} // namespace

const std::vector<Command>& commands() {
    // clang-format off: one a line
    static const std::vector<Command> all{
        importCommand(),
        infoCommand(),
        changingProject(workloadCommand()),
        changingProject(editCommand()),
        changingProject(suggestKeysCommand()),
        changingProject(reimportCommand()),
        checkCommand(),
        changingProject(fixCommand()),
        exportCommand(),
        deployCommand(),
        indexCommand(),
        changingProject(calibrateCommand()),
        changingProject(patternsCommand()),
        reportCommand(),
        rulesCommand(),
        changingProject(designCommand()),
        changingProject(adviseCommand()),
        runCommand(),
        codeCommand(),
        verifyCommand(),
        compareCommand(),
        changingProject(pricesCommand()),
        heatCommand(),
        storeCommand(),
        tutorialCommand(),
    };
    // clang-format on
    return all;
}

Argument projectArgument() {
    return {"PROJECT", "A project file, as the import command makes one."};
}

Option designOption() {
    return {"design", "NAME", "The design to use. The default is the one made or chosen last."};
}

} // namespace rowsmith::cli
