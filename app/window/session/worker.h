#pragma once

#include "model/progress.h"

#include <QObject>
#include <QQmlEngine>

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>
#include <utility>

namespace rowsmith::ui {

/// Does one piece of work at a time off the GUI thread. Starting another stops the last and drops its result.
class Worker : public QObject {
    Q_OBJECT
    QML_NAMED_ELEMENT(Worker)
    QML_UNCREATABLE("View-models own their workers")
    Q_PROPERTY(bool busy READ busy NOTIFY busyChanged)
    Q_PROPERTY(QString stage READ stage NOTIFY progressed)
    Q_PROPERTY(double fraction READ fraction NOTIFY progressed)

public:
    explicit Worker(QObject* parent = nullptr);
    /// Stops the work and waits for it.
    ~Worker() override;

    /// `work(const Progress&)` runs on another thread, so it must capture snapshots by value. `done(result)` then runs
    /// on the GUI thread. If `work` throws, cancelled() or failed() is emitted instead.
    template <typename Work, typename Done>
    void start(Work work, Done done) {
        launch([work = std::move(work), done = std::move(done)](const Progress& progress) -> Delivery {
            return [result = std::make_shared<decltype(work(progress))>(work(progress)), done] {
                done(std::move(*result));
            };
        });
    }

    /// Asks the work to stop. If it finishes all the same, its result is delivered.
    Q_INVOKABLE void cancel();
    /// Stops the work and drops its result.
    void abandon();

    bool busy() const { return busy_; }
    QString stage() const { return stage_; }
    /// Of the stage; negative until the work reports one.
    double fraction() const { return fraction_; }

    /// Whether no worker has anything left to deliver.
    static bool allIdle();

signals:
    void busyChanged();
    void progressed();
    void failed(const QString& message);
    void cancelled();
    void posted(QPrivateSignal);

private:
    using Delivery = std::function<void()>;

    void launch(std::function<Delivery(const Progress&)> work);
    Progress progressFor(int generation);
    void serve(const std::stop_token& closing);
    void post(int generation, Delivery delivery);
    void deliverOne();
    void setBusy(bool busy);

    std::stop_source stop_;
    int generation_ = 0;
    bool busy_ = false;
    QString stage_;
    double fraction_ = -1;

    // Not Qt's pool and queued calls, whose locks the thread sanitizer cannot see.
    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::function<void()> next_;
    std::deque<std::pair<int, Delivery>> deliveries_; ///< Each with its generation.
    std::jthread thread_;                             ///< Last, so that it ends first.
};

} // namespace rowsmith::ui
