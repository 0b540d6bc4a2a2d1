#include "engine/verify/verify.h"
#include "model/error.h"
#include "model/file/design_json.h"
#include "rules/checks/fixes.h"
#include "tests/checks/careless_design.h"
#include "tests/support/random_database.h"

#include <QTest>
#include <fmt/core.h>

#include <algorithm>
#include <array>

using namespace rowsmith;
using namespace rowsmith::testing;

namespace {

/// Applies fixes until no error is left, and then one for a warning, so that those are put to the test too.
Analysis mended(Analysis analysis, Dice& dice) {
    for (bool last = false; !last;) {
        const Findings findings = checkDesign(analysis);
        std::vector<Fix> fixes;
        for (size_t i = 0; i < findings.all.size() && fixes.empty(); ++i) {
            last = findings.all[i].severity != Severity::Error;
            fixes = offeredFixes(analysis, findings, findings.all[i]);
        }
        if (fixes.empty())
            break;
        analysis = analyse(analysis.scenario, dice.pick(fixes).apply());
    }
    return analysis;
}

/// A value that is refused out loud needs only a warning.
bool isForetoldRefusal(const std::string& message, const Findings& findings) {
    const auto foretold = [&](std::string_view words, std::string_view rule) {
        return message.find(words) != std::string::npos && std::ranges::count(findings.all, rule, &Finding::rule) > 0;
    };
    return foretold("does not fit a padding", "lossy-encoding") || foretold("a row key has 1 to", "size-limit");
}

} // namespace

class MendedDesignTest : public QObject {
    Q_OBJECT

private slots:
    /// The other half of the promise that each wrong answer has an error to say why.
    void aDesignWithoutErrorsKeepsEveryRowAndAnswer() {
        const int seeds = std::max(45, qEnvironmentVariableIntValue("ROWSMITH_SEEDS"));
        int verified = 0;
        for (int seed = 0; seed < seeds; ++seed) {
            const Database database = randomDatabase(
                seed, {.dialect = std::array{Dialect::Sqlite, Dialect::PostgreSql, Dialect::MySql}[seed % 3]});
            Project project{.schema = database.schema};
            project.workload = randomWorkload(database.schema, 6, seed);
            Dice dice(seed);
            const Analysis analysis =
                mended(analyse(prepareScenario(project), carelessDesign(project.schema, 4 + seed % 9, seed)), dice);
            const auto report = [&](const std::string& fault) {
                const QByteArray design = QByteArray::fromStdString(designText(*analysis.design)).simplified();
                QTest::qFail(fmt::format("seed {}: {}\n{}", seed, fault, design.constData()).c_str(), __FILE__,
                             __LINE__);
            };
            const Findings findings = checkDesign(analysis);
            if (findings.errors > 0) {
                report("No fix helps with " + findings.all.front().message);
                continue;
            }
            try {
                SampleStore store(std::make_shared<const Sample>(project.schema, database.rows), 1);
                for (const auto& [subject, message] : verifyDesign(analysis, store, {.runs = 3}).differences) {
                    const auto statement = std::ranges::find(project.workload->statements, subject, &Statement::name);
                    if (!isForetoldRefusal(message, findings))
                        report((statement == project.workload->statements.end() ? subject : statement->sql) + ": " +
                               message);
                }
                ++verified;
            } catch (const InputError& error) {
                report(error.what());
            }
        }
        QVERIFY(verified > seeds / 2);
    }
};

QTEST_GUILESS_MAIN(MendedDesignTest)
#include "mended_design_test.moc"
