#include "engine/verify/verify.h"

#include "engine/run/executor.h"
#include "engine/sample/parameters.h"
#include "engine/verify/answer_judge.h"
#include "engine/verify/source_database.h"
#include "engine/verify/stored_rows.h"
#include "model/wording.h"
#include "rules/plan/write_planner.h"

#include <fmt/core.h>

namespace rowsmith {
namespace {

/// One instant for the design and the source, so that the present time is the same in both.
int64_t presentMicros() {
    return lsm::systemTime() * 1000;
}

std::string withParameters(const BoundStatement& statement, const Row& parameters, const std::string& fault) {
    std::vector<std::string> parts;
    parts.reserve(parameters.size());
    for (size_t i = 0; i < parameters.size(); ++i)
        parts.push_back(fmt::format("{} = {:.40}", statement.parameters[i].name, displayText(parameters[i])));
    return parts.empty() ? capitalised(fault) : fmt::format("With {}, {}", listed(parts), fault);
}

class Verifier {
public:
    Verifier(const Analysis& analysis, const Sample& sample, Backend& backend, const VerifyOptions& options,
             const Progress& progress)
        : analysis_(analysis), sample_(sample), backend_(backend), options_(options), progress_(progress) {}

    void checkRowsAndReads() {
        for (const DesignProblem& problem : analysis_.layout.problems)
            differ(problem.htable < 0 ? analysis_.design->name : analysis_.layout.htables[problem.htable].name,
                   capitalised(problem.message) + '.');
        for (int table = 0; table < std::ssize(analysis_.schema().tables); ++table)
            result_.rows += sample_.rowCount(table);
        std::ranges::move(rebuildRows(analysis_, sample_, backend_, progress_),
                          std::back_inserter(result_.differences));
        forEachPlan("Comparing reads", [&](const std::string& name, const Plan& plan) {
            if (!plan.error.empty())
                differ(name, plan.error);
            else if (!plan.write)
                checkRead(result_.trials.emplace_back(StatementTrial{name}), plan);
        });
    }

    void checkWrites(SampleStore& store) {
        // Against a store that is wrong already, every write would look wrong.
        bool sound = result_.differences.empty();
        std::optional<SourceDatabase> source;
        // Deletes come last, as they can empty a small table that the other writes need.
        for (const bool deletes : {false, true}) {
            forEachPlan(deletes ? "Comparing deletes" : "Comparing writes",
                        [&](const std::string& name, const Plan& plan) {
                            if (!plan.write || (plan.statement->kind == StatementKind::Delete) != deletes || !sound ||
                                (writesSql(*plan.write) && !store.outside().usesOwnRelational()))
                                return;
                            if (!source)
                                source.emplace(analysis_.layout.schema, sample_, progress_);
                            store.invalidate(analysis_.layout, *plan.write);
                            checkWrite(result_.trials.emplace_back(StatementTrial{name}), plan, *source, store);
                            sound = result_.differences.empty();
                        });
        }
    }

    Verification take() { return std::move(result_); }

private:
    void differ(const std::string& subject, std::string message) {
        result_.differences.push_back({subject, std::move(message)});
    }

    void forEachPlan(std::string_view stage, const std::function<void(const std::string&, const Plan&)>& visit) const {
        for (size_t i = 0; i < analysis_.plans.size(); ++i) {
            progress_.report(stage, static_cast<double>(i) / static_cast<double>(analysis_.plans.size()));
            visit(analysis_.scenario->workload->statements[i].name, analysis_.plans[i]);
        }
    }

    std::vector<Row> parameterSets(const Sample& sample, const BoundStatement& statement) const {
        return statement.parameters.empty() ? std::vector<Row>(1)
                                            : drawParameters(sample, statement, options_.runs, options_.seed);
    }

    void checkRead(StatementTrial& trial, const Plan& plan) {
        AnswerJudge judge(analysis_.schema(), *plan.statement, sample_, progress_);
        Executor executor(analysis_, plan, progress_);
        for (const Row& parameters : parameterSets(sample_, *plan.statement)) {
            ++trial.runs;
            const int64_t now = presentMicros();
            std::optional<std::vector<Row>> expected;
            std::optional<std::string> fault;
            try {
                expected = judge.expected(parameters, now);
                trial.withRows += expected->empty() ? 0 : 1;
                fault = judge.judge(executor.run(parameters, backend_, now).rows, *expected, parameters, now);
            } catch (const InputError& error) {
                trial.refused += expected ? 0 : 1;
                fault = expected ? std::optional(fmt::format("it fails: {}", error.what())) : std::nullopt;
            }
            if (fault)
                return differ(trial.name, withParameters(*plan.statement, parameters, *fault));
        }
    }

    /// How running the write on the design differs from what the source did.
    std::optional<std::string> faultOf(const Plan& plan, const Row& parameters, int64_t now,
                                       const SourceDatabase::Result& expected) {
        const bool applied = expected.verdict == SourceDatabase::Verdict::Applied;
        try {
            const int64_t changed = execute(analysis_, plan, parameters, backend_, progress_, now).changedRows;
            if (!applied)
                return "the source refuses it for a key that is taken, but the design does not";
            // A blind delete does not learn whether there was a row.
            if (changed != expected.changedRows &&
                !(plan.write->blind && plan.statement->kind == StatementKind::Delete))
                return fmt::format("it changes {} where the source changes {}",
                                   counted(static_cast<double>(changed), "row"), expected.changedRows);
        } catch (const InputError& error) {
            if (applied)
                return fmt::format("it fails: {}", error.what());
        }
        return std::nullopt;
    }

    void checkWrite(StatementTrial& trial, const Plan& plan, SourceDatabase& source, SampleStore& store) {
        const BoundStatement& statement = *plan.statement;
        for (const Row& parameters : parameterSets(source.snapshot(), statement)) {
            ++trial.runs;
            const int64_t now = presentMicros();
            for (const int column : plan.write->generatedColumns)
                store.setSequence({statement.write->table, column}, source.lastId({statement.write->table, column}));
            const SourceDatabase::Result expected = source.write(statement, parameters, now);
            const bool applied = expected.verdict == SourceDatabase::Verdict::Applied;
            trial.withRows += expected.changedRows > 0 ? 1 : 0;
            trial.refused += applied ? 0 : 1;
            // What else the source refuses is the application's to prevent, as the conversion report says.
            const bool guarded = expected.verdict == SourceDatabase::Verdict::KeyTaken &&
                                 plan.write->unguardedKeys.empty() && statement.write->insertedRows == 1 &&
                                 plan.write->generatedColumns.empty();
            if (const auto fault = applied || guarded ? faultOf(plan, parameters, now, expected) : std::nullopt)
                return differ(trial.name, withParameters(statement, parameters, *fault));
        }
        std::set<int> changed = source.takeChangedTables();
        changed.insert(statement.write->table);
        for (const Difference& difference : compareTables(changed, source.snapshot()))
            differ(trial.name, "After it has run, " + difference.message);
    }

    /// Looks at all that holds the tables, and not only at what a plan writes: its fault may be that it leaves one out.
    std::vector<Difference> compareTables(const std::set<int>& tables, const Sample& rows) {
        const Layout& layout = analysis_.layout;
        std::vector<Difference> found;
        const auto note = [&](std::optional<Difference> difference) {
            if (difference)
                found.push_back(std::move(*difference));
        };
        for (int index = 0; index < std::ssize(layout.htables); ++index) {
            if (std::ranges::any_of(layout.htables[index].nodes,
                                    [&](const Node& node) { return tables.contains(node.table); }))
                note(compareCells(layout, index, rows, backend_, progress_));
        }
        const OutsideParts outside = allOutsideParts(layout);
        for (const int index : outside.searchIndexes) {
            if (tables.contains(layout.searchIndexes[index].table))
                note(compareDocuments(layout, index, rows, *backend_.outside.search, progress_));
        }
        for (const int table : outside.tables) {
            if (tables.contains(table))
                std::ranges::move(compareRelational(layout, table, rows, backend_, progress_),
                                  std::back_inserter(found));
        }
        return found;
    }

    const Analysis& analysis_;
    const Sample& sample_;
    Backend& backend_;
    const VerifyOptions& options_;
    const Progress& progress_;
    Verification result_;
};

} // namespace

std::string Verification::caveat() const {
    std::vector<std::string> idle;
    for (const StatementTrial& trial : trials) {
        if (trial.withRows == 0)
            idle.push_back(trial.name);
    }
    return idle.empty()
               ? ""
               : fmt::format(" That shows little for {}, which found or changed no row in any run.", listed(idle));
}

Verification verifyDesign(const Analysis& analysis, SampleStore& store, const VerifyOptions& options,
                          const Progress& progress) {
    try {
        store.loadAll(analysis, progress);
    } catch (const InputError& error) {
        return {{{analysis.design->name, fmt::format("The sample cannot be stored. {}", error.what())}}};
    }
    EngineBackend backend = store.backend();
    Verifier verifier(analysis, store.sample(), backend, options, progress);
    verifier.checkRowsAndReads();
    verifier.checkWrites(store);
    return verifier.take();
}

Verification verifyStored(const Analysis& analysis, const Sample& sample, Backend& backend,
                          const VerifyOptions& options, const Progress& progress) {
    Verifier verifier(analysis, sample, backend, options, progress);
    verifier.checkRowsAndReads();
    return verifier.take();
}

} // namespace rowsmith
