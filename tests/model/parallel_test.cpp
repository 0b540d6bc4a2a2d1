#include "model/parallel.h"

#include <QTest>

using namespace rowsmith;

class ParallelTest : public QObject {
    Q_OBJECT

private slots:
    void eachNumberHasOneTurn() {
        for (const size_t count : {0, 1, 1000}) {
            std::vector<int> turns(count);
            forEachInParallel(count, {}, "", [&](size_t i) { ++turns[i]; });
            QCOMPARE(turns, std::vector(count, 1));
        }
    }

    void aFailureOrAStopEndsTheWork() {
        constexpr size_t endless = SIZE_MAX / 2;
        const auto failOnce = [](size_t i) {
            if (i == 5)
                throw InputError("no");
        };
        QVERIFY_THROWS_EXCEPTION(InputError, forEachInParallel(endless, {}, "", failOnce));
        std::stop_source stop;
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, forEachInParallel(endless, {stop.get_token()}, "", [&](size_t) { stop.request_stop(); }));
    }
};

QTEST_GUILESS_MAIN(ParallelTest)
#include "parallel_test.moc"
