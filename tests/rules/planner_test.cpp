#include "engine/run/executor.h"
#include "engine/run/requests.h"
#include "engine/sample/parameters.h"
#include "engine/verify/verify.h"
#include "model/wording.h"
#include "rules/patterns/edits.h"
#include "rules/patterns/strategies.h"
#include "rules/plan/access_cost.h"
#include "rules/plan/explain.h"
#include "tests/rules/shop.h"
#include "tests/rules/stored.h"

#include <QRegularExpression>
#include <QTest>

using namespace rowsmith;

namespace {

const std::string byCustomer = "{'name': 'by_customer', 'root': 'orders', 'key': {'parts': [{'column': 'customer_id'}, "
                               "{'column': 'placed_at', 'order': 'desc'}, {'column': 'id'}]},"
                               " 'families': [{'name': 'd', 'members': [{'table': 'orders'}, {'table': 'customers', "
                               "'as': 'copy', 'columns': ['name']}, {'table': 'lines', 'as': 'nested'}]}]}";
const std::string byTown = "{'name': 'by_town', 'root': 'customers', 'key': {'parts': [{'column': 'town'}, {'column': "
                           "'id'}]}, 'families': [{'name': 'd', 'members': [{'table': 'customers', 'columns': []}]}]}";

const std::string linesApart =
    "{'name': 'orders', 'root': 'orders', 'families': [{'name': 'd', 'members': [{'table': 'orders'}]}, {'name': 'l', "
    "'members': [{'table': 'lines', 'as': 'nested', 'key': {'parts': [{'column': 'line', 'order': 'desc'}]}}]}]}";

std::string plain(const std::string& table, const std::string& more = {}) {
    return "{'name': '" + table + "', 'root': '" + table + "'" + more + "}";
}

Bench shopWith(const std::vector<std::string>& htables) {
    Bench bench = shop();
    bench.htables(joined(htables));
    return bench;
}

/// Fails the mutation after the given number, as a client that crashes would leave it unsent.
class CrashingBackend : public EngineBackend {
public:
    CrashingBackend(lsm::Store& store, int mutations) : EngineBackend(store), left_(mutations) {}

    void mutate(const std::string& table, std::span<const lsm::Mutation> mutations, lsm::Counters& counters) override {
        for (const lsm::Mutation& mutation : mutations) {
            spend();
            EngineBackend::mutate(table, {&mutation, 1}, counters);
        }
    }
    bool checkAndMutate(const std::string& table, const lsm::Condition& condition, const lsm::Mutation& mutation,
                        lsm::Counters& counters) override {
        spend();
        return EngineBackend::checkAndMutate(table, condition, mutation, counters);
    }

private:
    void spend() {
        if (left_-- == 0)
            throw Cancelled();
    }

    int left_;
};

std::string contentsOf(Stored& stored) {
    std::string text;
    for (const HTableLayout& htable : stored.analysis.layout.htables) {
        const auto scanner = stored.store.store().table(htable.name)->scan({});
        for (lsm::RowView row = scanner->next(); !row.empty(); row = scanner->next()) {
            for (const lsm::Cell& cell : row)
                text.append(cell.row).append(cell.qualifier).append(cell.value);
        }
    }
    return text;
}

} // namespace

class PlannerTest : public QObject {
    Q_OBJECT

private slots:
    void aKeyPartKeepsItsMemberWhenAliasesShift() {
        Bench bench("CREATE TABLE users (id INT PRIMARY KEY, name VARCHAR(20) NOT NULL);"
                    "CREATE TABLE mail (id INT PRIMARY KEY, sender INT NOT NULL REFERENCES users (id),"
                    "reader INT NOT NULL REFERENCES users (id));");
        bench.htables(
            "{'name': 'mail', 'root': 'mail', 'key': ['users.name', 'id'], 'families': [{'name': 'd', 'members': "
            "[{'table': 'mail'}]}, {'name': 'r', 'members': [{'table': 'users', 'as': 'copy', 'via': "
            "[['reader']]}]}]}");
        const auto keyedBy = [&] {
            const HTableLayout& mail = bench.analysis().layout.htables[0];
            return mail.nodes[mail.nodes[0].key.fields[0].node].parentColumns;
        };
        const std::vector<int> reader{2};
        const Merge sender{.member = {"users", MemberKind::Copy, Path{{"sender"}}}};
        bench.edit([&, layout = bench.analysis().layout](Design& design) { applyMerge(design, layout, 0, 0, sender); });
        QCOMPARE(keyedBy(), reader);
        bench.edit([layout = bench.analysis().layout](Design& design) { removeNode(design, layout, {0, 1}); });
        QCOMPARE(keyedBy(), reader);
    }

    void aFamilyGoesWithItsLastMember() {
        Bench bench = shopWith({linesApart});
        const Layout before = bench.analysis().layout;
        std::vector<int> columns;
        for (const CellLayout& cell : before.node({0, 1}).cells) {
            if (cell.column >= 0)
                columns.push_back(cell.column);
        }
        bench.edit([&](Design& design) { moveColumns(design, before, {0, 1}, columns, 0); });
        const Layout& after = bench.analysis().layout;
        QVERIFY(after.problems.empty());
        QCOMPARE(std::ssize(after.htables[0].families), 1);
        QCOMPARE(after.node({0, 1}).cells.size(), before.node({0, 1}).cells.size());
        QVERIFY(after.node({0, 1}).qualifierKey.front().codec.descending);
    }

    void aChildKeepsItsKeyWhenItsFamilyIsRemoved() {
        Bench bench = shopWith({linesApart});
        bench.edit([layout = bench.analysis().layout](Design& design) {
            moveColumns(design, layout, {0, 1}, {layout.table(layout.node({0, 1})).findColumn("quantity").value()}, 0);
        });
        QCOMPARE(std::ssize(bench.analysis().layout.htables[0].families), 2);
        bench.edit([layout = bench.analysis().layout](Design& design) { removeFamily(design, layout, 0, 1); });
        QVERIFY(bench.analysis().layout.node({0, 1}).qualifierKey.front().codec.descending);
    }

    void aFilterOnQualifiersMakesEveryFamilyEssential() {
        Bench bench = shopWith({"{'name': 'orders', 'root': 'orders', 'families': [{'name': 'd', 'members': [{'table': "
                                "'orders'}]}, {'name': 'l', 'members': [{'table': 'lines', 'as': 'nested'}]}]}"});
        const auto shareReadByOneScan = [&](const std::string& columns) {
            const Analysis& analysis = bench.analysis();
            const BoundStatement query = bindStatement(
                analysis.schema(),
                "SELECT " + columns + " FROM orders o JOIN lines l ON l.order_id = o.id WHERE o.customer_id = :c");
            const PlanningContext context{analysis, query, {*analysis.scenario, query}};
            const std::vector<UseProgress> progress{{.missing = query.uses[0].columns},
                                                    {.missing = query.uses[1].columns}};
            Access scan = startAccess(context, progress, 0, {0, 0}, Reach::SameRow);
            narrowAccess(context, scan, nullptr);
            estimateAccess(context, progress, scan, nullptr, false);
            return scan.cost.blockBytes / analysis.sizes[0].bytes;
        };
        QVERIFY(shareReadByOneScan("o.*, l.*") < 0.5);
        QVERIFY(shareReadByOneScan("l.quantity") > 0.95);
    }

    void picksAccessesByTheKey() {
        Bench bench = shop();
        QCOMPARE(stepsOf(bench, "SELECT name FROM customers WHERE id = 5"), "get customers");
        QCOMPARE(stepsOf(bench, "SELECT name FROM customers WHERE id IN (5, 6)"), "multi-get customers");
        QCOMPARE(stepsOf(bench, "SELECT * FROM lines WHERE order_id = 5"), "range-scan lines");
        QCOMPARE(stepsOf(bench, "SELECT * FROM lines WHERE line = 5"), "full-scan lines");
        QCOMPARE(stepsOf(bench, "SELECT title FROM lines l JOIN products p ON p.id = l.product_id WHERE order_id = 5"),
                 "range-scan lines, multi-get products, join");
    }

    void aFullScanNamesTheKeyThatAvoidsIt() {
        Bench bench = shop();
        bench.statement("latest", 1, "SELECT * FROM orders WHERE customer_id = :c ORDER BY placed_at DESC LIMIT 5");
        VERIFY_SAYS(QString::fromStdString(explainPlan(bench.analysis(), bench.plan("latest")).front().why),
                    "(customer_id, placed_at descending, id)");
    }

    void aMergeAnswersItsJoinsAndStopsAtTheLimit() {
        Bench bench = shopWith({byCustomer, plain("customers")});
        const std::string sql = "SELECT c.name, o.total, l.quantity FROM customers c JOIN orders o ON o.customer_id = "
                                "c.id JOIN lines l ON l.order_id = o.id WHERE c.id = :c";
        QCOMPARE(stepsOf(bench, sql), "range-scan by_customer");
        const Outcome outcome =
            Stored(bench).run("SELECT total FROM orders WHERE customer_id = :c ORDER BY placed_at DESC LIMIT 2");
        QCOMPARE(outcome.rows.size(), 2);
        QCOMPARE(outcome.cost.rowsReturned, 2);
        QVERIFY(outcome.cost.rowsScanned <= 3);
        QCOMPARE(outcome.cost.rpcs, 1);
    }

    void aFilterOnTheOtherSideOfAJoinTakesRowsAway() {
        Bench bench = shop();
        bench.facts("customers", "town", {.distinct = 100, .nullShare = 0});
        bench.statement("local", 1,
                        "SELECT o.id FROM orders o JOIN customers c ON c.id = o.customer_id WHERE c.town = :t");
        QCOMPARE(std::round(bench.plan("local").read.rows), 1e5);
    }

    void theSecondHalfOfAnIndexLookupFindsEveryRow() {
        Bench bench =
            shopWith({byTown, plain("customers", ", 'key': {'parts': [{'column': 'town'}, {'column': 'id'}]}")});
        bench.facts("customers", "town", {.distinct = 1e4, .nullShare = 0});
        bench.statement("local", 1, "SELECT name FROM customers WHERE town = :t");
        QCOMPARE(bench.plan("local").read.accesses.size(), 1);
        QCOMPARE(std::round(bench.plan("local").read.accesses.back().feeds.front().rows), 100);
    }

    void aThinIndexIsFollowedToTheRows() {
        Bench bench = shopWith({plain("customers"), byTown});
        QCOMPARE(stepsOf(bench, "SELECT id FROM customers WHERE town = 'x'"), "range-scan by_town");
        QCOMPARE(stepsOf(bench, "SELECT name FROM customers WHERE town = 'x' LIMIT 10"),
                 "range-scan by_town, multi-get customers");
        QCOMPARE(stepsOf(bench, "SELECT id FROM customers WHERE town = 'x' OR id = 4"),
                 "range-scan by_town, get customers");
    }

    void aSaltCostsAScanABucketUnlessItIsKnown() {
        Bench bench = shopWith({plain("lines", ", 'key': {'salt': {'buckets': 8, 'parts': 1}}"),
                                plain("orders", ", 'key': {'salt': {'buckets': 8}}")});
        Stored stored(bench);
        QCOMPARE(stored.run("SELECT * FROM lines WHERE order_id = :o").cost.rpcs, 1);
        QCOMPARE(stored.run("SELECT * FROM orders WHERE id = :o").cost.rpcs, 1);
        const Outcome first = stored.run("SELECT id FROM orders WHERE id > 10 ORDER BY id LIMIT 3");
        QCOMPARE(first.cost.rpcs, 8);
        QVERIFY((first.rows == std::vector<Row>{{int64_t{11}}, {int64_t{12}}, {int64_t{13}}}));
    }

    void aReverseScanCarriesNoColumnRanges() {
        Bench bench = shopWith({byCustomer});
        for (const char* order : {"ASC", "DESC"}) {
            bench.statement(order, 1,
                            std::string("SELECT l.quantity FROM orders o JOIN lines l ON l.order_id = o.id WHERE "
                                        "customer_id = 1 ORDER BY placed_at ") +
                                order + " LIMIT 1");
            bench.facts("orders", "customer_id", {.distinct = 100});
            const Access& access = bench.plan(order).read.accesses.front();
            QCOMPARE(access.reverse, std::string(order) == "ASC");
            QCOMPARE(RequestBuilder(bench.analysis().layout.htables[0], access, {}).scan({}).select.filter.has_value(),
                     !access.reverse);
        }
    }

    void aReverseScanOfTwoFamiliesFiltersInTheClient() {
        Bench bench =
            shopWith({plain("orders", ", 'families': [{'name': 'd', 'members': [{'table': 'orders'}]}, {'name': 't', "
                                      "'members': [{'table': 'orders', 'columns': ['total']}]}]")});
        bench.statement("one", 1, "SELECT id FROM orders WHERE total > :t ORDER BY id DESC LIMIT 5");
        bench.statement("two", 1, "SELECT placed_at FROM orders WHERE total > :t ORDER BY id DESC LIMIT 5");
        QVERIFY(bench.plan("two").read.accesses.front().reverse);
        QCOMPARE(bench.plan("one").read.accesses.front().filters.size(), 1);
        QCOMPARE(bench.plan("two").read.accesses.front().filters.size(), 0);
    }

    void saysWhatTheDesignLacks() {
        Bench bench = shopWith({byTown});
        QCOMPARE(stepsOf(bench, "SELECT name FROM customers"), "No HTable holds name for every row of customers.");
        QCOMPARE(stepsOf(bench, "SELECT * FROM orders"), "No HTable holds orders.");
    }

    void writesReadOnlyWhatTheyMust() {
        Bench bench = shopWith({plain("customers"), byTown});
        bench.statement("earn", 1, "UPDATE customers SET points = points + 1 WHERE id = :id");
        QCOMPARE(stepsOf(bench, "UPDATE customers SET name = 'x' WHERE id = 5"), "check-and-put customers");
        QCOMPARE(stepsOf(bench, "UPDATE customers SET points = points + 2 WHERE id = 5"),
                 "get customers, increment customers");
        QCOMPARE(stepsOf(bench, "UPDATE customers SET points = points * 2 WHERE id = 5"),
                 "get customers, check-and-put customers");
        QCOMPARE(stepsOf(bench, "UPDATE customers SET town = 'x' WHERE id = 5"),
                 "get customers, put by_town, delete by_town, put customers");
        QVERIFY(bench.plan("earn").write->atomic);
        QCOMPARE(Stored(bench).run("UPDATE customers SET name = 'x' WHERE id = -5").changedRows, 0);
    }

    void aTakenKeyLeavesNothingBehind() {
        Bench bench = shopWith({plain("customers"), byTown,
                                "{'name': 'by_email', 'root': 'customers', 'key': {'parts': [{'column': 'email'}]}}"});
        Stored stored(bench);
        const std::string before = contentsOf(stored);
        QVERIFY_THROWS_EXCEPTION(ConstraintViolation,
                                 stored.run("INSERT INTO customers VALUES (1, 'New', 'Town', 'new@example.org', 0)"));
        QVERIFY(contentsOf(stored) == before);
    }

    void aSecondRunFinishesAfterACrash() {
        Bench bench = shopWith({plain("customers"), plain("orders"), plain("lines"), byTown, byCustomer});
        for (const char* sql :
             {"UPDATE customers SET town = 'Far', name = 'New' WHERE id = 3", "DELETE FROM orders WHERE id = 7",
              "UPDATE orders SET customer_id = 2 WHERE id = 9", "INSERT INTO orders VALUES (-1, 3, '2024-01-01', 5)"}) {
            Stored whole(bench);
            const auto mutations = static_cast<int>(whole.run(sql).cost.rowsWritten);
            QVERIFY(mutations > 1);
            for (int survived = 0; survived < mutations; ++survived) {
                Stored stored(bench);
                CrashingBackend crashing(stored.store.store(), survived);
                QVERIFY_THROWS_EXCEPTION(Cancelled, stored.run(sql, &crashing));
                if (QString(sql).startsWith("INSERT") && survived > 0)
                    QVERIFY_THROWS_EXCEPTION(ConstraintViolation, stored.run(sql));
                else
                    stored.run(sql);
                QVERIFY2(contentsOf(stored) == contentsOf(whole), sql);
            }
        }
    }

    void pivotsAndHomesLoseNothing() {
        Bench bench = shopWith(
            {plain("customers"), plain("orders"),
             plain("products",
                   ", 'families': [{'name': 'd', 'members': [{'table': 'products'}, {'table': 'products', 'as': "
                   "'pivot'}, {'table': 'traits', 'as': 'pivot'}, {'table': 'lines', 'as': 'nested'}]}]")});
        bench.facts("lines", "product_id", {.nullShare = 0.1});
        bench.statement("trait", 1, "SELECT setting FROM traits WHERE product_id = :p AND trait = :t");
        bench.statement("unsold", 1, "SELECT order_id FROM lines WHERE product_id IS NULL");
        bench.statement("all", 1, "SELECT count(*) FROM lines");
        bench.statement("detach", 1, "UPDATE lines SET product_id = NULL WHERE order_id = :o");
        bench.statement("describe", 1, "UPDATE products SET details = '{\"b\": [1, 2], \"a\": null}' WHERE id = :p");
        QCOMPARE(stepsOf(bench, "SELECT setting FROM traits WHERE product_id = 1 AND trait = 'x'"), "get products");
        QCOMPARE(Stored(bench).differences(), "");
    }

    void verifyNamesTheRowsThatAreLost() {
        Bench merged = shopWith({plain("products", ", 'keepUnmatched': false, 'families': [{'name': 'd', 'members': "
                                                   "[{'table': 'products'}, {'table': 'lines', 'as': 'nested'}]}]")});
        merged.facts("lines", "product_id", {.nullShare = 0.1});
        VERIFY_SAYS(QString::fromStdString(Stored(merged).differences()),
                    QRegularExpression("lines: The design loses \\d+ of .* rows: order_id = \\d+, line = \\d+;"));
        Bench fused = shopWith({plain("orders", ", 'key': {'parts': [{'column': 'customer_id'}]}")});
        VERIFY_SAYS(QString::fromStdString(Stored(fused).differences()),
                    QRegularExpression("overwrite each other: \\(id = \\d+\\) and \\(id = \\d+\\)"));
    }

    void onlyChangedHTablesAreLoadedAgain() {
        Bench bench = shop();
        Stored stored(bench);
        QCOMPARE(stored.store.loadAll(bench.analysis()), 0);
        bench.edit([](Design& design) { design.htables[2].key.salt.buckets = 4; });
        QCOMPARE(stored.store.loadAll(bench.analysis()), 1);
        QCOMPARE(stored.store.store().table("orders")->describe().regions.size(), 4);
    }

    void sizesMatchTheFiles() {
        Bench bench = shopWith({byCustomer});
        bench.rows("customers", 300).rows("products", 50).rows("orders", 700).rows("lines", 2800).rows("traits", 100);
        Stored stored(bench);
        const double ratio = bench.analysis().storageBytes /
                             static_cast<double>(stored.store.store().table("by_customer")->describe().fileBytes);
        QVERIFY2(ratio > 0.9 && ratio < 1.1, qPrintable(QString::number(ratio)));
    }

    void strategiesHaveTheirShapes() {
        Bench bench = shop();
        bench.statement("order", 1, "SELECT * FROM orders WHERE id = :id");
        QCOMPARE(designBy(Strategy::Mirror, bench.analysis().scenario).htables.size(), 5);
        QCOMPARE(designBy(Strategy::Single, bench.analysis().scenario).htables.size(), 1);
        const Analysis merged =
            analyse(bench.analysis().scenario, designBy(Strategy::Merge, bench.analysis().scenario));
        QCOMPARE(merged.layout.htables.front().nodes.size(), 3);
        QCOMPARE(merged.plans.front().read.accesses.front().kind, AccessKind::Get);
    }
};

QTEST_GUILESS_MAIN(PlannerTest)
#include "planner_test.moc"
