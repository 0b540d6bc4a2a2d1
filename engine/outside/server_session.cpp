#include "engine/outside/server_session.h"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <optional>

namespace rowsmith {

struct ServerSession::State {
    std::string url;
    std::mutex mutex;
    std::condition_variable_any changed;
    std::deque<Work> queue; ///< The first is under way.
    std::exception_ptr failure;
    std::string stopSql; ///< With which another session stops this one's statement.
    bool closing = false;
    bool closed = false;

    void serve() {
        try {
            const live::Connection connection(url);
            const bool mySql = connection.dialect() == Dialect::MySql;
            const std::string id = std::to_string(std::stoll(
                connection.rows(mySql ? "SELECT CONNECTION_ID()" : "SELECT pg_backend_pid()").at(0).at(0).value()));
            std::unique_lock lock(mutex);
            stopSql = mySql ? "KILL QUERY " + id : "SELECT pg_cancel_backend(" + id + ")";
            for (;;) {
                changed.wait(lock, [&] { return closing || !queue.empty(); });
                if (queue.empty() || failure)
                    break;
                const Work work = queue.front();
                lock.unlock();
                work(connection);
                lock.lock();
                queue.pop_front();
                changed.notify_all();
            }
        } catch (...) {
            const std::scoped_lock lock(mutex);
            if (!failure)
                failure = std::current_exception();
        }
        const std::scoped_lock lock(mutex);
        closed = true;
        changed.notify_all();
    }
};

ServerSession::ServerSession(std::string url) : state_(std::make_shared<State>()) {
    state_->url = std::move(url);
    thread_ = std::thread([state = state_] { state->serve(); });
}

ServerSession::~ServerSession() {
    std::unique_lock lock(state_->mutex);
    state_->closing = true;
    state_->changed.notify_all();
    // A server that has frozen must not hold up the user.
    if (state_->changed.wait_for(lock, std::chrono::seconds(2), [&] { return state_->closed; }))
        thread_.join();
    else
        thread_.detach();
}

void ServerSession::post(Work work) {
    const std::scoped_lock lock(state_->mutex);
    state_->queue.push_back(std::move(work));
    state_->changed.notify_all();
}

void ServerSession::run(Work work, const Progress& progress) {
    progress.check();
    post(std::move(work));
    std::unique_lock lock(state_->mutex);
    if (state_->changed.wait(lock, progress.stop, [&] { return state_->failure || state_->queue.empty(); })) {
        if (state_->failure)
            std::rethrow_exception(state_->failure);
        return;
    }
    state_->failure = std::make_exception_ptr(Cancelled());
    state_->closing = true;
    const std::string stopSql = state_->stopSql;
    lock.unlock();
    if (!stopSql.empty())
        ServerSession(state_->url).post([stopSql](const live::Connection& other) { other.rows(stopSql); });
    throw Cancelled();
}

bool ServerSession::broken() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->failure != nullptr;
}

} // namespace rowsmith
