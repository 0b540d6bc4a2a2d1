#include "app/cli/stop_signals.h"

#include <poll.h>
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <thread>

namespace rowsmith::cli {
namespace {

constexpr auto grace = std::chrono::seconds(10);
/// Does nothing but end a wait for input.
constexpr int wakeSignal = SIGURG;

std::atomic<int> received = 0;
std::atomic<pthread_t> watcher;

void handle(int number, void (*handler)(int)) {
    struct sigaction action = {};
    action.sa_handler = handler;
    sigaction(number, &action, nullptr);
}

bool isIgnored(int number) {
    struct sigaction action = {};
    sigaction(number, nullptr, &action);
    return action.sa_handler == SIG_IGN;
}

void endBy(int number) {
    handle(number, SIG_DFL);
    sigset_t one;
    sigemptyset(&one);
    sigaddset(&one, number);
    pthread_sigmask(SIG_UNBLOCK, &one, nullptr);
    static_cast<void>(raise(number));
}

/// SIGPIPE goes to the thread that wrote, and may as well be about a server's socket.
void onBrokenPipe(int /*number*/) {
    pollfd output{.fd = STDOUT_FILENO};
    if (poll(&output, 1, 0) != 1)
        return;
    // Nobody wants to hear that `head` has read enough.
    dup2(STDOUT_FILENO, STDERR_FILENO);
    int none = 0;
    if (received.compare_exchange_strong(none, SIGPIPE))
        pthread_kill(watcher, SIGPIPE);
}

void watch(sigset_t signals, const std::stop_source& source, pthread_t mainThread) {
    sigaddset(&signals, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    int first = 0;
    sigwait(&signals, &first);
    received = first;
    source.request_stop();

    const auto deadline = std::chrono::steady_clock::now() + grace;
    for (bool patient = first == SIGINT; patient || std::chrono::steady_clock::now() < deadline;) {
        pthread_kill(mainThread, wakeSignal);
        const timespec pause{.tv_nsec = 200'000'000};
        const int next = sigtimedwait(&signals, nullptr, &pause);
        if (next == SIGINT)
            endBy(SIGINT);
        if (next > 0) {
            received = next;
            patient = false;
        }
    }
    endBy(received);
}

} // namespace

std::stop_token stopOnSignals() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    if (!isIgnored(SIGHUP)) // As under nohup.
        sigaddset(&signals, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    handle(wakeSignal, [](int) {});

    const std::stop_source source;
    std::thread thread(watch, signals, source, pthread_self());
    watcher = thread.native_handle();
    thread.detach();
    handle(SIGPIPE, onBrokenPipe);
    return source.get_token();
}

void passOnSignal() {
    if (const int number = received; number != 0 && number != SIGINT)
        endBy(number);
}

} // namespace rowsmith::cli
