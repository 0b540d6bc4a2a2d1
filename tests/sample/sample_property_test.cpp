#include "engine/sample/thin.h"
#include "engine/sample/value_maker.h"
#include "model/assume/column_defaults.h"
#include "model/collation.h"
#include "tests/sample/inspect.h"
#include "tests/sample/random_schema.h"

#include <QTest>
#include <fmt/core.h>

#include <unordered_set>

using namespace rowsmith;

class SamplePropertyTest : public QObject {
    Q_OBJECT

private slots:
    void generatedRowsKeepEveryConstraint() {
        const int seeds = std::max(200, qEnvironmentVariableIntValue("ROWSMITH_SEEDS"));
        int64_t total = 0;
        for (int seed = 0; seed < seeds; ++seed) {
            const auto sample = generated(randomSchema(seed, 1 + seed % 7), 600, seed);
            const std::string broken = brokenConstraint(*sample);
            QVERIFY2(broken.empty(), fmt::format("seed {}: {}", seed, broken).c_str());
            QVERIFY(totalRows(*sample) <= 600);
            total += totalRows(*sample);
        }
        QVERIFY2(total > 200 * seeds, "Empty tables keep every constraint too, and prove nothing");
    }

    void thinnedRowsKeepEveryConstraint() {
        for (int seed = 0; seed < 60; ++seed) {
            const auto whole = generated(randomSchema(seed, 1 + seed % 7), 3000, seed);
            const Sample thinned(whole->schema(), thinRows(whole->schema(), *whole, {.rows = 400, .seed = 3}));
            const std::string broken = brokenConstraint(thinned);
            QVERIFY2(broken.empty(), fmt::format("seed {}: {}", seed, broken).c_str());
            QVERIFY2(totalRows(thinned) <= 400, fmt::format("seed {}", seed).c_str());
            QVERIFY2(totalRows(thinned) >= std::min<int64_t>(totalRows(*whole), 400) / 2,
                     fmt::format("seed {}: {} of {}", seed, totalRows(thinned), totalRows(*whole)).c_str());
        }
    }

    void aThousandTablesKeepEveryConstraint() {
        const auto sample = generated(randomSchema(5, 1000), 20'000);
        QCOMPARE(brokenConstraint(*sample), "");
        QVERIFY(totalRows(*sample) <= 20'000);
    }

    void theSeedAloneDecidesTheRows() {

        const Schema schema{.tables = {{.name = "notes", .columns = {{.name = "body"}}, .rows = 10'000}}};
        QVERIFY(generated(schema, 10'000, 4)->rows(0) == generated(schema, 10'000, 4)->rows(0));
        QVERIFY(generated(schema, 10'000, 4)->rows(0) != generated(schema, 10'000, 5)->rows(0));
    }

    void textsDifferAndHaveTheAssumedWidth() {
        const Collation loosest{.letterCase = Collation::Case::Blind, .accentBlind = true, .padSpace = true};
        for (int number = 0; number <= static_cast<int>(Meaning::Flag); ++number) {
            for (const int length : {0, 3, 12, 30}) {
                const Table table{.columns = {{.type = {.length = length}, .nullable = false}}};
                const Limits limits = limitsOf(table, Dialect::Generic).front();
                const ColumnStatistics statistics =
                    assumeColumn(table.columns[0], limits, static_cast<Meaning>(number), 20'000);
                const ValueMaker maker(table.columns[0], static_cast<Meaning>(number), limits, statistics, 9);
                std::unordered_set<std::string> seen;
                double width = 0;
                for (uint32_t code = 0; code < maker.count(); ++code) {
                    const std::string text = displayText(maker.at(code));
                    QVERIFY2(seen.insert(foldText(text, loosest)).second && (length == 0 || std::ssize(text) <= length),
                             text.c_str());
                    width += static_cast<double>(text.size()) / maker.count();
                }
                QVERIFY2(std::abs(width - statistics.width) <= 0.2 * statistics.width,
                         fmt::format("meaning {} in {}: {} for {}", number, length, width, statistics.width).c_str());
            }
        }
    }
};

QTEST_GUILESS_MAIN(SamplePropertyTest)
#include "sample_property_test.moc"
