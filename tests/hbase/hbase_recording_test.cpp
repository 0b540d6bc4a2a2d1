#include "tests/hbase/comparison.h"
#include "tests/hbase/scenarios.h"
#include "tests/lsm/support.h"

#include <QTest>

using namespace rowsmith::lsm;

class HBaseRecordingTest : public QObject {
    Q_OBJECT

private slots:
    void theEngineGivesHBasesRecordedAnswers() {
        const std::filesystem::path recording = ROWSMITH_SOURCE_DIR "/tests/hbase/recording";
        const ScratchFolder folder;
        Script script(folder.path(), recording);
        addScenarios(script, Size::Small, 0);
        script.prepare();

        const Comparison comparison(script, recording / "answers.txt");
        QVERIFY2(comparison.failures.empty(), comparison.failures.empty() ? "" : comparison.failures.front().c_str());
        QVERIFY2(comparison.differences.empty(),
                 comparison.differences.empty() ? "" : comparison.differences.front().c_str());
        QCOMPARE(comparison.groups.size(), 8U);
    }
};

QTEST_GUILESS_MAIN(HBaseRecordingTest)
#include "hbase_recording_test.moc"
