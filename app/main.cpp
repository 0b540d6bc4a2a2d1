#include "app/cli/command_line.h"
#include "model/names.h"
#ifdef ROWSMITH_WINDOW
#include "app/window/window.h"
#endif

#include <QGuiApplication>

#include <algorithm>
#include <clocale>
#include <csignal>
#include <iostream>
#include <semaphore.h>
#include <thread>
#include <unistd.h>

namespace {

/// The first Ctrl-C asks the job to stop, so that it leaves nothing half-written. The second ends the program.
std::stop_token stopOnInterrupt() {
    // A signal handler may post to a semaphore but not request a stop, so a thread passes it on.
    static sem_t interrupted;
    sem_init(&interrupted, 0, 0);
    std::stop_source source;
    std::thread([source]() mutable {
        while (sem_wait(&interrupted) != 0) {
        }
        source.request_stop();
    }).detach();

    struct sigaction action = {};
    action.sa_handler = [](int) { sem_post(&interrupted); };
    action.sa_flags = SA_RESETHAND;
    sigaction(SIGINT, &action, nullptr);
    return source.get_token();
}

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
#ifdef ROWSMITH_WINDOW
    if (rowsmith::cli::asksForWindow(words))
        return rowsmith::runWindow(argc, argv);
#endif
    const auto application = makeApplication(words, argv);
    // Qt has just adopted the user's locale, under which C libraries would read and write 1,5 for 1.5.
    std::setlocale(LC_NUMERIC, "C");
    return rowsmith::cli::runCommandLine(words, {.in = std::cin,
                                                 .out = std::cout,
                                                 .err = std::cerr,
                                                 .showProgress = isatty(STDERR_FILENO) == 1,
                                                 .stop = stopOnInterrupt(),
                                                 .typed = isatty(STDIN_FILENO) == 1});
}
