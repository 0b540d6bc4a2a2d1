#include "app/cli/command_line.h"
#include "app/cli/stop_signals.h"
#include "model/names.h"
#include "model/temporary_folder.h"
#ifdef ROWSMITH_WINDOW
#include "app/window/window.h"
#endif

#include <QGuiApplication>

#include <algorithm>
#include <clocale>
#include <csignal>
#include <iostream>
#include <unistd.h>

namespace {

/// A PNG needs fonts, which only a GUI application has. It needs no display for them.
std::unique_ptr<QCoreApplication> makeApplication(const std::vector<std::string>& words, char** argv) {
    static int justTheName = 1;
    if (std::ranges::none_of(words,
                             [](const std::string& word) { return rowsmith::asciiLower(word).ends_with("png"); }))
        return std::make_unique<QCoreApplication>(justTheName, argv);
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    return std::make_unique<QGuiApplication>(justTheName, argv);
}

} // namespace

int main(int argc, char** argv) {
    const std::vector<std::string> words(argv + 1, argv + argc);
    // A limit on file sizes then gives an error, as a full disk does, and does not end the program.
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    rowsmith::removeAbandonedFolders(rowsmith::systemTemporaryFolder());
#ifdef ROWSMITH_WINDOW
    if (rowsmith::cli::asksForWindow(words))
        return rowsmith::runWindow(argc, argv);
#endif
    const std::stop_token stop = rowsmith::cli::stopOnSignals();
    const auto application = makeApplication(words, argv);
    // Qt has just adopted the user's locale, under which C libraries would read and write 1,5 for 1.5.
    std::setlocale(LC_NUMERIC, "C");
    const int status = rowsmith::cli::runCommandLine(words, {.in = std::cin,
                                                             .out = std::cout,
                                                             .err = std::cerr,
                                                             .showProgress = isatty(STDERR_FILENO) == 1,
                                                             .stop = stop,
                                                             .typed = isatty(STDIN_FILENO) == 1});
    rowsmith::cli::passOnSignal();
    return status;
}
