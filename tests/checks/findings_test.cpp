#include "model/error.h"
#include "model/file/design_json.h"
#include "rules/checks/catalogue.h"
#include "rules/guide/conversion_report.h"
#include "rules/guide/pattern_guide.h"
#include "tests/checks/bench.h"
#include "tests/checks/careless_design.h"
#include "tests/sample/random_schema.h"

#include <QFile>
#include <QRegularExpression>
#include <QTest>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

using namespace rowsmith;

namespace {

Analysis carelessAnalysis(int seed) {
    Schema schema = randomSchema(seed, 2 + seed % 4);
    for (size_t table = 0; table < schema.tables.size(); ++table)
        schema.tables[table].rows = std::pow(10.0, 2 + (seed + 3 * table) % 7);
    Project project{.schema = std::move(schema)};
    project.workload = randomWorkload(*project.schema, seed % 9, seed);
    return analyse(prepareScenario(project), carelessDesign(project.schema, seed % 13, seed));
}

int seedCount(int usual) {
    return std::max(usual, qEnvironmentVariableIntValue("ROWSMITH_SEEDS"));
}

std::set<std::string> errorIds(const Findings& findings) {
    std::set<std::string> ids;
    for (const Finding& finding : findings.all) {
        if (finding.severity == Severity::Error)
            ids.insert(finding.id);
    }
    return ids;
}

Bench kilns() {
    Bench bench("CREATE TABLE kiln (id INT PRIMARY KEY, site INT NOT NULL); CREATE TABLE pot (id INT PRIMARY KEY, "
                "glaze INT NOT NULL);");
    bench.rows("kiln", 1e5)
        .rows("pot", 1e7)
        .facts("kiln", "site", {.distinct = 1000})
        .facts("pot", "glaze", {.distinct = 1000});
    bench.statement("at_site", 1, "SELECT id FROM kiln WHERE site = :site")
        .statement("glazed", 1, "SELECT id FROM pot WHERE glaze = :glaze");
    return bench;
}

} // namespace

class FindingsTest : public QObject {
    Q_OBJECT

private slots:
    void areGroupedByRuleAndRankedByEffect() {
        Bench bench = kilns();
        bench.edit([](Design& design) { design.htables[0].name = "a kiln"; });
        const Findings& findings = bench.findings();
        QCOMPARE(findings.groups[0].rule, "illegal-name");
        QCOMPARE(findings.groups[1].rule, "full-scan");
        QCOMPARE(findings.groups[1].count, 2);
        QCOMPARE(findings.all[1].id, "full-scan:glazed");
        QVERIFY(findings.all[1].effect > 0.9);
        QCOMPARE(findings.all[1].subject.statement, 1);
        QCOMPARE(findings.all[1].subject.htable, 1);
        QCOMPARE(findings.groups.back().severity, Severity::Note);
    }

    void aLargeImportOpensQuietly() {
        std::string ddl = "CREATE TABLE t0 (id SERIAL PRIMARY KEY);";
        for (int i = 1; i < 400; ++i)
            ddl += fmt::format("CREATE TABLE t{} (id SERIAL PRIMARY KEY, up INT REFERENCES t{} (id), code VARCHAR(9) "
                               "UNIQUE, body BYTEA);",
                               i, i / 3);
        Bench bench(ddl);
        QCOMPARE(bench.findings().all.size(), 1U);
        QCOMPARE(bench.verdict("workload-missing"), "warning");
        bench.edit([](Design& design) { design.htables.clear(); });
        QCOMPARE(bench.findings().groups.size(), 2U);
        QCOMPARE(bench.fix("unmapped:t0", "each of the 400").findings().errors, 0);
    }

    void anAcceptanceOutlivesOtherEdits() {
        Bench bench = kilns();
        const Finding warning = bench.finding("full-scan:at_site");
        QVERIFY_THROWS_EXCEPTION(InputError, bench.edit([&](Design& design) { acceptFinding(design, warning, " "); }));
        bench.edit([&](Design& design) { acceptFinding(design, warning, "Runs at night"); });
        QCOMPARE(bench.findings().warnings, 1);
        bench.fix("full-scan:glazed").edit([](Design& design) { std::ranges::reverse(design.htables); });
        bench.edit([](Design& design) { design = parseDesign(designText(design)); });
        QCOMPARE(bench.findings().all.back().acceptedReason, "Runs at night");
        QVERIFY(bench.findings().groups.back().accepted);
        QVERIFY(Bench(bench).fix(warning.id).design().accepted.empty());
        QVERIFY(
            !bench.edit([&](Design& design) { withdrawAcceptance(design, warning.id); }).finding(warning.id).accepted);
    }

    void aPreviewIsWhatTheFixThenDoes() {
        Bench bench = kilns();
        const Preview preview = bench.fixes("full-scan:glazed").front().preview;
        QCOMPARE(preview.workloadMsBefore, bench.analysis().workloadMs);
        QCOMPARE(preview.findings.cleared.front().id, "full-scan:glazed");
        VERIFY_SAYS(QString::fromStdString(preview.summary()), "clears 1 warning");
        QCOMPARE(preview.workloadMsAfter, bench.fix("full-scan:glazed").analysis().workloadMs);
        QCOMPARE(preview.storageBytesAfter, bench.analysis().storageBytes);
    }

    void everyOfferedFixClearsItsFindingAndAddsNoError() {
        const QRegularExpression brokenNumber("\\b(nan|inf)\\b");
        std::map<std::string_view, int> fixed;
        for (int seed = 0; seed < seedCount(100); ++seed) {
            const Analysis analysis = carelessAnalysis(seed);
            const Findings findings = checkDesign(analysis);
            const std::set<std::string> errors = errorIds(findings);
            QCOMPARE(errorIds(checkErrors(analysis)), errors);
            for (const Finding& finding : findings.all) {
                QCOMPARE(findings.find(finding.id), &finding);
                QVERIFY2(!QString::fromStdString(finding.message).contains(brokenNumber), finding.message.c_str());
                for (const Fix& fix : offeredFixes(analysis, findings, finding)) {
                    // Through the file format, as the command line applies it.
                    const Findings after =
                        checkDesign(analyse(analysis.scenario, parseDesign(designText(fix.apply("why")))));
                    const std::string place = fmt::format("seed {}, {}: {}", seed, finding.id, fix.title);
                    QVERIFY2(!after.find(finding.id), place.c_str());
                    QVERIFY2(std::ranges::includes(errors, errorIds(after)), place.c_str());
                    ++fixed[finding.rule];
                }
            }
        }
        QVERIFY2(fixed.size() >= 20, fmt::format("only {} rules had fixes", fixed.size()).c_str());
    }

    void fixesAloneLeadToADesignWithoutErrors() {
        for (int seed = 0; seed < seedCount(150); ++seed) {
            Analysis analysis = carelessAnalysis(seed);
            for (Findings findings = checkDesign(analysis); findings.errors > 0; findings = checkDesign(analysis)) {
                std::vector<Fix> fixes;
                for (int i = 0; i < findings.errors && fixes.empty(); ++i)
                    fixes = offeredFixes(analysis, findings, findings.all[i]);
                QVERIFY2(!fixes.empty(),
                         fmt::format("seed {}, {}: {}\n{}", seed, findings.all[0].id, findings.all[0].message,
                                     QString::fromStdString(designText(*analysis.design)).simplified().toStdString())
                             .c_str());
                analysis = analyse(analysis.scenario, fixes.front().apply());
            }
            QCOMPARE(reportConversion(analysis).count(Aspect::Tables, Fate::Missing), 0);
        }
    }

    void noPatternLosesData() {
        for (int seed = 0; seed < seedCount(60); ++seed) {
            const Analysis analysis = carelessAnalysis(seed);
            const Findings findings = checkDesign(analysis);
            for (const Relationship& relationship :
                 findings.errors == 0 ? relationships(analysis.schema()) : std::vector<Relationship>{}) {
                for (const Pattern& pattern : guidePatterns(analysis, findings, relationship).patterns) {
                    for (const Finding& added : pattern.preview.findings.added) {
                        QVERIFY2(
                            added.rule != "unmapped" && (added.rule != "rows-lost" || added.id.ends_with(":marker")) &&
                                added.rule != "unresolved" && added.rule != "key-not-unique",
                            fmt::format("seed {}, {}: {}\n{}", seed, pattern.id, added.message,
                                        QString::fromStdString(designText(*pattern.design)).simplified().toStdString())
                                .c_str());
                    }
                }
            }
        }
    }

    void theReferenceIsCurrent() {
        QFile page(ROWSMITH_SOURCE_DIR "/docs/rules.md");
        QVERIFY(page.open(QIODevice::ReadOnly | QIODevice::Text));
        QVERIFY2(page.readAll().toStdString() == ruleReference(),
                 "Run: build/rowsmith rules --markdown > docs/rules.md");
        QVERIFY_THROWS_EXCEPTION(InputError, ruleInfo("hot-spot"));
    }
};

QTEST_GUILESS_MAIN(FindingsTest)
#include "findings_test.moc"
