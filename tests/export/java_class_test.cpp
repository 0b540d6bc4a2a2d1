#include "engine/run/executor.h"
#include "model/file/design_json.h"
#include "model/import/import.h"
#include "rules/patterns/strategies.h"
#include "tests/export/java_trial.h"
#include "tests/support/dice.h"

#include <QTest>
#include <fmt/core.h>

// Most of this needs a real HBase, and is skipped without one: tests/hbase/deployment starts one and runs it.

using namespace rowsmith;
using namespace rowsmith::testing;

namespace {

/// Awkward names, and copies that several statements must keep right.
Project club() {
    Project project{.schema = importText("CREATE TABLE \"class\" (id INT PRIMARY KEY, \"na\"\"me */ \\u000a\" "
                                         "VARCHAR(20) NOT NULL, \"größe\" INT NOT NULL);"
                                         "CREATE TABLE \"new member\" (id INT PRIMARY KEY, class_id INT NOT NULL "
                                         "REFERENCES \"class\" (id), nick VARCHAR(20), fee DECIMAL(8,2) NOT NULL);"
                                         "CREATE TABLE visit (id SERIAL PRIMARY KEY, member_id INT NOT NULL REFERENCES "
                                         "\"new member\" (id), at TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP);",
                                         {})
                                  .schema};
    project.workload = Workload{{{"rename", "UPDATE \"class\" SET \"na\"\"me */ \\u000a\" = :name WHERE id = :id"},
                                 {"grow", "UPDATE \"class\" SET \"größe\" = \"größe\" + :by WHERE id = :id"},
                                 {"switch", "UPDATE \"new member\" SET class_id = :class WHERE id = :id"},
                                 {"charge", "UPDATE \"new member\" SET fee = fee - :amount WHERE id = :id"},
                                 {"visit", "INSERT INTO visit (member_id) VALUES (:member)"},
                                 {"roster", "SELECT m.nick, c.* FROM \"new member\" m JOIN \"class\" c ON c.id = "
                                            "m.class_id WHERE c.id = :id ORDER BY m.id DESC LIMIT 3"},
                                 {"mirror", "SELECT reverse(nick) FROM \"new member\" WHERE id = :id"},
                                 {"halve", "UPDATE \"new member\" SET fee = fee / 2 WHERE id = :id"}}};
    std::string design = "{'htables': [{'name': 'class', 'root': 'class'}, {'name': 'member', 'root': 'new member'},"
                         " {'name': 'by_class', 'root': 'new member', 'key': {'parts': [{'column': 'class_id'}, "
                         "{'column': 'id'}], 'salt': {'buckets': 2, 'parts': 1}},"
                         "  'families': [{'name': 'd', 'members': [{'table': 'new member'}, {'table': 'class', 'as': "
                         "'copy'}, {'table': 'visit', 'as': 'nested'}]}]}]}";
    std::ranges::replace(design, '\'', '"');
    project.setDesign(parseDesign(design));
    return project;
}

QString classFor(const std::string& schemaSql, Workload workload = {}) {
    Project project{.schema = importText(schemaSql, {}).schema};
    project.workload = std::move(workload);
    project.setDesign(mirrorDesign(*project.schema));
    return QString::fromStdString(javaClass(analyse(prepareScenario(project), project.design()), "Store").source);
}

} // namespace

class JavaClassTest : public QObject {
    Q_OBJECT

private slots:
    void namesStayTextAndGapsAreSaid() {
        const Project project = club();
        const JavaClass java = javaClass(analyse(prepareScenario(project), project.design()), "Club");
        const QString source = QString::fromStdString(java.source);
        QVERIFY(std::ranges::all_of(java.source, [](unsigned char c) { return c < 0x80; }));
        QVERIFY(!source.contains("\\u000a"));
        QVERIFY(source.contains("public int switch_(Long class_, Long id)"));
        QVERIFY(source.contains("public static byte[] byClassKey(Long classId, Long id)"));
        QCOMPARE(std::ranges::count(java.methods, "", &javagen::Method::gap), 6);
        QCOMPARE(java.methods[6].gap, "its method only fetches the rows that it needs, as it computes reverse(nick)");
        QCOMPARE(java.methods[7].gap, "it has no method, as it computes fee / 2");
    }

    void anHTableMayBeNamedLock() {
        QCOMPARE(classFor("CREATE TABLE \"lock\" (id INT PRIMARY KEY);").count(" LOCK_TABLE = "), 1);
    }

    void numberedParametersAreNamedAfterColumns() {
        const QString source =
            classFor("CREATE TABLE sale (id INT PRIMARY KEY, shop_id INT NOT NULL, price INT NOT NULL);",
                     {{{"find", "SELECT id FROM sale WHERE shop_id = ? AND price BETWEEN ? AND ? LIMIT ?"},
                       {"reprice", "UPDATE sale SET price = ? WHERE id = ? AND price = ?"}}});
        QVERIFY(source.contains("find(Long shopId, Long priceFrom, Long priceTo, Long limit)"));
        QVERIFY(source.contains("reprice(Long price, Long id, Long price_2)"));
    }

    void doesWhatTheSourceDoes() {
        if (!JavaRig::available())
            QSKIP("ROWSMITH_TEST_HBASE does not name the folder of a running test server");
        JavaRig rig;
        const std::string fault = faultInRandomTrials(rig, {Dialect::PostgreSql, Dialect::MySql, Dialect::Sqlite});
        QVERIFY2(fault.empty(), fault.c_str());
    }

    void twoClientsKeepEveryCopyRight() {
        if (!JavaRig::available())
            QSKIP("ROWSMITH_TEST_HBASE does not name the folder of a running test server");
        const Project project = club();
        const auto row = [](auto... values) { return Row{Value(values)...}; };
        const std::vector<std::vector<Row>> rows{
            {row(1L, "a", 0L), row(2L, "b", 0L)}, {row(1L, 1L, "x", "500.00"), row(2L, 2L, "y", "500.00")}, {}};
        JavaRig rig;
        const Deployed deployed(rig, project, std::make_shared<const Sample>(project.schema, rows), "Club");
        constexpr int64_t rounds = 40;
        std::vector<std::string> scripts(2);
        Dice dice(1);
        for (int64_t step = 0; step < 2 * rounds; ++step) {
            const auto any = [&] { return int64_t{1} + dice.below(2); };
            scripts[step % 2] += callOf("Club", "rename", row(std::to_string(step), any())) +
                                 callOf("Club", "switch_", row(any(), any())) + callOf("Club", "grow", row(1L, 1L)) +
                                 callOf("Club", "visit", row(any())) + callOf("Club", "charge", row("1.25", 2L));
        }
        QCOMPARE(rig.runClients(scripts).size(), 2);

        const auto answer = [&](const std::string& sql) {
            return execute(deployed.analysis, planStatement(deployed.analysis, prepareStatement(*project.schema, sql)),
                           {}, *rig.cluster)
                .rows;
        };
        const Sample after(project.schema,
                           {answer("SELECT * FROM \"class\" ORDER BY id"),
                            answer("SELECT * FROM \"new member\" ORDER BY id"), answer("SELECT * FROM visit")});
        QCOMPARE(deployed.differenceFrom(after), "");
        QCOMPARE(displayText(after.rows(0)[0][2]), "80");
        QCOMPARE(displayText(after.rows(1)[1][3]), "400.00");
        QCOMPARE(after.rowCount(2), 2 * rounds);
    }
};

QTEST_GUILESS_MAIN(JavaClassTest)
#include "java_class_test.moc"
