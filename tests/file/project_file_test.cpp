#include "model/file/design_json.h"
#include "model/file/files.h"
#include "model/file/project_file.h"
#include "model/import/text.h"
#include "tests/file/expect.h"
#include "tests/file/random_project.h"

#include <QTemporaryDir>
#include <QTest>

#include <random>

using namespace rowsmith;
namespace fs = std::filesystem;

namespace {

Project shop() {
    Schema schema;
    schema.tables = {{.name = "orders", .columns = {{"id"}, {"buyer"}}, .primaryKey = {0}},
                     {.name = "people", .columns = {{"id"}}}};
    schema.tables[0].foreignKeys = {{.columns = {1}, .table = 1, .references = {0}}};
    Project project{schema};
    project.setDesign({"mirror"});
    return project;
}

const char* const shopText = R"({
  "rowsmith": 1,
  "schema": {
    "tables": [
      {
        "name": "orders",
        "columns": [
          {"name": "id", "type": "text"},
          {"name": "buyer", "type": "text"}
        ],
        "primaryKey": ["id"],
        "foreignKeys": [
          {"columns": ["buyer"], "table": "people", "references": ["id"]}
        ]
      },
      {
        "name": "people",
        "columns": [
          {"name": "id", "type": "text"}
        ]
      }
    ]
  },
  "designs": [
    {"name": "mirror", "htables": []}
  ]
}
)";

} // namespace

class ProjectFileTest : public QObject {
    Q_OBJECT

private slots:
    void anyProjectSurvivesSaving() {
        for (unsigned seed = 0; seed < 300; ++seed) {
            const Project project = randomProject(seed);
            const std::string text = projectText(project);
            QVERIFY2(parseProject(text, "p") == project, text.c_str());
            QVERIFY(parseDesign(designText(project.design())) == project.design());
        }
    }

    void leavesOutDefaultsAndGivesEachRecordALine() { QCOMPARE(projectText(shop()).c_str(), shopText); }

    void namesThePlaceOfDamage_data() {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* from, const char* to, const char* message) {
            QTest::newRow(to) << from << to << message;
        };
        row("\"rowsmith\": 1", R"("rowsmith": 2, "novelty": 1)", "p: a newer Rowsmith saved this project, in format 2");
        row("\"rowsmith\"", "\"other\"", "not a Rowsmith project");
        row("\"orders\",", "\"orders\"", "p, line 7, column 17: this is not valid JSON");
        row("  \"designs\"", "<<<<<<< HEAD\n", "line 24, column 1: this is not valid JSON: a merge conflict");
        row("[\"buyer\"]", "[\"byer\"]",
            R"(at schema.tables[0].foreignKeys[0].columns[0]: there is no column "byer". Did you mean "buyer"?)");
        row("[\"buyer\"]", "[]", "must be equally long");
        row(R"("name": "people")", R"("name": "ORDERS")", "at schema.tables[1]: there is already a table");
        row(R"("name": "people")", R"("name": "people", "rows": -1)", "tables[1].rows: this must be at least 0");
        row(R"("name": "people")", R"("name": "a", "name": "b")", "tables[1].name: this field is given twice");
        row(R"({"name": "mirror", "htables": []})", "/**/", "at least one design");
        row("\"schema\"", R"("currentDesign": "x", "schema")", "at currentDesign: There is no design named \"x\"");
        row("\"schema\"", R"("rowFile": "../other.db", "schema")", "at rowFile: this must name a file in the project");
    }

    void namesThePlaceOfDamage() {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, message);
        VERIFY_CONTAINS(refusalOf([&] { parseProject(QString(shopText).replace(from, to).toStdString(), "p"); }),
                        message);
    }

    void randomDamageIsReadOrRefused() {
        std::mt19937 random(1);
        int refused = 0;
        for (unsigned seed = 0; seed < 500; ++seed) {
            std::string text = projectText(randomProject(seed % 20));
            text.erase(random() % text.size(), 1 + random() % 30);
            refused += refusalOf([&] { projectText(parseProject(text, "p")); }).startsWith("p") ? 1 : 0;
        }
        QVERIFY(refused > 400);
        VERIFY_CONTAINS(refusalOf([] { parseProject(std::string(1'000'000, '['), "p"); }), "nested more than 100");
    }

    void rowsTravelWithTheProject() {
        const QTemporaryDir scratch;
        const fs::path folder = scratch.path().toStdString();
        Project project = shop();
        project.rowFile = folder / "imported.sqlite";
        writeFile(project.rowFile, "rows");
        fs::create_directory(folder / "first");

        const Project saved = saveProject(project, folder / "first/shop.rowsmith");
        QVERIFY(saved == loadProject(folder / "first/shop.rowsmith"));
        QVERIFY(fs::exists(project.rowFile));
        fs::rename(folder / "first", folder / "moved");
        const Project moved = loadProject(folder / "moved/shop.rowsmith");
        QCOMPARE(moved.rowFile, folder / "moved/shop.rowsmith.rows.sqlite");
        QCOMPARE(readFileBytes(moved.rowFile), "rows");
        QVERIFY(looksLikeProject(folder / "moved/shop.rowsmith"));
        QVERIFY(!looksLikeProject(moved.rowFile));

        fs::remove(moved.rowFile);
        QVERIFY(saveProject(moved, folder / "moved/shop.rowsmith") == moved);
        VERIFY_CONTAINS(refusalOf([&] { saveProject(shop(), folder / "none/shop"); }), "none/shop: cannot be written");
    }

    void readsAHandWrittenDesign() {
        const Design design = parseDesign(R"({"htables": [{"name": "loans", "root": "loan", // by reader
            "key": {"parts": ["reader_id", {"column": "due", "order": "DESC"}], "salt": {"buckets": 4}},
            "splits": ["\\x01a"],
            "families": [{"name": "d", "compression": "snappy", "members": [
                {"table": "book", "as": "copy", "via": [["book_id"]],
                 "columns": ["title", {"column": "year", "encoding": "padded", "width": 4}]},
                {"table": "fine", "as": "rows", "via": [], "key": ["day"]}]}]}],
            "searchIndexes": [], "relational": []})");
        const HTable& htable = design.htables.at(0);
        QVERIFY((htable.key == Key{{{"reader_id"}, {"due", true}}, {4}}));
        QCOMPARE(htable.splits.at(0), "\001a");
        const Family& family = htable.families.at(0);
        QCOMPARE(family.settings.compression, Compression::Snappy);
        QVERIFY((family.members.at(0).columns->at(1) == MemberColumn{"year", Encoding::Padded, 4}));
        QVERIFY(family.members.at(1).via == Path());
        QCOMPARE(family.members.at(1).key.parts.at(0).column, "day");
    }

    void explainsSlipsInADesign() {
        const auto refusal = [](const std::string& fields) {
            return refusalOf([&] { parseDesign(R"({"htables": [{"name": "t", )" + fields + "}]}", "d.json"); });
        };
        QCOMPARE(refusal(R"("rot": "t")"), R"(d.json, at htables[0]: there is no field "rot". Did you mean "root"?)");
        VERIFY_CONTAINS(refusal(R"("note": "")"), "\"root\" is missing");
        VERIFY_CONTAINS(refusal(R"("root": "t", "families": [{"name": "d", "ttl": 5}])"), "mean \"ttlSeconds\"?");
        VERIFY_CONTAINS(refusal(R"("root": "t", "regions": 1.5)"), "regions: expected a whole number, but found 1.5");
        VERIFY_CONTAINS(refusal(R"("root": "t", "families": [{"name": "d", "bloom": "yes"}])"), "NONE, ROW and ROWCOL");
        VERIFY_CONTAINS(refusalOf([] { parseDesign(R"({"htables": [], "searchIndexes": [{"table": "t"}]})"); }),
                        "columns");
    }
};

QTEST_GUILESS_MAIN(ProjectFileTest)
#include "project_file_test.moc"
