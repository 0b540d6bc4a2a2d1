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
    pool_.setMaxThreadCount(1);
}

Worker::~Worker() {
    stop_.request_stop();
    pool_.waitForDone();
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
    pool_.start([this, generation, progress = progressFor(generation), work = std::move(work)] {
        Delivery outcome;
        try {
            progress.check();
            outcome = work(progress);
        } catch (const Cancelled&) {
            outcome = [] {};
        } catch (const std::exception& error) {
            outcome = [this, message = qt(error.what())] { emit failed(message); };
        }
        post(generation, [this, outcome = std::move(outcome)] {
            setBusy(false);
            outcome();
        });
    });
}

Progress Worker::progressFor(int generation) {
    const auto nextReport = std::make_shared<std::atomic<Clock::time_point>>();
    return {stop_.get_token(), [this, generation, nextReport](std::string_view stage, double fraction) {
                if (Clock::now() < nextReport->load())
                    return;
                nextReport->store(Clock::now() + reportInterval);
                post(generation, [this, name = qt(stage), fraction] {
                    stage_ = name;
                    fraction_ = fraction;
                    emit progressed();
                });
            }};
}

void Worker::post(int generation, Delivery delivery) {
    const auto deliverIfWanted = [this, generation, delivery = std::move(delivery)] {
        if (generation == generation_)
            delivery();
    };
    QMetaObject::invokeMethod(this, deliverIfWanted, Qt::QueuedConnection);
}

void Worker::setBusy(bool busy) {
    if (busy == busy_)
        return;
    busy_ = busy;
    busyWorkers += busy ? 1 : -1;
    emit busyChanged();
}

} // namespace rowsmith::ui
