#include "engine/verify/verify.h"
#include "rules/advisor/advisor.h"
#include "rules/advisor/objective.h"
#include "rules/checks/check.h"
#include "rules/patterns/strategies.h"
#include "tests/rules/shop.h"
#include "tests/support/random_statement.h"

#include <QTest>
#include <fmt/core.h>

using namespace rowsmith;

namespace {

Bench busyShop() {
    Bench bench = shop();
    bench.statement("history", 500,
                    "SELECT o.id, o.total, c.name FROM orders o JOIN customers c ON c.id = o.customer_id WHERE c.id = "
                    ":c ORDER BY o.placed_at DESC LIMIT 10");
    bench.statement(
        "basket", 200,
        "SELECT l.quantity, p.title FROM lines l JOIN products p ON p.id = l.product_id WHERE l.order_id = :o");
    bench.statement("login", 100, "SELECT id, name FROM customers WHERE email = :e");
    bench.statement("place", 3000, "INSERT INTO orders VALUES (:id, :c, :at, :total)");
    bench.statement("rename", 1, "UPDATE customers SET name = :name WHERE id = :id");
    return bench;
}

bool has(const Findings& findings, std::string_view rule) {
    return std::ranges::count(findings.all, rule, &Finding::rule) > 0;
}

/// The least cost of any set of the candidates that fits, has no error, and keeps its primary keys.
double exhaustiveBest(const std::shared_ptr<const Scenario>& scenario, const std::vector<HTable>& candidates,
                      double budget) {
    double best = HUGE_VAL;
    for (unsigned set = 1; set < 1U << candidates.size(); ++set) {
        Design design;
        for (size_t i = 0; i < candidates.size(); ++i) {
            if ((set >> i & 1) != 0)
                design.htables.emplace_back(candidates[i]).name = fmt::format("h{}", i);
        }
        const Analysis analysis = analyse(scenario, design);
        const bool keepsKeys = std::ranges::all_of(
            analysis.plans, [](const Plan& plan) { return !plan.write || plan.write->unguardedKeys.empty(); });
        if (analysis.workloadMs < best && analysis.storageBytes <= budget && keepsKeys &&
            checkErrors(analysis).errors == 0)
            best = analysis.workloadMs;
    }
    return best;
}

} // namespace

class AdvisorTest : public QObject {
    Q_OBJECT

private slots:
    void oneHTableTakesThePlaceOfTwo() {
        Bench bench(R"(CREATE TABLE cities (id INT PRIMARY KEY, name VARCHAR(40) NOT NULL);
            CREATE TABLE trips (id SERIAL PRIMARY KEY, driver INT NOT NULL, city INT NOT NULL REFERENCES cities (id), fare INT, note VARCHAR(40));)");
        bench.rows("cities", 1e6).rows("trips", 1e5);
        bench.statement("log", 1000,
                        "SELECT t.fare, c.name FROM trips t JOIN cities c ON c.id = t.city WHERE t.driver = :d");
        bench.statement("ride", 1000, "INSERT INTO trips (driver, city, fare, note) VALUES (:d, :c, :f, :n)");
        const auto scenario = bench.analysis().scenario;
        Design start{.htables = {{.name = "cities", .root = "cities"}}};
        start.htables[0].pinned = true;
        const Candidates candidates = findCandidates(scenario, start, {});
        Workbench workbench(scenario, start, candidates);
        Objective objective(workbench, candidates, costCandidates(workbench, candidates, {}));
        const auto ofTrips = [&](const Choice& choice) {
            return std::ranges::count_if(workbench.touching(1), [&](int candidate) { return choice[candidate]; });
        };
        // The plain tables, and a view that serves the read but cannot be the home of the trips.
        Choice choice(workbench.size());
        choice[candidates.pinned[0]] = choice[candidates.bases[1]] = true;
        for (const int candidate : workbench.touching(1)) {
            if (ofTrips(choice) == 1 && workbench.tablesOf(candidate) == std::vector{1, 0} &&
                std::ranges::count(workbench.holders(1), candidate) == 0)
                choice[candidate] = true;
        }
        QCOMPARE(ofTrips(choice), 2);
        objective.polish(choice, HUGE_VAL, {});
        QCOMPARE(ofTrips(choice), 1);
    }

    void findsASoundDesignAndSaysWhy() {
        Bench bench = busyShop();
        const auto scenario = bench.analysis().scenario;
        const Advice advice = Advisor(scenario, {}).advise();
        const Analysis analysis = analyse(scenario, advice.design);
        const Findings findings = checkDesign(analysis);
        QCOMPARE(findings.errors, 0);
        QVERIFY(has(bench.findings(), "hotspot") && has(bench.findings(), "full-scan"));
        QVERIFY(!has(findings, "hotspot") && !has(findings, "full-scan"));
        QVERIFY(analysis.storageBytes <= 3 * bench.analysis().storageBytes);
        QCOMPARE(analysis.plans[0].read.accesses.size(), 1);
        VERIFY_SAYS(QString::fromStdString(advice.design.htables[analysis.plans[0].read.accesses[0].htable].note),
                    "Serves history (");
        QVERIFY(std::ranges::none_of(advice.design.htables, &std::string::empty, &HTable::note));
        QVERIFY(Advisor(scenario, {}).advise().design == advice.design);
    }

    void matchesAnExhaustiveSearch() {
        for (const double writeRate : {0.1, 30.0, 3000.0}) {
            Bench bench("CREATE TABLE teams (code CHAR(8) PRIMARY KEY, name VARCHAR(30) NOT NULL);"
                        "CREATE TABLE players (tag CHAR(8) PRIMARY KEY, team CHAR(8) NOT NULL REFERENCES teams (code), "
                        "score INT NOT NULL, story VARCHAR(90));");
            bench.rows("teams", 1e5).rows("players", 3e6);
            bench.statement("squad", 100,
                            "SELECT p.score, t.name FROM players p JOIN teams t ON t.code = p.team WHERE p.team = :t");
            bench.statement("score", writeRate, "UPDATE players SET score = :s WHERE tag = :tag");
            bench.statement("rename", writeRate / 10, "UPDATE teams SET name = :n WHERE code = :t");
            Advisor advisor(bench.analysis().scenario, {});
            QVERIFY2(advisor.candidates().size() <= 14, qPrintable(QString::number(advisor.candidates().size())));
            for (const double factor : {1.3, 3.0}) {
                const double budget = factor * advisor.mirrorBytes();
                const double ratio = advisor.advise(budget).workloadMs /
                                     exhaustiveBest(bench.analysis().scenario, advisor.candidates(), budget);
                // It gives up a little for a simpler design.
                QVERIFY2(ratio < 1.01, qPrintable(QString::number(ratio)));
            }
        }
    }

    void isRightAndNeverWorseOnRandomWorkloads() {
        for (uint64_t seed = 1; seed <= 8; ++seed) {
            const testing::Database database = testing::randomDatabase(seed);
            Project project{.schema = database.schema};
            project.schema.edit([](Schema& schema) {
                for (double rows = 1e4; Table & table : schema.tables)
                    table.rows = rows *= 5;
            });
            project.workload.edit([&](Workload& workload) {
                for (uint64_t i = 0; i < 9; ++i)
                    workload.statements.push_back(
                        {fmt::format("s{}", i), (i % 3 == 0 ? testing::randomWrite(database, seed * 50 + i)
                                                            : testing::randomRead(database, seed * 50 + i, 0))
                                                    .sql});
            });
            const auto scenario = prepareScenario(project);
            const Advice advice = Advisor(scenario, {}).advise();
            const Analysis analysis = analyse(scenario, advice.design);
            QCOMPARE(checkErrors(analysis).errors, 0);
            QVERIFY(advice.storageBytes <= advice.budgetBytes);
            for (const Strategy strategy : {Strategy::Mirror, Strategy::Single, Strategy::Merge}) {
                const Analysis rival = analyse(scenario, designBy(strategy, scenario));
                const Findings findings = checkDesign(rival);
                const bool hot = std::ranges::any_of(findings.all, [](const Finding& each) {
                    return each.rule == "hotspot" && each.severity != Severity::Note;
                });
                QVERIFY(rival.storageBytes > advice.budgetBytes || findings.errors > 0 || hot ||
                        advice.workloadMs <= rival.workloadMs * (1 + 1e-6));
            }
            SampleStore store(std::make_shared<const Sample>(project.schema, database.rows), 3);
            for (const Difference& difference : verifyDesign(analysis, store, {.runs = 2}).differences)
                QFAIL(fmt::format("seed {}: {}: {}", seed, difference.subject, difference.message).c_str());
        }
    }

    void keepsPinsAndOmissions() {
        Bench bench = busyShop();
        Design start = bench.design();
        start.htables[0].pinned = true;
        start.htables[0].shortQualifiers = true;
        start.omitted.push_back({"traits", "", "unused"});
        const Design design = Advisor(bench.analysis().scenario, start).advise().design;
        QVERIFY(design.htables.front() == start.htables.front());
        QVERIFY(design.omitted == start.omitted);
        QCOMPARE(std::ranges::count(design.htables, "traits", &HTable::root), 0);
        QCOMPARE(checkErrors(analyse(bench.analysis().scenario, design)).errors, 0);
    }

    void moreStorageBuysSpeedUntilNoneFits() {
        Bench bench = busyShop();
        Advisor advisor(bench.analysis().scenario, {});
        const std::vector<Advice> curve = advisor.curve();
        QVERIFY(curve.size() > 1);
        QVERIFY(std::ranges::is_sorted(curve, {}, &Advice::storageBytes));
        QVERIFY(std::ranges::is_sorted(curve, std::greater{}, &Advice::workloadMs));
        QVERIFY_THROWS_EXCEPTION(InputError, advisor.advise(advisor.mirrorBytes() / 2));
    }

    void cancellingGivesTheBestSoFar() {
        Bench bench = busyShop();
        Advisor advisor(bench.analysis().scenario, {});
        const std::stop_source stop;
        stop.request_stop();
        const Advice advice = advisor.advise({}, {stop.get_token()});
        QVERIFY(advice.cancelled);
        QCOMPARE(checkErrors(analyse(bench.analysis().scenario, advice.design)).errors, 0);
    }

    void suggestsEditsWithTheirGains() {
        Bench bench = busyShop();
        const std::vector<SuggestedEdit> edits = suggestEdits(bench.analysis());
        QVERIFY(edits.size() >= 2);
        VERIFY_SAYS(QString::fromStdString(edits[0].reason), "history");
        for (const SuggestedEdit& edit : edits) {
            const Analysis edited = analyse(bench.analysis().scenario, edit.design);
            QCOMPARE(edited.workloadMs, edit.workloadMs);
            QVERIFY(edit.workloadMs < bench.analysis().workloadMs);
            QCOMPARE(checkErrors(edited).errors, 0);
        }
    }
};

QTEST_GUILESS_MAIN(AdvisorTest)
#include "advisor_test.moc"
