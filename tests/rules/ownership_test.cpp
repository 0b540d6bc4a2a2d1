#include "rules/ownership/standing_lines.h"
#include "tests/rules/shop.h"

#include <QTest>

#include <random>

using namespace rowsmith;

namespace {

constexpr double tebibyte = 1ULL << 40;
constexpr auto none = std::nullopt;

const Servers& serversOf(const Ownership& ownership, ServerKind kind, int year = 0) {
    return ownership.years[year].servers[static_cast<size_t>(kind)];
}

Contender timed(std::string name, Measures ms, std::string fault = {}) {
    return {std::move(name), ms, {.hbase = {true}}, std::move(fault)};
}

Contender contender(Bench& bench) {
    return contenderOf(bench.analysis(), bench.findings().errors);
}

double indexOf(const Standing& standing) {
    return standing.index.value_or(-1);
}

} // namespace

class OwnershipTest : public QObject {
    Q_OBJECT

private slots:
    void theServersAreTheMostThatAnyNeedCallsFor() {
        const auto needed = [](const SystemDemand& hbase) {
            const Servers servers = serversOf(costOfOwnership({hbase}, {}), ServerKind::Region);
            return QString("%1 %2").arg(servers.count).arg(servers.limit.c_str());
        };
        QCOMPARE(needed({true, 1e6, 0.1, 1}), "3 copies");
        QCOMPARE(needed({true, 10 * tebibyte}), "11 storage"); // 30 TiB on disks of 4, filled to 70%.
        QCOMPARE(needed({true, 1e6, 100}), "13 load");         // Half of 16 cores each.
        QCOMPARE(needed({true, 1e6, 1, 1001}), "6 regions");
    }

    void theBillAddsUpAsOnPaper() {
        Prices prices{.diskTiB = 0, .searchSoftware = 50, .upgradePerSystem = 7, .growthPercent = 0};
        const Ownership ownership = costOfOwnership({.hbase = {true}, .search = {true}}, prices);
        constexpr double bought = 3 * 6000 + 3 * 2500 + 2 * 5000;
        constexpr double staff = 13000 + 3000 + 8 * 300;
        QCOMPARE(ownership.years[0].bill.items, (std::array<double, 6>{bought + 8 * 900, staff, 100, 0, 2000, 0}));
        QCOMPARE(ownership.years[2].bill.items, (std::array<double, 6>{8 * 900, staff, 100, 0, 2000, 14}));
        QCOMPARE(ownership.years[3].bill[CostItem::Repair], bought * 0.25 * 0.2);
        QCOMPARE(ownership.years[4].bill[CostItem::Repair], bought * 0.5 * 0.2);
        QCOMPARE(ownership.bill[CostItem::Staff], 5 * staff);
    }

    void growthIsBoughtAsUpgradesWithAWarrantyOfTheirOwn() {
        const Ownership ownership = costOfOwnership({{true, 0, 80}}, {.growthPercent = 100, .masterServers = 0});
        QCOMPARE(serversOf(ownership, ServerKind::Region, 4).count, 160);
        QCOMPARE(ownership.years[2].bill[CostItem::Upgrades], 20 * 6000);
        QCOMPARE(ownership.years[4].bill[CostItem::Repair], (10 * 0.5 + 10 * 0.25) * 6000 * 0.2);
    }

    void aSystemThatIsNotUsedCostsNothing() {
        const Ownership ownership = costOfOwnership({.sql = {true}}, {});
        QCOMPARE(serversOf(ownership, ServerKind::Region).count + serversOf(ownership, ServerKind::Master).count, 0);
        QCOMPARE(ownership.years[0].bill[CostItem::Staff], 5000 + 2 * 300);
        QCOMPARE(costOfOwnership({}, {}).bill.total(), 0);
    }

    void moreDemandNeverCostsLess() {
        std::mt19937 random(1);
        const auto number = [&](double most) { return std::uniform_real_distribution(0.0, most)(random); };
        for (int round = 0; round < 500; ++round) {
            const Prices prices{.warrantyYears = number(6), .growthPercent = number(80), .hbaseCopies = 1 + number(4)};
            const SystemDemand less{true, number(50 * tebibyte), number(200), number(3000)};
            const SystemDemand more{true, less.bytes + number(tebibyte), less.cores + number(9), less.regions};
            QVERIFY(costOfOwnership({less}, prices).bill.total() < costOfOwnership({more}, prices).bill.total());
        }
    }

    void theIndexIsTheWeightedMeanOfBestOverOwn() {
        const auto standings =
            rankDesigns({timed("a", {1, 2, 100, 40}), timed("b", {2, 1, 400, 4})}, {.queryWeight = 5});
        QCOMPARE(indexOf(standings[0]), 100 * (1 + 0.5 + 1 + 5 * 0.1) / 8);
        QCOMPARE(indexOf(standings[1]), 100 * (0.5 + 1 + 0.25 + 5) / 8);
        const Bill& first = standings[1].ownership.years[0].bill;
        QCOMPARE(standings[1].ratio(first), indexOf(standings[1]) / first.total());
        QCOMPARE(bestStanding(standings), &standings[1]);
    }

    void workThatNoDesignHasIsLeftOut() {
        const auto standings = rankDesigns({timed("a", {none, 1, none, 8}), timed("b", {none, 1, none, 4})}, {});
        QCOMPARE(indexOf(standings[0]), 75);
        QVERIFY(!standings[0].scores[0]);
    }

    void havingNoIndexIsAsGoodAsTheBestTransfer() {
        const auto standings = rankDesigns(
            {timed("plain", {1, 1, none, 1}), timed("small", {1, 1, 10, 1}), timed("large", {1, 1, 20, 1})}, {});
        QCOMPARE(indexOf(standings[0]), 100);
        QCOMPARE(indexOf(standings[1]), 100);
        QCOMPARE(indexOf(standings[2]), 87.5);
    }

    void thereIsNoRatioWithoutTimesOrCosts() {
        const auto verdict = [](const Contender& design, const Prices& prices) {
            const auto standings = rankDesigns({design}, prices);
            return bestStanding(standings) ? "ranked" : QString::fromStdString(standingVerdict(standings));
        };
        VERIFY_SAYS(verdict(timed("idle", {}), {}), "needs a statement");
        VERIFY_SAYS(verdict(timed("unweighted", {1}), {.writeWeight = 0}), "needs a statement");
        VERIFY_SAYS(verdict({"free", {1}}, {}), "no ratio");
        QCOMPARE(verdict(timed("instant", {0}), {}), "ranked");
    }

    void statementsAreSortedByWhatTheyAsk() {
        Bench bench = shop();
        bench.statement("order", 3, "SELECT * FROM orders o JOIN lines l ON l.order_id = o.id WHERE o.id = :id")
            .statement("customer", 1, "SELECT name FROM customers WHERE id = :id")
            .statement("lines", 1, "SELECT * FROM lines WHERE order_id = :id")
            .statement("rename", 0, "UPDATE customers SET name = :name WHERE id = :id")
            .statement("nonsense", 1, "SELECT nothing FROM nowhere");
        const Contender design = contender(bench);
        QCOMPARE(design.fault, "");
        QCOMPARE(design.ms, (Measures{none, (3 * bench.plan("order").cost.ms + bench.plan("customer").cost.ms) / 4,
                                      none, bench.plan("lines").cost.ms}));
    }

    void aDesignThatCannotRunAStatementNeitherWinsNorSetsTheBest() {
        Bench bench = shop();
        bench.statement("scan", 1, "SELECT * FROM orders WHERE total = :total")
            .statement("quick", 1, "SELECT * FROM customers WHERE town = :town");
        const Contender whole = contender(bench);
        bench.edit([](Design& design) {
            std::erase_if(design.htables, [](const HTable& htable) { return htable.name == "orders"; });
        });
        const auto standings = rankDesigns({contender(bench), whole}, {});
        QCOMPARE(standings[0].design.fault, "1 statement cannot run");
        QVERIFY(!standings[0].index);
        QCOMPARE(indexOf(standings[1]), 100);
        QCOMPARE(bestStanding(standings), &standings[1]);
        QCOMPARE(indexOf(rankDesigns({timed("wrong", {1}, "1 error"), timed("right", {9})}, {})[1]), 100);
    }

    void searchAndSqlBringServersOfTheirOwn() {
        Bench bench = shop();
        bench.edit([](Design& design) {
            design.searchIndexes = {{"products", {"title"}}};
            design.relational = {"customers"};
        });
        const Contender design = contender(bench);
        QVERIFY(design.ms[static_cast<size_t>(Measure::Transfer)] > 0);
        const Demand& demand = design.demand;
        QCOMPARE(demand.hbase.bytes + demand.search.bytes + demand.sql.bytes, bench.analysis().storageBytes);
        const Ownership ownership = costOfOwnership(demand, {});
        QCOMPARE(serversOf(ownership, ServerKind::Search).count, 2);
        QCOMPARE(serversOf(ownership, ServerKind::Sql).count, 2);
    }
};

QTEST_GUILESS_MAIN(OwnershipTest)

#include "ownership_test.moc"
