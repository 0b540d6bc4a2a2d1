#include "app/window/session/worker.h"

#include "app/window/session/qt_text.h"

#include <atomic>
#include <chrono>
#include <memory>

namespace rowsmith::ui {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto reportInterval = std::chrono::milliseconds(40);
int busyWorkers = 0;

} // namespace

Worker::Worker(QObject* parent) : QObject(parent) {
    connect(this, &Worker::posted, this, &Worker::deliverOne, Qt::QueuedConnection);
}

Worker::~Worker() {
    stop_.request_stop();
    busyWorkers -= busy_ ? 1 : 0;
}

void Worker::cancel() {
    stop_.request_stop();
}

void Worker::abandon() {
    stop_.request_stop();
    ++generation_;
    setBusy(false);
}

bool Worker::allIdle() {
    return busyWorkers == 0;
}

void Worker::launch(std::function<Delivery(const Progress&)> work) {
    stop_.request_stop();
    stop_ = {};
    const int generation = ++generation_;
    stage_.clear();
    fraction_ = -1;
    emit progressed();
    setBusy(true);
    const std::scoped_lock lock(mutex_);
    next_ = [this, generation, progress = progressFor(generation), work = std::move(work)] {
        Delivery outcome;
        try {
            progress.check();
            outcome = work(progress);
        } catch (const Cancelled&) {
            outcome = [this] { emit cancelled(); };
        } catch (const std::exception& error) {
            outcome = [this, message = std::string(error.what())] { emit failed(qt(message)); };
        }
        post(generation, [this, outcome = std::move(outcome)] {
            setBusy(false);
            outcome();
        });
    };
    if (!thread_.joinable())
        thread_ = std::jthread([this](const std::stop_token& closing) { serve(closing); });
    wake_.notify_one();
}

void Worker::serve(const std::stop_token& closing) {
    for (std::unique_lock lock(mutex_); wake_.wait(lock, closing, [this] { return next_ != nullptr; }); lock.lock()) {
        const std::function<void()> job = std::exchange(next_, {});
        lock.unlock();
        job();
    }
}

Progress Worker::progressFor(int generation) {
    const auto nextReport = std::make_shared<std::atomic<Clock::time_point>>();
    return {stop_.get_token(), [this, generation, nextReport](std::string_view stage, double fraction) {
                if (Clock::now() < nextReport->load())
                    return;
                nextReport->store(Clock::now() + reportInterval);
                post(generation, [this, name = std::string(stage), fraction] {
                    stage_ = qt(name);
                    fraction_ = fraction;
                    emit progressed();
                });
            }};
}

void Worker::post(int generation, Delivery delivery) {
    const std::scoped_lock lock(mutex_);
    deliveries_.emplace_back(generation, std::move(delivery));
    emit posted(QPrivateSignal());
}

void Worker::deliverOne() {
    std::unique_lock lock(mutex_);
    const auto [generation, delivery] = std::move(deliveries_.front());
    deliveries_.pop_front();
    lock.unlock();
    if (generation == generation_)
        delivery();
}

void Worker::setBusy(bool busy) {
    if (busy == busy_)
        return;
    busy_ = busy;
    busyWorkers += busy ? 1 : -1;
    emit busyChanged();
}

} // namespace rowsmith::ui
