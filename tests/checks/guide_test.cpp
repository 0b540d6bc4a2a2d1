#include "rules/guide/conversion_report.h"
#include "rules/guide/pattern_guide.h"
#include "tests/checks/bench.h"

#include <QTest>

#include <algorithm>

using namespace rowsmith;

namespace {

Bench orchard() {
    Bench bench("CREATE TABLE tree (id SERIAL PRIMARY KEY, tag VARCHAR(9) NOT NULL UNIQUE, age INT DEFAULT 1 CHECK "
                "(age >= 0), mother INT REFERENCES tree (id));"
                "CREATE TABLE plaque (tree_id INT PRIMARY KEY REFERENCES tree (id), words VARCHAR(80) NOT NULL);"
                "CREATE TABLE harvest (id INT PRIMARY KEY, tree_id INT NOT NULL REFERENCES tree (id) ON DELETE "
                "CASCADE, kilos INT NOT NULL);"
                "CREATE TABLE bee (id INT PRIMARY KEY, kind VARCHAR(20) NOT NULL);"
                "CREATE TABLE visit (tree_id INT REFERENCES tree (id), bee_id INT REFERENCES bee (id), PRIMARY KEY "
                "(tree_id, bee_id));"
                "CREATE TABLE frost (night DATE NOT NULL);"
                "CREATE INDEX by_tree ON harvest (tree_id);"
                "CREATE VIEW old_tree AS SELECT id FROM tree WHERE age > 50;"
                "CREATE TRIGGER weigh AFTER INSERT ON harvest FOR EACH ROW EXECUTE FUNCTION add_up();");
    bench.rows("tree", 1e5).rows("plaque", 1e5).rows("harvest", 2e6).rows("bee", 1e4).rows("visit", 1e6);
    return bench;
}

PatternGuide guideFor(Bench& bench, std::string_view child) {
    const Schema& schema = bench.analysis().schema();
    return guidePatterns(bench.analysis(), bench.findings(), relationshipOf(schema, *schema.findTable(child), 0));
}

QString idsWhere(const PatternGuide& guide, const std::function<bool(const Pattern&)>& test) {
    QStringList ids;
    for (const Pattern& pattern : guide.patterns) {
        if (test(pattern))
            ids << QString::fromStdString(pattern.paperNumber.empty() ? pattern.id
                                                                      : pattern.id + "/" + pattern.paperNumber);
    }
    return ids.join(" ");
}

const Pattern& patternOf(const PatternGuide& guide, std::string_view id) {
    return guide.patterns.at(std::ranges::find(guide.patterns, id, &Pattern::id) - guide.patterns.begin());
}

QString outcomeOf(Bench& bench, std::string_view kind, std::string_view name) {
    for (const ReportEntry& entry : reportConversion(bench.analysis()).entries) {
        if (entry.kind == kind && entry.name == name)
            return QString::fromStdString(std::string(nameOf(entry.fate)) + ": " + entry.detail);
    }
    return "not reported";
}

} // namespace

class GuideTest : public QObject {
    Q_OBJECT

private slots:
    void eachPatternCanBeReachedFromEachOther_data() {
        QTest::addColumn<QString>("child");
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("patterns");
        const char* oneToMany = "two-families/1 one-family/2 two-htables/3 tall keyed-by-parent copy separate";
        QTest::newRow("one-to-one") << "plaque" << "one-to-one"
                                    << "two-families/1a one-family/1b two-htables/2 separate";
        QTest::newRow("one-to-many") << "harvest" << "one-to-many" << oneToMany;
        QTest::newRow("self-reference") << "tree" << "one-to-many" << oneToMany;
        QTest::newRow("many-to-many") << "visit" << "many-to-many"
                                      << "from-tree from-bee both-sides tall-from-tree tall-from-bee separate";
    }

    void eachPatternCanBeReachedFromEachOther() {
        QFETCH(QString, child);
        QFETCH(QString, kind);
        QFETCH(QString, patterns);
        Bench bench = orchard();
        const PatternGuide guide = guideFor(bench, child.toStdString());
        QCOMPARE(guide.kind, kind.toStdString());
        QCOMPARE(idsWhere(guide, [](const Pattern&) { return true; }), patterns);
        QCOMPARE(idsWhere(guide, &Pattern::current), "separate");
        for (const Pattern& first : guide.patterns) {
            const PatternGuide next =
                guideFor(bench.edit([&](Design& design) { design = *first.design; }), child.toStdString());
            QCOMPARE(idsWhere(next, &Pattern::current),
                     idsWhere(guide, [&](const Pattern& each) { return each.id == first.id; }));
            for (const Pattern& second : next.patterns) {
                bench.edit([&](Design& design) { design = *second.design; });
                QVERIFY2(bench.findings().errors == 0, qPrintable(bench.complaints()));
                QVERIFY2(patternOf(guideFor(bench, child.toStdString()), second.id).current,
                         (first.id + " to " + second.id).c_str());
            }
        }
    }

    void aPictureShowsWhereEachTableLies() {
        Bench bench = orchard();
        const PatternGuide guide = guideFor(bench, "harvest");
        const std::vector<PatternBox>& wide = patternOf(guide, "two-families").picture;
        QCOMPARE(wide.size(), 1U);
        QCOMPARE(wide[0].key, std::vector<std::string>{"id"});
        QCOMPARE(wide[0].families.at(1).items.at(0).kind, MemberKind::Nested);
        const std::vector<PatternBox>& two = patternOf(guide, "two-htables").picture;
        QCOMPARE(two.size(), 2U);
        QCOMPARE(two[0].families.at(1).items.at(0).kind, MemberKind::References);
    }

    void theWorkloadPicksTheCheapest() {
        Bench bench = orchard();
        bench.statement("yield", 100,
                        "SELECT t.tag, h.kilos FROM tree t JOIN harvest h ON h.tree_id = t.id WHERE t.id = :id");
        const PatternGuide guide = guideFor(bench, "harvest");
        QVERIFY(guide.questions.empty());
        QCOMPARE(idsWhere(guide, &Pattern::cheapest), "one-family/2");
        QVERIFY(patternOf(guide, "tall").preview.workloadMsAfter <
                patternOf(guide, "two-htables").preview.workloadMsAfter);
        bench.statement("one", 100, "SELECT kilos FROM harvest WHERE id = :id");
        QCOMPARE(idsWhere(guideFor(bench, "harvest"), &Pattern::cheapest), "two-htables/3");
    }

    void withoutAWorkloadItAsks() {
        Bench bench = orchard();
        const auto suggested = [&](std::string_view child, bool alone, bool together) {
            const PatternGuide guide = guideFor(bench, child);
            return guide.patterns.at(suggestPattern(guide, alone, together).pattern).id;
        };
        QCOMPARE(guideFor(bench, "plaque").questions.size(), 2U);
        QCOMPARE(idsWhere(guideFor(bench, "plaque"), &Pattern::cheapest), "");
        QCOMPARE(suggested("plaque", false, true), "one-family");
        QCOMPARE(suggested("plaque", false, false), "two-families");
        QCOMPARE(suggested("plaque", true, true), "two-htables");
        QCOMPARE(suggested("harvest", true, true), "copy");
        QCOMPARE(suggested("harvest", false, true), "one-family");
        QCOMPARE(suggested("visit", true, true), "both-sides");
        bench.facts("harvest", "tree_id", {.topShare = 0.5});
        QCOMPARE(suggested("harvest", false, true), "tall");
    }

    void theReportAccountsForEverything() {
        Bench bench = orchard();
        const ConversionReport report = reportConversion(bench.analysis());
        QCOMPARE(aspectSummary(report, Aspect::Tables), "6 kept");
        QCOMPARE(aspectSummary(report, Aspect::PrimaryKeys), "5 kept, 1 replaced");
        QCOMPARE(aspectSummary(report, Aspect::ForeignKeys), "5 now the application's job");
        QVERIFY(std::ranges::is_sorted(report.entries, {}, &ReportEntry::aspect));
        VERIFY_SAYS(outcomeOf(bench, "no primary key", "frost"), "replaced: A generated row number");
        VERIFY_SAYS(outcomeOf(bench, "foreign key", "harvest (tree_id) to tree"), "ON DELETE it must cascade");
        VERIFY_SAYS(outcomeOf(bench, "unique", "tree (tag)"), "application");
        VERIFY_SAYS(outcomeOf(bench, "not null", "harvest (id, tree_id, kilos)"), "application");
        VERIFY_SAYS(outcomeOf(bench, "check", "tree"), "age >= 0");
        VERIFY_SAYS(outcomeOf(bench, "default", "tree.age"), "must write 1");
        VERIFY_SAYS(outcomeOf(bench, "generated id", "tree (id)"), "replaced");
        VERIFY_SAYS(outcomeOf(bench, "index", "harvest (tree_id)"), "application");
        VERIFY_SAYS(outcomeOf(bench, "view", "old_tree"), "application");
        VERIFY_SAYS(outcomeOf(bench, "trigger", "weigh"), "application");
    }

    void theReportFollowsTheDesign() {
        Bench bench = orchard();
        const Design nested = *patternOf(guideFor(bench, "harvest"), "one-family").design;
        bench.edit([&](Design& design) {
            design = nested;
            std::erase_if(design.htables,
                          [](const HTable& htable) { return htable.root == "frost" || htable.root == "plaque"; });
            design.omitted = {{"frost", "", "Kept on paper"}, {"bee", "kind", "Never used"}};
            design.htables.push_back({"by_tag", "tree", {{{"tag"}}}});
        });
        VERIFY_SAYS(outcomeOf(bench, "table", "harvest"), "replaced: By cells nested in each tree");
        VERIFY_SAYS(outcomeOf(bench, "primary key", "harvest (id)"), "application");
        VERIFY_SAYS(outcomeOf(bench, "foreign key", "harvest (tree_id) to tree"), "replaced");
        VERIFY_SAYS(outcomeOf(bench, "index", "harvest (tree_id)"), "replaced");
        VERIFY_SAYS(outcomeOf(bench, "unique", "tree (tag)"), "replaced: By the row key of by_tag");
        QCOMPARE(outcomeOf(bench, "table", "frost"), "left behind: Kept on paper");
        QCOMPARE(outcomeOf(bench, "column", "bee.kind"), "left behind: Never used");
        VERIFY_SAYS(outcomeOf(bench, "table", "plaque"), "missing");
    }
};

QTEST_GUILESS_MAIN(GuideTest)
#include "guide_test.moc"
