#include "app/cli/command_line.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>
#include <QTest>

#include <algorithm>
#include <fstream>
#include <sstream>

namespace {

struct Answer {
    int status = 0;
    QString text;

    QJsonObject json() const { return QJsonDocument::fromJson(text.toUtf8()).object(); }
};

/// A project in a folder of its own, with rows.
class Desk {
public:
    Desk(const std::string& source, const std::string& queries) {
        run({"import", write("source.sql", source), "--queries", write("queries.sql", queries), "-o",
             path("p.rowsmith")});
    }

    /// The project goes in after the command's name.
    Answer operator()(std::vector<std::string> words) {
        words.insert(words.begin() + 1, path("p.rowsmith"));
        return run(words);
    }

    /// The HTables of a design file, with ' for ".
    void design(std::string htables) {
        std::ranges::replace(htables, '\'', '"');
        (*this)({"design", "--name", "mine", "--from", write("design.json", "{\"htables\": [" + htables + "]}")});
    }

    QJsonObject finding(const QString& id) {
        for (const auto each : (*this)({"check", "--json"}).json()["findings"].toArray()) {
            if (each.toObject()["id"] == id)
                return each.toObject();
        }
        return {};
    }

    QString rows(const std::string& query) {
        const QJsonObject result =
            (*this)({"run", "--query", query, "--json"}).json()["queries"].toArray().first().toObject();
        return QJsonDocument(result["rows"].toArray()).toJson(QJsonDocument::Compact);
    }

private:
    static Answer run(const std::vector<std::string>& words) {
        std::istringstream in;
        std::ostringstream out;
        std::ostringstream err;
        const int status = rowsmith::cli::runCommandLine(words, {in, out, err});
        return {status, QString::fromStdString(status == 2 ? err.str() : out.str())};
    }

    std::string path(const char* name) const { return folder_.filePath(name).toStdString(); }

    std::string write(const char* name, const std::string& text) const {
        std::ofstream(path(name)) << text;
        return path(name);
    }

    QTemporaryDir folder_;
};

Desk lockers() {
    return {"CREATE TABLE hall (code VARCHAR(9) PRIMARY KEY, floors INT NOT NULL);"
            "CREATE TABLE locker (hall VARCHAR(9) NOT NULL REFERENCES hall (code), label VARCHAR(9) NOT NULL, owner "
            "VARCHAR(9), PRIMARY KEY (hall, label));"
            "INSERT INTO hall VALUES ('gym', 1), ('gym2', 2), ('gym.a', 1);"
            "INSERT INTO locker VALUES ('gym', 'a.1', 'ann'), ('gym.a', '1', NULL), ('gym', 'b', ''), ('gym2', 'c', "
            "'bo'), ('gym', 'd', NULL);",
            "-- name: in_hall\nSELECT label FROM locker WHERE hall = 'gym' ORDER BY label;\n"
            "-- name: halls\nSELECT code FROM hall WHERE code LIKE 'gym%' ORDER BY code;\n"
            "-- name: not_anns\nSELECT label FROM locker WHERE hall = 'gym' AND owner <> 'ann';\n"
            "-- name: by_owner\nSELECT label FROM locker WHERE owner = 'bo';\n"
            "-- name: rent\nINSERT INTO locker VALUES (:hall, :label, :owner);\n"};
}

} // namespace

class CheckCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void theDefaultsNeitherBleedNorLetNullThrough() {
        Desk desk = lockers();
        QCOMPARE(desk.rows("in_hall"), "[[\"a.1\"],[\"b\"],[\"d\"]]");
        QCOMPARE(desk.rows("halls"), "[[\"gym\"],[\"gym.a\"],[\"gym2\"]]");
        QCOMPARE(desk.rows("not_anns"), "[[\"b\"]]");
    }

    void anErrorFailsTheCheckUntilItIsFixed() {
        Desk desk = lockers();
        desk.design(
            "{'name': 'hall', 'root': 'hall'}, {'name': 'locker', 'root': 'locker', 'key': {'separator': '.'}}");
        QCOMPARE(desk({"check"}).status, 1);
        const QJsonObject finding = desk.finding("key-ambiguous:locker:separator");
        QCOMPARE(finding["severity"].toString(), "error");
        QCOMPARE(finding["fixes"].toArray().size(), 1);
        const Answer verified = desk({"verify"});
        QVERIFY2(verified.text.contains("are both gym.a.1"), qPrintable(verified.text));
        QVERIFY2(verified.text.contains("in the key values of 2 rows"), qPrintable(verified.text));

        QCOMPARE(desk({"fix", "key-ambiguous", "--accept", "no time"}).status, 2);
        QCOMPARE(desk({"fix", "key-ambiguous", "--choice", "2"}).status, 2);
        QCOMPARE(desk({"fix", "key-ambiguous", "--dry-run"}).status, 0);
        QCOMPARE(desk({"check"}).status, 1);
        QCOMPARE(desk({"fix", "key-ambiguous:locker:separator", "--choice", "1"}).status, 0);
        QCOMPARE(desk({"check"}).status, 0);
        QCOMPARE(desk({"verify"}).status, 0);
    }

    void aWarningCanBeAcceptedAndWithdrawn() {
        Desk desk = lockers();
        QCOMPARE(desk.finding("full-scan:by_owner")["severity"].toString(), "warning");
        QCOMPARE(desk({"fix", "full-scan:by_owner", "--accept", "Asked once a term"}).status, 0);
        QCOMPARE(desk.finding("full-scan:by_owner")["reason"].toString(), "Asked once a term");
        QCOMPARE(desk({"check", "--json"}).json()["warnings"].toInt(), 0);
        QCOMPARE(desk({"fix", "full-scan:by_owner", "--withdraw"}).status, 0);
        QCOMPARE(desk({"check", "--json"}).json()["warnings"].toInt(), 1);
        QVERIFY(desk({"fix", "full-scan:by_onwer"}).text.contains("Did you mean full-scan:by_owner?"));
    }

    void aReasonForLeavingATableBehindReachesTheReport() {
        Desk desk("CREATE TABLE kept (id INT PRIMARY KEY); CREATE TABLE fax (id INT PRIMARY KEY);",
                  "SELECT id FROM kept;");
        desk.design("{'name': 'kept', 'root': 'kept'}");
        QCOMPARE(desk({"fix", "unmapped:fax", "--choice", "2", "--reason", "Nobody sends them"}).status, 0);
        QVERIFY(desk({"report", "--table", "fax"}).text.contains("Left behind. Nobody sends them"));
        QCOMPARE(desk({"report", "--json"}).json()["summary"].toObject()["tables"].toString(), "1 kept, 1 left behind");
    }

    void aPatternIsAppliedByName() {
        Desk desk = lockers();
        QCOMPARE(desk({"patterns", "hall", "locker", "--apply", "tall"}).status, 0);
        QVERIFY(desk({"patterns", "locker", "hall"}).text.contains("tall: Tall, current"));
        QCOMPARE(desk({"verify"}).status, 0);
        QCOMPARE(desk({"patterns", "hall", "locker", "--alone", "yes", "--together", "yes", "--json"})
                     .json()["suggested"]
                     .toString(),
                 "copy");
        QCOMPARE(desk({"patterns", "hall", "hall"}).status, 2);
    }
};

QTEST_GUILESS_MAIN(CheckCommandsTest)
#include "check_commands_test.moc"
