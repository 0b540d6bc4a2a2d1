#pragma once

#include "model/import/live/connection.h"
#include "model/progress.h"

#include <functional>
#include <memory>
#include <string>
#include <thread>

namespace rowsmith {

/// A live::Connection on a thread of its own. Qt's drivers block and are tied to a thread; so any thread can use this,
/// one at a time, and can stop waiting.
class ServerSession {
public:
    /// It may outlive the call, so it must own all that it touches.
    using Work = std::function<void(const live::Connection&)>;

    /// It connects in the background: the first work fails if that does.
    explicit ServerSession(std::string url);
    ~ServerSession();
    ServerSession(const ServerSession&) = delete;
    ServerSession& operator=(const ServerSession&) = delete;

    /// Waits for the work, and throws what it throws. On Cancelled the server is told to stop too. After any failure
    /// the session is broken, and all further work fails.
    void run(Work work, const Progress& progress);
    /// Does not wait.
    void post(Work work);
    bool broken() const;

private:
    struct State;

    std::shared_ptr<State> state_;
    std::thread thread_;
};

} // namespace rowsmith
