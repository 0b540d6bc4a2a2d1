#include "app/cli/command.h"
#include "app/cli/output.h"
#include "model/file/project_file.h"
#include "model/import/text.h"
#include "tests/cli/shell.h"
#include "tests/file/expect.h"

#include <QJsonArray>
#include <QTest>
#include <nlohmann/json.hpp>

using namespace rowsmith;
namespace fs = std::filesystem;

namespace {

const std::string shopSql = "CREATE TABLE shops (id int PRIMARY KEY, name varchar(20));\n"
                            "CREATE TABLE sales (id int PRIMARY KEY, shop_id int NOT NULL);\n"
                            "INSERT INTO shops VALUES (1, 'Corner');\n";

CommandResult importShop(const Shell& shell) {
    shell.write("shop.sql", shopSql);
    return shell.run({"import", "shop.sql", "-o", "p"});
}

QJsonValue infoOf(const Shell& shell, const char* field) {
    return shell.run({"info", "p", "--json"}).json().value(field);
}

} // namespace

class CommandLineTest : public QObject {
    Q_OBJECT

private slots:
    void everyCommandHasHelp() {
        const Shell shell;
        for (const cli::Command& command : cli::commands()) {
            VERIFY_CONTAINS(shell.run({"--help"}).out, command.summary.c_str());
            const CommandResult help = shell.run({command.name, "--help"});
            QCOMPARE(help.status, 0);
            VERIFY_CONTAINS(help.out, ("Usage: rowsmith " + command.name).c_str());
        }
        QVERIFY(shell.run({"--version"}).out.startsWith("rowsmith 0."));
    }

    void badUsageGivesStatusTwoAndOneObject() {
        const Shell shell;
        const std::vector<std::pair<std::vector<std::string>, QString>> cases{
            {{"improt"}, "Did you mean import?"},
            {{"info"}, "PROJECT is missing"},
            {{"info", "a", "b"}, "one argument too many"},
            {{"info", "a", "--tabel", "t"}, "Did you mean --table?"},
            {{"info", "a", "--table", "t", "--table", "u"}, "more than once"},
            {{"info", "missing"}, "missing: "},
            {{"import", "a"}, "--output is missing"},
            {{"import", "a", "-o", "p", "--dialect", "db2"}, "\"db2\" is not one of"}};
        for (auto [words, message] : cases) {
            QCOMPARE(shell.run(words).out, "");
            words.emplace_back("--json");
            const CommandResult outcome = shell.run(words);
            QCOMPARE(outcome.status, 2);
            VERIFY_CONTAINS(outcome.err, message);
            VERIFY_CONTAINS(outcome.json().value("error").toString(), message);
        }
        QVERIFY(fs::is_empty("."));
    }

    void importsAndDescribes() {
        const Shell shell;
        shell.write("q.sql", "-- name: one\n-- rate: 5/s\nSELECT * FROM shops WHERE id = ?;");
        shell.write("rows.txt", "sales 2000000\n");
        const CommandResult outcome =
            shell.run({"import", "-", "-o", "p", "--queries", "q.sql", "--rows", "rows.txt"}, shopSql);
        QCOMPARE(outcome.out, "Imported 2 tables with rows, 0 foreign keys and 1 statement into p.\n");
        QCOMPARE(loadProject("p").rowFile, fs::absolute("p.rows.sqlite"));
        QCOMPARE(infoOf(shell, "designs"), QJsonArray{"mirror"});
        QCOMPARE(infoOf(shell, "statements")[0]["rate"], 5);
        QCOMPARE(infoOf(shell, "tables")[1]["rows"], 2000000);
        QCOMPARE(infoOf(shell, "tables")[0]["columns"][1]["type"], "text(20)");
        VERIFY_CONTAINS(shell.run({"info", "p", "--table", "shops"}).out, "Primary key (id)");
        VERIFY_CONTAINS(shell.run({"info", "p", "--design", "x"}).err, "The project has mirror");
    }

    void importLosesNothing() {
        const Shell shell;
        importShop(shell);
        const std::string rows = readFileBytes("p.rows.sqlite");
        shell.write("other.sql", shopSql + "INSERT INTO shops VALUES (2, 'Market');");
        shell.write("bad.txt", "shops many\n");
        QCOMPARE(shell.run({"import", "other.sql", "-o", "p", "--rows", "bad.txt"}).status, 2);
        std::stop_source stopped;
        stopped.request_stop();
        QCOMPARE(shell.run({"import", "other.sql", "-o", "p"}, {}, stopped.get_token()).status, 130);
        QVERIFY(readFileBytes("p.rows.sqlite") == rows);

        QCOMPARE(shell.run({"import", "shop.sql", "-o", "shop.sql", "--force"}).status, 2);
        QCOMPARE(shell.run({"import", "other.sql", "-o", "shop.sql"}).status, 2);
        QCOMPARE(readFileBytes("shop.sql"), shopSql);

        QCOMPARE(importShop(shell).err, "");
        Project designed = loadProject("p");
        designed.setDesign({"mine"});
        saveProject(designed, "p");
        VERIFY_CONTAINS(importShop(shell).err, "is now p.old");
        QCOMPARE(loadProject("p.old").design().name, "mine");
    }

    void changesTheWorkload() {
        const Shell shell;
        importShop(shell);
        shell.write("a.sql", "SELECT * FROM shops;\n-- name: all\nSELECT * FROM sales;");
        shell.write("b.sql", "SELECT id FROM shops;\n-- name: all\n-- rate: 9/s\nSELECT id FROM sales;");
        for (const char* file : {"a.sql", "b.sql", "b.sql"})
            QCOMPARE(shell.run({"workload", "p", "--queries", file}).status, 0);
        QCOMPARE(infoOf(shell, "statements").toArray().size(), 3);
        QCOMPARE(infoOf(shell, "statements")[1]["rate"], 9);
        shell.run({"workload", "p", "--queries", "a.sql", "--replace"});
        QCOMPARE(shell.run({"workload", "p", "--remove", "all", "--json"}).json().value("statements"), 1);
    }

    void editsTheSource() {
        const Shell shell;
        importShop(shell);
        QCOMPARE(shell.run({"suggest-keys", "p", "--accept", "--json"}).json().value("suggestions")[0]["parent"],
                 "shops");
        for (std::vector<std::string> words : std::vector<std::vector<std::string>>{
                 {"add-table", "tags", "id:int", "label:varchar(9)", "--key", "id"},
                 {"add-relationship", "shops", "tags", "--many-to-many"},
                 {"make-junction", "tags", "shops", "labels"},
                 {"add-column", "sales", "day", "date", "--not-null", "--lowest", "2020-01-01"},
                 {"change-column", "sales", "id", "--type", "bigint"},
                 {"rename-column", "shops", "name", "title"},
                 {"add-index", "shops", "title", "--unique"},
                 {"remove-index", "shops", "title"},
                 {"remove-relationship", "labels", "tags"},
                 {"set-rows", "sales", "2.5M"},
                 {"arrange"}}) {
            words.insert(words.begin(), {"edit", "p"});
            const CommandResult outcome = shell.run(words);
            QVERIFY2(outcome.status == 0, qPrintable(outcome.out + outcome.err));
        }
        QCOMPARE(infoOf(shell, "tables")[1]["rows"], 2500000);
        QCOMPARE(infoOf(shell, "tables")[3]["primaryKey"], (QJsonArray{"shop_id", "tag_id"}));
        VERIFY_CONTAINS(shell.run({"edit", "p", "remove-table", "tgas"}).err, "Did you mean \"tags\"?");
        VERIFY_CONTAINS(shell.run({"edit", "p", "remove-table", "tags", "--unique"}).err, "remove-table TABLE");

        const std::string before = readFileBytes("p");
        QCOMPARE(shell.run({"reimport", "p", "shop.sql", "--dry-run"}).out,
                 "sales  changed  column id: was bigint not null, now integer not null\n");
        QVERIFY(readFileBytes("p") == before);
        QCOMPARE(shell.run({"reimport", "p", "shop.sql"}).status, 0);
        QCOMPARE(infoOf(shell, "tables")[1]["columns"][0]["type"], "integer");
    }

    void alignsTextAndKeepsItHarmless() {
        QCOMPARE(cli::textTable({"Name", "Rows"}, {{"表", "5"}, {"a\nb\x1b", "1,200"}}).c_str(), "Name      Rows\n"
                                                                                                 "-------  -----\n"
                                                                                                 "表           5\n"
                                                                                                 "a b\\x1B  1,200\n");
    }

    void spellsValuesInJson() {
        QCOMPARE(cli::valueJson({}).dump(), "null");
        QCOMPARE(cli::valueJson(int64_t{1} << 53).dump(), "9007199254740992");
        QCOMPARE(cli::valueJson((int64_t{1} << 53) + 1).dump(), "\"9007199254740993\"");
        QCOMPARE(cli::valueJson("2024-03-01 09:00:00", Type{TypeKind::Timestamp}).dump(), "\"2024-03-01T09:00:00Z\"");
        QCOMPARE(cli::valueJson(Blob{"\x01\xff"}).dump(), R"({"hex":"01ff"})");
    }
};

QTEST_GUILESS_MAIN(CommandLineTest)
#include "command_line_test.moc"
