#include "engine/remote/indexing.h"
#include "engine/remote/on_cluster.h"
#include "model/file/project_file.h"
#include "model/import/text.h"
#include "model/sqlite.h"
#include "tests/export/workshop.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTest>
#include <fmt/core.h>

// Needs a real Solr and a real HBase, and is skipped without them: tests/solr/check starts both and runs this.

using namespace rowsmith;
using namespace rowsmith::testing;

namespace {

using Words = std::vector<std::string>;

const std::string script = R"(
CREATE TABLE town (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE shop (id INTEGER PRIMARY KEY, name TEXT, town INTEGER NOT NULL REFERENCES town (id), phone TEXT);
INSERT INTO town VALUES (1, 'Troy'), (2, 'Utica');
INSERT INTO shop VALUES (1, 'Good Food', 1, '1'), (2, 'Seafood "*:*"', 2, NULL), (3, '茶店', 1, '3'), (4, NULL, 2, NULL);
)";
const std::string queries = "-- name: food\nSELECT shop.id, town.name FROM shop JOIN town ON town.id = shop.town "
                            "WHERE shop.name LIKE '%food%';\n";

/// Shops with an index of their names, in tables and a core that are called after `name`.
struct Shops : Workshop {
    explicit Shops(const std::string& name, const std::string& towns = {})
        : file(project(
              script, queries,
              fmt::format(R"({{"name": "d", "htables": [{{"name": "{0}:shop", "root": "shop"}}{1},
                           "searchIndexes": [{{"name": "{0}", "table": "shop", "columns": ["name", "town"]}}]}})",
                          name,
                          towns.empty() ? fmt::format(R"(, {{"name": "{}:town", "root": "town"}}])", name) : towns))) {
        // So that plans search even four rows.
        Project changed = loadProject(file);
        changed.hardware.searchMs = changed.hardware.searchHitMs = 0;
        changed.hardware.rowScanMs = 1000;
        saveProject(changed, file);
    }

    std::string file;
};

QJsonObject jsonOf(Words words) {
    words.emplace_back("--json");
    return QJsonDocument::fromJson(QByteArray::fromStdString(Workshop::must(words))).object();
}

/// The action and the count of documents.
QString indexOf(const Words& words) {
    const QJsonValue index = jsonOf(words).value("searchIndexes")[0];
    return index["action"].toString() + ' ' + QString::number(index["documents"].toInt());
}

#define VERIFY_FAILS(answer, words)                                                                                    \
    do {                                                                                                               \
        const Workshop::Answer failed = answer;                                                                        \
        QVERIFY2(failed.status != 0 && (failed.out + failed.err).find(words) != std::string::npos,                     \
                 (failed.out + failed.err).c_str());                                                                   \
    } while (false)

} // namespace

class RealSolrTest : public QObject {
    Q_OBJECT

    QString folder_ = qEnvironmentVariable("ROWSMITH_TEST_SOLR_FOLDER");
    std::string solr_;
    std::string gateway_;

    int server(const QString& command, const QStringList& more = {}) {
        const int status =
            QProcess::execute(ROWSMITH_SOURCE_DIR "/tests/solr/server", QStringList{command, folder_} + more);
        solr_ = QString::fromStdString(readFileBytes(folder_.toStdString() + "/url")).trimmed().toStdString();
        return status;
    }

    Words run(const Shops& shops, const Words& more = {}) const {
        Words words{"run", shops.file, "--on", gateway_, "--search", solr_};
        words.insert(words.end(), more.begin(), more.end());
        return words;
    }

    qsizetype foodShops(const Shops& shops, const Words& more = {}) const {
        const QJsonValue query = jsonOf(run(shops, more)).value("queries")[0];
        return query["plan"][0]["step"] == "search" ? query["rows"].toArray().size() : -1;
    }

private slots:
    void initTestCase() {
        if (folder_.isEmpty())
            QSKIP("No real Solr was started.");
        solr_ = qEnvironmentVariable("ROWSMITH_TEST_SOLR").toStdString();
        const std::string port =
            readFileBytes(qEnvironmentVariable("ROWSMITH_TEST_HBASE").toStdString() + "/thrift.port");
        gateway_ = fmt::format("thrift://127.0.0.1:{}", std::stoi(port));
    }

    void deployFillsTheIndexAndWritesKeepItUp() {
        const Shops shops("live");
        VERIFY_FAILS(Workshop::run({"deploy", shops.file, "--to", gateway_}), "--search URL");
        Words deploy{"deploy", shops.file, "--to", gateway_, "--search", solr_};
        QCOMPARE(indexOf(deploy), "created 4");
        Workshop::must({"verify", shops.file, "--on", gateway_, "--search", solr_});
        QCOMPARE(foodShops(shops), 2);
        VERIFY_FAILS(Workshop::run({"run", shops.file, "--on", gateway_}), "--search URL");
        VERIFY_FAILS(Workshop::run({"verify", shops.file, "--on", gateway_}), "--search URL");

        for (const char* sql :
             {"INSERT INTO shop VALUES (5, 'Fast food', 1, NULL)", "UPDATE shop SET name = 'Pet Food' WHERE id = 4"})
            Workshop::must(run(shops, {"--writes", "--sql", sql}));
        QCOMPARE(foodShops(shops), 4);
        QCOMPARE(indexOf(deploy), "kept 5");

        // The source's rows are behind now, so they must not take the index's place unasked.
        VERIFY_FAILS(Workshop::run({"index", shops.file, "--search", solr_, "--check"}), "no document for 1 row");
        VERIFY_FAILS(Workshop::run({"index", shops.file, "--search", solr_}), "--replace NAME");
        Workshop::must({"verify", shops.file, "--search", solr_});
        QCOMPARE(QDir(folder_ + "/home").entryList({"sample_*"}), QStringList());
        QCOMPARE(foodShops(shops), 4);
        QCOMPARE(indexOf({"index", shops.file, "--search", solr_, "--from", gateway_, "--replace", "live"}),
                 "replaced 5");

        SolrSearch(parseSolrUrl(solr_)).unseal({"live"});
        VERIFY_FAILS(Workshop::run(run(shops)), "not fully built");
        QCOMPARE(indexOf(deploy), "finished 5");

        deploy.insert(deploy.end(), {"--replace", "live:shop"});
        VERIFY_FAILS(Workshop::run(deploy), "live has no document");
        deploy.insert(deploy.end(), {"--replace", "live"});
        QCOMPARE(indexOf(deploy), "replaced 4");
        QCOMPARE(foodShops(shops), 2);
    }

    void aJoinCrossesSolrHBaseAndSql() {
        const Shops shops("three", R"(], "relational": ["town"])");
        const std::string database = shops.path("source.sqlite");
        sqlite::Database(database, sqlite::Database::Mode::Write).execute(script);
        const Words deploy{"deploy", shops.file, "--to", gateway_, "--search", solr_, "--database", database};
        QCOMPARE(jsonOf(deploy).value("sourceRows").toInt(), 4);
        VERIFY_FAILS(Workshop::run(run(shops)), "--database URL");
        QCOMPARE(foodShops(shops, {"--database", database}), 2);
        Workshop::must({"verify", shops.file, "--on", gateway_, "--search", solr_, "--database", database});
        sqlite::Database(database, sqlite::Database::Mode::Write).execute("UPDATE town SET name = 'Rome'");
        VERIFY_FAILS(Workshop::run({"verify", shops.file, "--database", database}), "'Rome'");
    }

    void solrTakesTheExportedConfigSet() {
        const Shops shops("exported");
        Workshop::must({"export", shops.file, "--format", "solr", "-o", shops.path("solr")});
        QCOMPARE(server("solr", {"create", "-c", "exported", "-d", shops.path("solr/exported").c_str()}), 0);
        VERIFY_FAILS(Workshop::run({"index", shops.file, "--search", solr_, "--check"}), "not fully built");
        QCOMPARE(indexOf({"index", shops.file, "--search", solr_}), "finished 4");
        QCOMPARE(indexOf({"index", shops.file, "--search", solr_, "--check"}), "matches 4");
    }

    void aSolrElsewhereUsesItsDefaultConfigSet() {
        const Shops shops("far");
        const Project project = loadProject(shops.file);
        SolrAddress far = parseSolrUrl(solr_);
        far.loopback = false;
        fillIndexes(project, analyse(prepareScenario(project), project.designs[project.currentDesign]), {far}, {});
        const QDir home(folder_ + "/home");
        QVERIFY(!home.exists(home.entryList({"far.*"}).at(0) + "/conf"));
        QCOMPARE(indexOf({"deploy", shops.file, "--to", gateway_, "--search", solr_}), "kept 4");
        Workshop::must(run(shops, {"--writes", "--sql", "UPDATE shop SET name = 'Food' WHERE name LIKE '%茶%'"}));
        QCOMPARE(foodShops(shops), 3);
    }

    void anothersCoreIsNeverFilled() {
        const Shops shops("theirs");
        QCOMPARE(server("solr", {"create", "-c", "theirs"}), 0);
        VERIFY_FAILS(Workshop::run({"index", shops.file, "--search", solr_, "--replace", "theirs"}), "did not make");
        VERIFY_FAILS(Workshop::run({"deploy", shops.file, "--to", gateway_, "--search", solr_}), "did not make");
        QVERIFY(!Cluster(parseClusterUrl(gateway_)).describe("theirs:shop"));
        VERIFY_FAILS(Workshop::run({"index", shops.file, "--search", solr_ + "/theirs"}), "no core's name");
    }

    void aCrashOfSolrLosesNoRow() {
        const Shops shops("crash");
        Workshop::must({"deploy", shops.file, "--to", gateway_, "--search", solr_});
        const auto insert = [&](int id) {
            return run(shops, {"--writes", "--sql", fmt::format("INSERT INTO shop VALUES ({}, 'food', 1, NULL)", id)});
        };
        Workshop::must(insert(5));
        QCOMPARE(server("stop"), 0);
        VERIFY_FAILS(Workshop::run(run(shops)), "cannot be reached");
        VERIFY_FAILS(Workshop::run(insert(6)), "cannot be reached");
        QCOMPARE(server("start"), 0);
        QCOMPARE(foodShops(shops), 3);
        QCOMPARE(indexOf({"index", shops.file, "--search", solr_, "--from", gateway_, "--check"}), "matches 5");
    }
};

QTEST_GUILESS_MAIN(RealSolrTest)
#include "real_solr_test.moc"
