#include "app/export/java/java_export.h"
#include "engine/load/descriptors.h"
#include "engine/load/loader.h"
#include "engine/remote/cluster.h"
#include "engine/run/executor.h"
#include "engine/sample/parameters.h"
#include "engine/verify/answer_judge.h"
#include "engine/verify/source_database.h"
#include "engine/verify/stored_rows.h"
#include "model/file/design_json.h"
#include "model/file/files.h"
#include "model/import/import.h"
#include "model/import/text.h"
#include "model/layout/row_key.h"
#include "tests/support/random_design.h"
#include "tests/support/random_statement.h"

#include <QProcess>
#include <QTest>
#include <fmt/core.h>

#include <deque>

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
                                 {"shout", "SELECT upper(nick) FROM \"new member\" WHERE id = :id"},
                                 {"double", "UPDATE \"new member\" SET fee = fee * 2 WHERE id = :id"}}};
    std::string design = "{'htables': [{'name': 'class', 'root': 'class'}, {'name': 'member', 'root': 'new member'},"
                         " {'name': 'by_class', 'root': 'new member', 'key': {'parts': [{'column': 'class_id'}, "
                         "{'column': 'id'}], 'salt': {'buckets': 2, 'parts': 1}},"
                         "  'families': [{'name': 'd', 'members': [{'table': 'new member'}, {'table': 'class', 'as': "
                         "'copy'}, {'table': 'visit', 'as': 'nested'}]}]}]}";
    std::ranges::replace(design, '\'', '"');
    project.setDesign(parseDesign(design));
    return project;
}

std::string callOf(const std::string& className, const std::string& method, const Row& parameters) {
    std::string line = className + ' ' + method;
    for (const Value& value : parameters) {
        const auto* blob = std::get_if<Blob>(&value);
        line += ' ' + (isNull(value) ? "-" : toHex(blob ? blob->bytes : displayText(value)));
    }
    return line + '\n';
}

std::vector<Row> rowsOf(const QString& line, const BoundStatement& statement) {
    std::vector<Row> rows;
    for (const QString& text : line.split(';', Qt::SkipEmptyParts)) {
        Row& row = rows.emplace_back();
        for (const QString& hex : text.chopped(1).split(',')) {
            const Type type = statement.results.at(row.size()).type.value_or(Type{TypeKind::Double});
            row.push_back(hex == "-" ? Value{} : fitValue(fromHex(hex.toStdString()).value(), type).value());
        }
    }
    return rows;
}

/// A design in a namespace of its own on the cluster, with its class.
struct Deployed {
    Deployed(const Project& project, std::shared_ptr<const Sample> rows, const std::string& name, Cluster& cluster)
        : name(name), sample(std::move(rows)) {
        Design design = project.design();
        const std::string space = fmt::format("{}{}", name, lsm::systemTime());
        for (HTable& htable : design.htables)
            htable.name.insert(0, space + ':');
        analysis = analyse(prepareScenario(project), design);
        java = javaClass(analysis, name);
        cluster.createNamespace(space);
        if (!cluster.describe(std::string(sequenceTable)))
            cluster.createTable(describeSequences());
        const auto into = [&](const std::string& table) {
            return [&cluster, table](std::string_view key, std::span<const lsm::ColumnValue> cells) {
                lsm::Counters unused;
                cluster.mutate(table, std::array{putOf(key, cells)}, unused);
            };
        };
        for (int index = 0; index < std::ssize(design.htables); ++index) {
            cluster.createTable(describeHTable(analysis.layout, design.htables[index], index, 1, *sample));
            loadHTable(analysis.layout, index, *sample, into(design.htables[index].name));
        }
        for (const TableColumn sequence : analysis.layout.sequences)
            loadSequence(analysis.schema(), sequence, highestId(*sample, sequence), into(std::string(sequenceTable)));
    }

    std::string differenceFrom(const Sample& rows, Cluster& cluster) const {
        for (int htable = 0; htable < std::ssize(analysis.layout.htables); ++htable) {
            if (const auto difference = compareCells(analysis.layout, htable, rows, cluster, {}))
                return difference->message;
        }
        return {};
    }

    std::string name;
    std::shared_ptr<const Sample> sample;
    Analysis analysis;
    JavaClass java;
};

/// Calls of a random design's class, each with what the source does on it.
struct Trial {
    Trial(uint64_t seed, Cluster& cluster) {
        Database database = randomDatabase(
            seed, {.dialect = std::array{Dialect::PostgreSql, Dialect::MySql, Dialect::Sqlite}[seed % 3], .tables = 3});
        Workload workload;
        for (uint64_t i = 0; i < 150; ++i)
            workload.statements.push_back(
                {fmt::format("s{}", i),
                 (i < 120 ? randomRead(database, seed * 1000 + i, 0) : randomWrite(database, seed * 1000 + i)).sql});
        // Sequences go by the table's name, which all trials share.
        std::erase_if(workload.statements, [&](const Statement& each) {
            return !generatedColumns(database.schema, bindStatement(database.schema, each.sql)).empty();
        });
        for (Table& table : database.schema.tables)
            table.rows = 1e6;
        Project project{.schema = database.schema, .workload = workload};
        for (uint64_t variant = seed; !deployed; variant += 1000) {
            project.setDesign(randomDesign(project.schema, variant));
            try {
                deployed.emplace(project, std::make_shared<const Sample>(project.schema, database.rows),
                                 fmt::format("Store{}", seed), cluster);
            } catch (const InputError& error) {
                if (!QString(error.what()).contains("as a Java class"))
                    throw;
            }
        }
        source.emplace(project.schema, *deployed->sample);
        for (size_t i = 0; i < workload.statements.size(); ++i) {
            if (deployed->java.methods[i].gap.empty())
                addCalls(i, seed);
        }
    }

    void addCalls(size_t index, uint64_t seed) {
        const Plan& plan = deployed->analysis.plans[index];
        for (const Row& parameters : drawParameters(source->snapshot(), *plan.statement, 2, seed)) {
            const auto verdict =
                plan.write ? source->write(*plan.statement, parameters, 0).verdict : SourceDatabase::Verdict::Applied;
            const bool refused = verdict == SourceDatabase::Verdict::KeyTaken && plan.write->unguardedKeys.empty() &&
                                 plan.statement->kind == StatementKind::Insert;
            if (verdict != SourceDatabase::Verdict::Applied && !refused)
                return;
            calls.push_back({index, parameters, refused});
            script += callOf(deployed->name, deployed->java.methods[index].name, parameters);
        }
    }

    struct Call {
        size_t statement = 0;
        Row parameters;
        bool refused = false;
    };

    std::optional<Deployed> deployed;
    std::optional<SourceDatabase> source;
    std::vector<Call> calls;
    std::string script;
};

} // namespace

class JavaClassTest : public QObject {
    Q_OBJECT

    const QString server_ = qEnvironmentVariable("ROWSMITH_TEST_HBASE");

    Cluster gateway() const {
        return Cluster(parseClusterUrl(
            fmt::format("thrift://127.0.0.1:{}", std::stoi(readFileBytes(server_.toStdString() + "/thrift.port")))));
    }

    /// Runs the scripts at once, and gives the lines that each wrote; nothing if Java failed.
    std::vector<QStringList> runClients(const QTemporaryDir& folder, const std::vector<std::string>& scripts) const {
        QStringList arguments{"java", server_, QDir(ROWSMITH_SOURCE_DIR).filePath("tests/hbase/CallStore.java"),
                              folder.path()};
        for (const std::string& script : scripts) {
            arguments << folder.filePath(QString::number(arguments.size()));
            writeFile(arguments.back().toStdString(), script);
        }
        if (QProcess::execute(ROWSMITH_SOURCE_DIR "/tests/hbase/server", arguments) != 0)
            return {};
        std::vector<QStringList> outputs;
        for (const QString& script : arguments.last(std::ssize(scripts)))
            outputs.push_back(QString::fromStdString(readFileBytes(script.toStdString() + ".out")).split('\n'));
        return outputs;
    }

    static void save(const QTemporaryDir& folder, const Deployed& deployed) {
        writeFile(folder.path().toStdString() + '/' + deployed.name + ".java", deployed.java.source);
    }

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
        QVERIFY(java.methods[6].gap.starts_with("its method only fetches"));
        QCOMPARE(java.methods[7].gap, "it has no method, as it computes fee by an expression");
    }

    void doesWhatTheSourceDoes() {
        if (server_.isEmpty())
            QSKIP("ROWSMITH_TEST_HBASE does not name the folder of a running test server");
        Cluster cluster = gateway();
        const QTemporaryDir folder;
        std::deque<Trial> trials;
        std::vector<std::string> scripts;
        for (uint64_t seed = 1; seed <= std::max(3U, qEnvironmentVariable("ROWSMITH_JAVA_TRIALS").toUInt()); ++seed) {
            scripts.push_back(trials.emplace_back(seed, cluster).script);
            save(folder, *trials.back().deployed);
        }
        const std::vector<QStringList> outputs = runClients(folder, scripts);
        QCOMPARE(outputs.size(), trials.size());
        for (size_t t = 0; t < trials.size(); ++t) {
            const Deployed& deployed = *trials[t].deployed;
            QVERIFY(trials[t].calls.size() > 20);
            for (qsizetype line = 0; const auto& [index, parameters, refused] : trials[t].calls) {
                const BoundStatement& statement = *deployed.analysis.plans[index].statement;
                const QString& output = outputs[t][line++];
                const std::string what =
                    fmt::format("{}: {}", deployed.name, deployed.analysis.scenario->workload->statements[index].sql);
                QVERIFY2((output == "refused") == refused, what.c_str());
                const Progress unwatched;
                AnswerJudge judge(deployed.analysis.schema(), statement, *deployed.sample, unwatched);
                const auto fault = statement.write ? std::nullopt
                                                   : judge.judge(rowsOf(output, statement),
                                                                 judge.expected(parameters, 0), parameters, 0);
                if (fault)
                    QTest::qFail((what + '\n' + *fault + '\n' + deployed.java.methods[index].code).c_str(), __FILE__,
                                 __LINE__);
            }
            QCOMPARE(deployed.differenceFrom(trials[t].source->snapshot(), cluster), "");
        }
    }

    void twoClientsKeepEveryCopyRight() {
        if (server_.isEmpty())
            QSKIP("ROWSMITH_TEST_HBASE does not name the folder of a running test server");
        const Project project = club();
        const auto row = [](auto... values) { return Row{Value(values)...}; };
        const std::vector<std::vector<Row>> rows{
            {row(1L, "a", 0L), row(2L, "b", 0L)}, {row(1L, 1L, "x", "500.00"), row(2L, 2L, "y", "500.00")}, {}};
        Cluster cluster = gateway();
        const Deployed deployed(project, std::make_shared<const Sample>(project.schema, rows), "Club", cluster);
        const QTemporaryDir folder;
        save(folder, deployed);
        constexpr int64_t rounds = 40;
        std::vector<std::string> scripts(2);
        Dice dice(1);
        for (int64_t step = 0; step < 2 * rounds; ++step) {
            const auto any = [&] { return int64_t{1} + dice.below(2); };
            scripts[step % 2] += callOf("Club", "rename", row(std::to_string(step), any())) +
                                 callOf("Club", "switch_", row(any(), any())) + callOf("Club", "grow", row(1L, 1L)) +
                                 callOf("Club", "visit", row(any())) + callOf("Club", "charge", row("1.25", 2L));
        }
        QCOMPARE(runClients(folder, scripts).size(), 2);

        const auto answer = [&](const std::string& sql) {
            return execute(deployed.analysis, planStatement(deployed.analysis, prepareStatement(*project.schema, sql)),
                           {}, cluster)
                .rows;
        };
        const Sample after(project.schema,
                           {answer("SELECT * FROM \"class\" ORDER BY id"),
                            answer("SELECT * FROM \"new member\" ORDER BY id"), answer("SELECT * FROM visit")});
        QCOMPARE(deployed.differenceFrom(after, cluster), "");
        QCOMPARE(displayText(after.rows(0)[0][2]), "80");
        QCOMPARE(displayText(after.rows(1)[1][3]), "400.00");
        QCOMPARE(after.rowCount(2), 2 * rounds);
    }
};

QTEST_GUILESS_MAIN(JavaClassTest)
#include "java_class_test.moc"
