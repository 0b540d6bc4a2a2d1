#include "tests/cli/shell.h"

#include <QJsonArray>
#include <QTest>

using namespace rowsmith;

class StoreCommandTest : public QObject {
    Q_OBJECT

private slots:
    void keepsItsTablesAndAnswersInJson() {
        const Shell shell;
        QCOMPARE(shell.run({"store", "s"}, "create 't', 'f'\nput 't', \"r\\xFF\", 'f:q', 'v', 7\n").out,
                 "Created table t\n");

        const QJsonArray commands =
            shell.run({"store", "s", "--json"}, "scan 't'\n\nget 't', 'x'").json()["commands"].toArray();
        QCOMPARE(commands.size(), 2);
        QCOMPARE(commands[0]["rows"][0]["row"], "r\\xFF");
        QCOMPARE(commands[0]["rows"][0]["cells"][0]["timestamp"], 7);
        QCOMPARE(commands[0]["cost"]["resultBytes"], 29);
        QCOMPARE(commands[1]["line"], 3);
        QCOMPARE(commands[1]["rows"], QJsonArray());
    }

    void aMistakeEndsAScript() {
        const Shell shell;
        const CommandResult outcome = shell.run({"store", "s"}, "list\nscan 't'\ncreate 't', 'f'");
        QCOMPARE(outcome.status, 2);
        QCOMPARE(outcome.err, "rowsmith: line 2: there is no table 't'\n");
        QCOMPARE(shell.run({"store", "s"}, "list").out, "0 table(s)\n");
    }
};

QTEST_GUILESS_MAIN(StoreCommandTest)
#include "store_command_test.moc"
