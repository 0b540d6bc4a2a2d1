#include "tests/export/java_trial.h"

#include "engine/load/descriptors.h"
#include "engine/load/loader.h"
#include "engine/outside/open_relational.h"
#include "engine/remote/solr/solr_search.h"
#include "engine/sample/parameters.h"
#include "engine/verify/answer_judge.h"
#include "engine/verify/source_database.h"
#include "engine/verify/stored_rows.h"
#include "model/file/files.h"
#include "model/import/text.h"
#include "model/layout/row_key.h"
#include "tests/support/answers.h"
#include "tests/support/random_design.h"
#include "tests/support/random_statement.h"

#include <QProcess>
#include <QUrl>
#include <fmt/core.h>

#include <deque>
#include <numeric>

namespace rowsmith::testing {
namespace {

std::string setting(const char* name) {
    return qEnvironmentVariable(name).toStdString();
}

std::unique_ptr<Cluster> gateway() {
    return std::make_unique<Cluster>(parseClusterUrl(fmt::format(
        "thrift://127.0.0.1:{}", std::stoi(readFileBytes(setting("ROWSMITH_TEST_HBASE") + "/thrift.port")))));
}

std::string outputOf(const QString& program, const QStringList& arguments, const std::string& input = {}) {
    QProcess process;
    process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    process.start(program, arguments);
    process.write(QByteArray::fromStdString(input));
    process.closeWriteChannel();
    if (!process.waitForFinished(-1) || process.exitCode() != 0)
        throw std::runtime_error(program.toStdString() + " failed");
    return process.readAll().trimmed().toStdString();
}

std::string sqlSideOf(const Layout& layout, const Sample& sample) {
    Database database{*layout.schema};
    for (int table = 0; table < std::ssize(database.schema.tables); ++table) {
        database.rows.push_back(sample.rows(table));
        std::erase_if(database.schema.tables[table].foreignKeys, [&](const ForeignKey& key) {
            return !layout.relational.contains(table) || !layout.relational.contains(key.table);
        });
    }
    return scriptOf(database);
}

/// Gives its address for us, and for JDBC.
std::pair<std::string, std::string> createDatabase(const JavaRig& rig, const std::string& name,
                                                   const std::string& script) {
    if (JavaRig::sqlDialect() == Dialect::Sqlite) {
        const std::string file = rig.path(name + ".sqlite");
        sqlite::Database(file, sqlite::Database::Mode::Write)
            .execute("PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;" + script);
        return {file, "jdbc:sqlite:" + file + "?foreign_keys=on&busy_timeout=30000"};
    }
    QUrl url(qEnvironmentVariable("ROWSMITH_TEST_DATABASE"));
    // The clients' own time zones are not UTC, so that the class has to see to that.
    const bool mySql = JavaRig::sqlDialect() == Dialect::MySql;
    if (mySql)
        outputOf("mariadb", {"--default-character-set=utf8mb4"},
                 fmt::format("SET time_zone = '+00:00'; CREATE DATABASE {0}; USE {0};\n{1}", name, script));
    else
        outputOf("psql", {"-Xq", "--set=ON_ERROR_STOP=1"},
                 fmt::format("CREATE DATABASE {0};\n\\c {0}\nSET TIME ZONE 'UTC';\n{1}", name, script));
    url.setPath('/' + QString::fromStdString(name));
    return {url.toString().toStdString(),
            fmt::format("jdbc:{}?user=rowsmith&password={}{}", url.toString(QUrl::RemoveUserInfo).toStdString(),
                        url.password().toStdString(),
                        mySql ? "&connectionTimeZone=+03:00&forceConnectionTimeZoneToSession=true"
                              : "&options=-c%20TimeZone=Asia/Tokyo")};
}

std::string differenceInSql(const Deployed& deployed, const Sample& rows) {
    const Schema& schema = deployed.analysis.schema();
    for (const int table : deployed.analysis.layout.relational) {
        TableRequest request{table, std::vector<int>(schema.tables[table].width())};
        std::iota(request.columns.begin(), request.columns.end(), 0);
        std::vector<Row> held;
        Cost cost;
        openRelational(deployed.database)
            ->select(schema, request)
            ->read(0, [&](Row row) { held.push_back(std::move(row)); }, cost, {});
        const std::string ours = tableText(held, schema.tables[table]);
        if (const std::string theirs = tableText(rows.rows(table), schema.tables[table]); ours != theirs)
            return fmt::format("SQL has\n{}\nin {}, and not\n{}", ours, schema.tables[table].name, theirs);
    }
    return {};
}

/// Where only its values tell a column's type, SQLite has 2 for what Java gives as 2.0.
std::optional<std::string> faultInRows(AnswerJudge& judge, std::vector<Row> rows, const Row& parameters) {
    const std::vector<Row> expected = judge.expected(parameters, 0);
    for (Row& row : rows) {
        for (size_t column = 0; column < row.size(); ++column) {
            const auto whole =
                std::holds_alternative<double>(row[column]) ? fitValue(row[column], {TypeKind::BigInt}) : std::nullopt;
            if (whole && std::ranges::any_of(expected, [&](const Row& each) { return each[column] == *whole; }))
                row[column] = *whole;
        }
    }
    return judge.judge(rows, expected, parameters, 0);
}

/// Calls of a random design's class, each with what the source does on it.
struct Trial {
    Trial(JavaRig& rig, uint64_t seed, Dialect dialect, bool outside) {
        Database database = randomDatabase(seed, {.dialect = dialect, .tables = 3});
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
        // So that plans search wherever they can.
        project.hardware.searchMs = project.hardware.searchHitMs = 0;
        for (uint64_t variant = seed; !deployed; variant += 1000) {
            Design design = randomDesign(project.schema, variant);
            if (outside)
                addRandomOutside(design, project.schema, variant);
            if (outside && (design.relational.empty() || design.searchIndexes.empty()))
                continue;
            project.setDesign(design);
            try {
                deployed.emplace(rig, project, std::make_shared<const Sample>(project.schema, database.rows),
                                 fmt::format("Store{}", seed));
            } catch (const InputError& error) {
                if (!QString(error.what()).contains("as a Java class"))
                    throw;
            }
        }
        source = std::make_unique<SourceDatabase>(project.schema, *deployed->sample);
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

    std::string faultIn(const QStringList& outputs) const {
        for (qsizetype line = 0; const auto& [index, parameters, refused] : calls) {
            const BoundStatement& statement = *deployed->analysis.plans[index].statement;
            const QString& output = outputs[line++];
            const Progress unwatched;
            AnswerJudge judge(deployed->analysis.schema(), statement, *deployed->sample, unwatched);
            std::optional<std::string> fault;
            if ((output == "refused") != refused || output.startsWith("failed"))
                fault = "It gave " + output.toStdString();
            else if (!statement.write)
                fault = faultInRows(judge, rowsOf(output, statement), parameters);
            if (fault)
                return *fault + '\n' + deployed->java.methods[index].code;
        }
        return calls.size() > 20 ? deployed->differenceFrom(source->snapshot())
                                 : "Too few of its statements have methods";
    }

    struct Call {
        size_t statement = 0;
        Row parameters;
        bool refused = false;
    };

    std::optional<Deployed> deployed;
    std::unique_ptr<SourceDatabase> source;
    std::vector<Call> calls;
    std::string script;
};

} // namespace

Dialect JavaRig::sqlDialect() {
    const std::string url = setting("ROWSMITH_TEST_DATABASE");
    return url.empty() ? Dialect::Sqlite : url.starts_with("mariadb") ? Dialect::MySql : Dialect::PostgreSql;
}

JavaRig::JavaRig() : cluster(gateway()) {}

std::vector<QStringList> JavaRig::runClients(const std::vector<std::string>& scripts) {
    QStringList arguments{"java", qEnvironmentVariable("ROWSMITH_TEST_HBASE"),
                          ROWSMITH_SOURCE_DIR "/tests/hbase/CallStore.java", folder.path()};
    for (const std::string& script : scripts) {
        arguments << folder.filePath(QString::number(arguments.size()));
        writeFile(arguments.back().toStdString(), script);
    }
    if (QProcess::execute(ROWSMITH_SOURCE_DIR "/tests/hbase/server", arguments) != 0)
        return {};
    // The gateway hangs up after an idle minute.
    cluster = gateway();
    std::vector<QStringList> outputs;
    for (const QString& script : arguments.last(std::ssize(scripts)))
        outputs.push_back(QString::fromStdString(readFileBytes(script.toStdString() + ".out")).split('\n'));
    return outputs;
}

Deployed::Deployed(JavaRig& rig, const Project& project, std::shared_ptr<const Sample> rows, const std::string& name,
                   const std::string& script)
    : rig(rig), name(name), sample(std::move(rows)) {
    Design design = project.design();
    const std::string space = fmt::format("{}_{}", asciiLower(name), lsm::systemTime());
    for (HTable& htable : design.htables)
        htable.name.insert(0, space + ':');
    for (SearchIndex& index : design.searchIndexes)
        index.name = fmt::format("{}_{}", space, &index - design.searchIndexes.data());
    analysis = analyse(prepareScenario(project), design);
    java = javaClass(analysis, name);
    writeFile(rig.path(name + ".java"), java.source);
    Cluster& cluster = *rig.cluster;
    cluster.createNamespace(space);
    if (!cluster.describe(std::string(sequenceTable)))
        cluster.createTable(describeSequences());
    const auto into = [&](const std::string& table) {
        return [&cluster, table](std::string_view key, std::span<const lsm::ColumnValue> cells) {
            lsm::Counters unused;
            cluster.mutate(table, std::array{putOf(key, cells)}, unused);
        };
    };
    const Layout& layout = analysis.layout;
    for (int index = 0; index < std::ssize(design.htables); ++index) {
        cluster.createTable(describeHTable(layout, design.htables[index], index, 1, *sample));
        loadHTable(layout, index, *sample, into(design.htables[index].name));
    }
    for (const TableColumn sequence : layout.sequences)
        loadSequence(analysis.schema(), sequence, highestId(*sample, sequence), into(std::string(sequenceTable)));
    for (const SearchIndexLayout& index : layout.searchIndexes)
        SolrSearch(parseSolrUrl(setting("ROWSMITH_TEST_SOLR"))).build(analysis.schema(), index, *sample, {});
    if (layout.relational.empty() && layout.searchIndexes.empty())
        return;
    std::string jdbc;
    std::tie(database, jdbc) = createDatabase(rig, space, script.empty() ? sqlSideOf(layout, *sample) : script);
    writeFile(rig.path(name + ".servers"), jdbc + '\n' + setting("ROWSMITH_TEST_SOLR") + '\n');
    if (!std::filesystem::exists(rig.path("drivers")))
        std::filesystem::create_directory_symlink(outputOf(ROWSMITH_SOURCE_DIR "/tests/hbase/server", {"jars", "jdbc"}),
                                                  rig.path("drivers"));
}

std::string Deployed::differenceFrom(const Sample& rows) const {
    for (int htable = 0; htable < std::ssize(analysis.layout.htables); ++htable) {
        if (const auto difference = compareCells(analysis.layout, htable, rows, *rig.cluster, {}))
            return difference->message;
    }
    for (const SearchIndexLayout& index : analysis.layout.searchIndexes) {
        SolrSearch solr(parseSolrUrl(setting("ROWSMITH_TEST_SOLR")));
        // An empty batch commits, so that the count leaves out what the class has removed.
        solr.add(analysis.schema(), index, {});
        const std::vector<bool> known = solr.has(analysis.schema(), index, rows.rows(index.table));
        if (std::ranges::count(known, false) > 0 || solr.count(analysis.schema(), index) != std::ssize(known))
            return index.name + " does not have just a document for each row";
    }
    return differenceInSql(*this, rows);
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
            const Value value = hex == "-" ? Value{} : fromHex(hex.toStdString()).value();
            row.push_back(fitValue(value, type).value_or(value));
        }
    }
    return rows;
}

std::string faultInRandomTrials(JavaRig& rig, const std::vector<Dialect>& dialects, bool outside) {
    std::deque<Trial> trials;
    std::vector<std::string> scripts;
    for (uint64_t seed = 1; seed <= std::max(3U, qEnvironmentVariable("ROWSMITH_JAVA_TRIALS").toUInt()); ++seed)
        scripts.push_back(trials.emplace_back(rig, seed, dialects[seed % dialects.size()], outside).script);
    const std::vector<QStringList> outputs = rig.runClients(scripts);
    if (outputs.empty())
        return "Java failed";
    std::string faults;
    size_t calls = 0;
    for (size_t i = 0; i < trials.size(); ++i) {
        calls += trials[i].calls.size();
        if (const std::string fault = trials[i].faultIn(outputs[i]); !fault.empty())
            faults += fmt::format("{}: {}\n", trials[i].deployed->name, fault);
    }
    fmt::print("{} calls on {} designs\n{}", calls, trials.size(), faults);
    return faults.substr(0, faults.find('\n'));
}

} // namespace rowsmith::testing
