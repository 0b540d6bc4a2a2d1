#include "tests/cli/shell.h"

#include <QJsonArray>
#include <QTest>

using namespace rowsmith;

namespace {

void importTown(const Shell& shell) {
    shell.write(
        "town.sql",
        "CREATE TABLE owners (id int PRIMARY KEY, age int NOT NULL);\n"
        "CREATE TABLE shops (id int PRIMARY KEY, owner_id int REFERENCES owners (id), name text, logo bytea);\n"
        "INSERT INTO owners VALUES (1, 40), (2, 50);\n"
        "INSERT INTO shops VALUES (1, 1, 'Fast Food', NULL), (2, 2, 'Seafood', NULL), (3, 2, 'Food Hall', NULL);\n");
    shell.write("rows.txt", "owners 1000000\nshops 5000000\n");
    shell.write(
        "q.sql",
        "SELECT s.name, o.age FROM shops s JOIN owners o ON o.id = s.owner_id WHERE s.name LIKE '%Food%' ORDER BY 1;");
    QCOMPARE(shell.run({"import", "town.sql", "--rows", "rows.txt", "--queries", "q.sql", "-o", "p"}).status, 0);
}

} // namespace

class OutsideCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void joinsASearchWithTheSqlSide() {
        const Shell shell;
        importTown(shell);
        const QJsonObject design =
            shell.run({"design", "p", "--add-search", "shops.name", "--keep-in-sql", "OWNERS", "--json"}).json();
        QCOMPARE(design["relational"].toArray(), QJsonArray{"owners"});
        QCOMPARE(design["htables"].toArray().size(), 1);
        const QJsonObject result = shell.run({"run", "p", "--json"}).json();
        const QJsonValue query = result["queries"][0];
        QCOMPARE(query["rows"].toArray(), (QJsonArray{QJsonArray{"Fast Food", 40}, QJsonArray{"Food Hall", 50}}));
        QCOMPARE(query["plan"][0]["step"].toString(), "search");
        QCOMPARE(query["plan"][2]["step"].toString(), "sql");
        QCOMPARE(query["measured"]["searchHits"].toInt(), 3);
        QCOMPARE(query["measured"]["sqlRows"].toInt(), 2);
        QCOMPARE(shell.run({"verify", "p"}).status, 0);

        const QJsonObject plain =
            shell.run({"design", "p", "--remove-search", "shops", "--move-to-hbase", "owners", "--json"}).json();
        QVERIFY(plain["relational"].toArray().isEmpty() && plain["searchIndexes"].toArray().isEmpty());
        QCOMPARE(plain["htables"].toArray().size(), 2);
    }

    void saysWhyAnEditCannotBeMade() {
        const Shell shell;
        importTown(shell);
        const std::vector<std::array<std::string, 3>> cases{{"--add-search", "shops.logo", "holds bytes"},
                                                            {"--add-search", "shops.nmae", "name"},
                                                            {"--add-search", "owners", "no text columns"},
                                                            {"--remove-search", "shops.name", "no search index has"},
                                                            {"--move-to-hbase", "shops", "does not stay in SQL"},
                                                            {"--keep-in-sql", "shop", "shops"}};
        for (const auto& [option, value, words] : cases) {
            const CommandResult result = shell.run({"design", "p", option, value});
            QCOMPARE(result.status, 2);
            QVERIFY2(result.err.contains(words.c_str()), qPrintable(result.err));
        }
    }
};

QTEST_GUILESS_MAIN(OutsideCommandsTest)
#include "outside_commands_test.moc"
