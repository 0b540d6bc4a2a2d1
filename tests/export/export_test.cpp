#include "app/export/export.h"
#include "engine/move/production_tables.h"
#include "engine/move/quick_lookups.h"
#include "engine/move/sqlite_rows.h"
#include "engine/verify/verify.h"
#include "model/file/project_file.h"
#include "model/layout/java_bytes.h"
#include "model/sqlite.h"
#include "tests/export/schema_check.h"
#include "tests/export/workshop.h"

#include <QGuiApplication>
#include <QImage>
#include <QProcess>
#include <QTest>
#include <QXmlStreamReader>
#include <fmt/core.h>

using namespace rowsmith;
using namespace rowsmith::testing;

namespace {

const std::string shopTables = R"(
CREATE TABLE shops (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE sales (id INTEGER PRIMARY KEY, shop INTEGER NOT NULL REFERENCES shops(id), amount DECIMAL(6,2));
)";
const std::string shopRows =
    "INSERT INTO shops VALUES (1, 'a'), (2, 'b');\nINSERT INTO sales VALUES (1, 1, 2.5), (2, 1, NULL), (3, 2, -1);";
const std::string nestedSales = R"({"name": "n", "htables": [{"name": "shops", "root": "shops", "families": [
    {"name": "d", "members": [{"table": "shops"}, {"table": "sales", "as": "nested"}]}]}]})";

std::string sqliteFile(const Workshop& shop, const std::string& name, const std::string& script) {
    sqlite::Database(shop.path(name), sqlite::Database::Mode::Write).execute(script);
    return shop.path(name);
}

/// The engine, with an hfiles export loaded into it.
struct Loaded {
    Loaded(const Project& project, const std::string& folder) : job(project) {
        for (const lsm::TableDescriptor& table : productionTables(project, job.analysis, {})) {
            const TableName name = splitTableName(table.name);
            const auto created = store.createTable(table);
            if (const std::string files = fmt::format("{}/data/{}/{}", folder, name.space, name.table);
                std::filesystem::exists(files))
                created->importHFiles(files);
        }
    }

    /// From the project's own rows.
    std::string differences() {
        EngineBackend backend(store);
        std::string text;
        for (const Difference& each :
             verifyStored(job.analysis, *makeSample(job.project, {}), backend, {2}).differences)
            text += each.subject + ": " + each.message + '\n';
        return text;
    }

    ExportJob job;
    QTemporaryDir scratch;
    lsm::Store store{scratch.path().toStdString(), {.durability = lsm::Durability::Scratch}};
};

bool has(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

private slots:
    void jsonKeepsToItsSchemaAndImportsAgain() {
        const Workshop shop;
        std::vector<Project> projects{
            loadProject(shop.project(awkwardScript, awkwardQueries + "SELECT nothing;", awkwardDesign("s")))};
        for (uint64_t seed = 1; seed <= 4; ++seed)
            projects.push_back(shop.randomProject(seed, "s"));
        for (Project& project : projects) {
            writeExport(exportFormat("json"), ExportJob(project), shop.path("e.json"));
            QCOMPARE(exportSchemaFaults(shop.read("e.json")), "");
            Workshop::must({"import", shop.path("e.json"), "--force", "-o", shop.path("again.rowsmith")});
            project.rowFile.clear();
            QVERIFY(loadProject(shop.path("again.rowsmith")) == project);
        }
        QVERIFY(!exportSchemaFaults(R"({"rowsmith": 1, "hbase": {"version": 1}})").empty());
    }

    void everyFormatWritesAndPreviews() {
        const Workshop shop;
        const std::string project = shop.project(awkwardScript, awkwardQueries, awkwardDesign("s"));
        for (const ExportFormat& format : exportFormats()) {
            const std::string path = shop.path(format.name == "java" ? "Shop.java" : "out-" + format.name);
            Workshop::must({"export", project, "--format", format.name, "-o", path});
            QVERIFY(!std::filesystem::is_empty(path));
            QVERIFY(!Workshop::must({"export", project, "--format", format.name, "--preview"}).empty());
        }
        for (const std::string format : {"svg", "source-svg"}) {
            QXmlStreamReader reader(QByteArray::fromStdString(shop.read("out-" + format)));
            QStringList texts;
            while (!reader.atEnd())
                texts << (reader.readNext() == QXmlStreamReader::Characters ? reader.text().toString() : QString());
            QVERIFY2(!reader.hasError(), qPrintable(reader.errorString()));
            QVERIFY(texts.contains("line </svg> #{1}"));
        }
        const QImage picture(QString::fromStdString(shop.path("out-png")), "PNG");
        QVERIFY(picture.width() > 1000 && !picture.allGray());
        const std::string report = shop.read("out-report");
        QVERIFY(!has(report, "<script") && !has(report, "<design>") && has(report, "one &lt;order&gt;"));
        QVERIFY(has(shop.read("out-shell"), R"('\x22\x23{1}')") && has(shop.read("out-shell"), R"('\x5Cx41')"));
    }

    void hfilesHoldTheSourceUnderAnyDesign() {
        const Workshop shop;
        for (uint64_t seed = 1; seed <= 12; ++seed) {
            const Project project = shop.randomProject(seed, "s");
            const std::string folder = shop.path(std::to_string(seed));
            writeExport(exportFormat("hfiles"), ExportJob(project, {randomRows}), folder);
            QCOMPARE(Loaded(project, folder).differences(), "");
        }
    }

    void everyKindOfDataGivesTheSameRows() {
        const Workshop shop;
        const std::string project = shop.project(shopTables + shopRows, "", nestedSales);
        shop.write("csv/shops.csv", "\xef\xbb\xbfName;ID\r\na;1\r\nb;2\r\n");
        shop.write("csv/sales.csv", "id,shop,amount\n1,1,2.50\n2,1,\n3,2,-1\n");
        for (const std::string& data :
             {sqliteFile(shop, "d.sqlite", shopTables + shopRows), shop.write("d.sql", shopRows), shop.path("csv")}) {
            Workshop::must({"export", project, "--format", "hfiles", "--data", data, "-o", data + "-out/"});
            QCOMPARE(Loaded(loadProject(project), data + "-out").differences(), "");
        }
    }

    void lookupsAreTheSameInMemoryAndOnDisk() {
        const Workshop shop;
        const Project project = loadProject(shop.project(shopTables + shopRows));
        const auto file = std::make_shared<SqliteRows>(sqliteFile(shop, "d.sqlite", shopTables + shopRows),
                                                       *project.schema, shop.path(""), Progress());
        for (const size_t budget : {0, 1 << 20}) {
            Row ids;
            QuickLookups(file, project.schema, budget).forEachMatch(1, {1}, Row{int64_t{1}}, [&](const Row& row) {
                ids.push_back(row[0]);
            });
            QVERIFY(ids == Row({int64_t{1}, int64_t{2}}));
        }
    }

    void dataThatWouldBeLostIsRefused_data() {
        QTest::addColumn<QString>("row");
        QTest::addColumn<QString>("cause");
        QTest::newRow("orphan") << "(4, 9, 1)" << "it would hold 3 rows of sales, but the source has 4";
        QTest::newRow("misfit") << "(4, 1, 'much')" << "does not fit decimal(6,2)";
        QTest::newRow("null") << "(4, NULL, 1)" << "is NOT NULL";
        QTest::newRow("repeat") << "(3, 2, 7)" << "key";
    }

    void dataThatWouldBeLostIsRefused() {
        QFETCH(QString, row);
        QFETCH(QString, cause);
        const Workshop shop;
        const std::string project = shop.project(shopTables + shopRows, "", nestedSales);
        const std::string rows = shopRows + "INSERT INTO sales VALUES " + row.toStdString() + ';';
        for (const std::string& data :
             {sqliteFile(shop, "d.sqlite",
                         "CREATE TABLE shops (id, name); CREATE TABLE sales (id, shop, amount);" + rows),
              shop.write("d.sql", rows)}) {
            const auto before = shop.names();
            const auto answer =
                Workshop::run({"export", project, "--format", "hfiles", "--data", data, "-o", shop.path("out")});
            QVERIFY2(answer.status == 2 && has(answer.err, cause.toStdString()), answer.err.c_str());
            QCOMPARE(shop.names(), before);
        }
    }

    void generatedRowsMustBeAskedFor() {
        const Workshop shop;
        std::vector<std::string> words{"export", shop.project(shopTables), "--format", "hfiles",
                                       "-o",     shop.path("out")};
        QVERIFY(has(Workshop::run(words).err, "no rows of its own"));
        words.insert(words.end(), {"--sample", "50"});
        QVERIFY(has(Workshop::must(words), "generated sample"));
    }

    void aSampleDoesNotPassForTheData() {
        const Workshop shop;
        Project project = loadProject(shop.project(shopTables + shopRows));
        project.schema.edit([](Schema& schema) { schema.tables[1].rows = 4; });
        QVERIFY_THROWS_EXCEPTION(InputError, writeExport(exportFormat("hfiles"), ExportJob(project), shop.path("out")));
    }

    /// Run it through tests/servers/with-server postgresql.
    void aLiveDatabaseGivesTheSameRows() {
        const std::string url = qEnvironmentVariable("ROWSMITH_TEST_DATABASE").toStdString();
        if (!url.starts_with("postgres"))
            QSKIP("there is no PostgreSQL server");
        const Workshop shop;
        const std::string project = shop.project(shopTables + shopRows, "", nestedSales);
        const std::string reordered =
            "CREATE TABLE sales (amount NUMERIC, extra INT, id INT, shop INT); CREATE TABLE shops (id INT, name TEXT);"
            "INSERT INTO shops VALUES (1, 'a'), (2, 'b'); INSERT INTO sales VALUES (2.5, 0, 1, 1), (NULL, 0, 2, 1), "
            "(-1, 0, 3, 2);";
        QCOMPARE(QProcess::execute("psql", {"-Xqc", QString::fromStdString(reordered)}), 0);
        const std::string said =
            Workshop::must({"export", project, "--format", "hfiles", "--data", url, "-o", shop.path("out")});
        QCOMPARE(Loaded(loadProject(project), shop.path("out")).differences(), "");
        QVERIFY(has(said, "sales.extra are left out") && !has(said + shop.read("out/manifest.json"), "secret"));
    }

    void errorsBlockData() {
        const Workshop shop;
        const std::string project = shop.project(shopTables + shopRows, "",
                                                 R"({"name": "n", "htables": [{"name": "shops", "root": "shops"}]})");
        QCOMPARE(Workshop::run({"export", project, "--format", "hfiles", "-o", shop.path("out")}).status, 1);
        QCOMPARE(Workshop::run({"export", project, "--format", "report", "-o", shop.path("out")}).status, 0);
    }

    void nothingOfTheUsersIsReplaced() {
        const Workshop shop;
        const std::string project = shop.project(shopTables + shopRows);
        shop.write("full/mine", "x");
        QCOMPARE(Workshop::run({"export", project, "--format", "hfiles", "-o", shop.path("full")}).status, 2);
        QCOMPARE(Workshop::run({"export", project, "--format", "shell", "-o", project}).status, 2);
        QCOMPARE(Workshop::run({"export", project, "--format", "sample", "-o", rowFileBeside(project)}).status, 2);
        QCOMPARE(shop.read("full/mine"), "x");

        const auto before = shop.names();
        std::stop_source stop;
        const ExportJob job(loadProject(project), {}, {stop.get_token(), [&](std::string_view stage, double) {
                                                           if (stage == "Sorting sales")
                                                               stop.request_stop();
                                                       }});
        QVERIFY_THROWS_EXCEPTION(Cancelled, writeExport(exportFormat("hfiles"), job, shop.path("out")));
        QCOMPARE(shop.names(), before);
    }

    void movedCellsMaskNoWriteAndIdsCarryOn() {
        const Workshop shop;
        const std::string project = shop.project(awkwardScript, awkwardQueries, awkwardDesign("s"));
        Workshop::must({"export", project, "--format", "hfiles", "-o", shop.path("out")});
        Loaded loaded(loadProject(project), shop.path("out"));
        QCOMPARE(loaded.store.table("s:order")->scan({})->next().front().timestamp, 1);
        QCOMPARE(java::toInteger(loaded.store.table("rowsmith_sequences")->scan({})->next().front().value), 92);
    }

    void splitsCoverTheDeclaredIds() {
        const Workshop shop;
        Project project = loadProject(shop.project(
            shopTables, "", R"({"name": "n", "htables": [{"name": "sales", "root": "sales", "regions": 4}]})"));
        project.schema.edit([](Schema& schema) { schema.tables[1].rows = 4e8; });
        const ExportJob job(project);
        const std::vector<std::string> splits = productionTables(project, job.analysis, {}).front().splits;
        QCOMPARE(splits.size(), 3U);
        for (int i = 0; i < 3; ++i) {
            std::string_view key = splits[i];
            const auto id =
                std::get<int64_t>(job.analysis.layout.htables[0].nodes[0].key.fields[0].codec.takePart(key));
            QVERIFY(std::abs(id - (i + 1) * 100'000'000) < 1000);
        }
    }
};

int main(int argc, char** argv) {
    const QGuiApplication application(argc, argv);
    ExportTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "export_test.moc"
