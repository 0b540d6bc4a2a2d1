#include "engine/run/executor.h"

#include "engine/run/row_changes.h"
#include "engine/run/write_sender.h"
#include "model/index_list.h"

#include <chrono>
#include <cmath>

namespace rowsmith {
namespace {

/// A read-modify-write starts again this often when another client gets in between.
constexpr int mostAttempts = 100;
constexpr int64_t noLimit = int64_t{1} << 40;

int64_t countOf(const Value& value) {
    const auto count = fitValue(value, {TypeKind::BigInt});
    return !count || isNull(*count) || std::get<int64_t>(*count) < 0 ? noLimit
                                                                     : std::min(std::get<int64_t>(*count), noLimit);
}

/// Feeds SQLite a page at a time, until it gives as many rows as the statement wants.
std::vector<Row> answer(const BoundStatement& statement, const ReadPlan& plan, std::span<const Value> operands,
                        Fetcher& fetcher, Evaluator& evaluator) {
    const auto add = [&](int use, const Row& row) { evaluator.add(use, row); };
    if (plan.accesses.empty() || !plan.accesses.front().paged) {
        fetcher.fetch(0, add);
        return evaluator.result();
    }
    const EarlyStop& stop = *statement.earlyStop;
    const int64_t limit = stop.extreme ? 1 : countOf(operands[stop.rows]);
    const int64_t wanted =
        limit + (statement.offset && !isNull(operands[*statement.offset]) ? countOf(operands[*statement.offset]) : 0);
    constexpr double largestFirstPage = 100'000;
    auto page = static_cast<int64_t>(
        std::clamp(std::ceil(static_cast<double>(wanted) * plan.accesses.front().pageRows), 1.0, largestFirstPage));
    for (;; page *= 4) {
        const bool more = fetcher.fetch(page, add);
        std::vector<Row> rows = evaluator.result();
        if (!more || (std::ssize(rows) >= limit && !(stop.extreme && isNull(rows.front().front()))))
            return rows;
    }
}

/// The row that a blind write names, with nothing but its identity. Nothing if no row can have that.
std::optional<Row> namedRow(const Table& table, const BoundStatement& statement, std::span<const Value> operands) {
    Row row(table.width());
    // The statement's SQL adds to its counters too, but only the amounts are sent.
    for (const Assignment& assignment : statement.write->assignments) {
        if (assignment.added)
            row[assignment.column] = int64_t{0};
    }
    for (const Predicate& predicate : statement.uses.front().predicates) {
        auto value = fitValue(operands[predicate.operands.front()], table.column(predicate.column).type);
        if (!value || isNull(*value))
            return std::nullopt;
        row[predicate.column] = std::move(*value);
    }
    return row;
}

const BoundStatement& statementOf(const Plan& plan) {
    return plan.write ? *plan.write->statement : *plan.statement;
}

class Execution {
public:
    Execution(const Analysis& analysis, const Plan& plan, Evaluator& evaluator, Backend& backend,
              const Progress& progress)
        : analysis_(analysis), plan_(plan), statement_(statementOf(plan)), backend_(backend), progress_(progress),
          evaluator_(evaluator), operands_(evaluator.operands()) {}

    Outcome run() {
        for (int attempt = 0; attempt < mostAttempts; ++attempt) {
            evaluator_.clear();
            Fetcher fetcher(analysis_.layout, statement_, plan_.read, operands_, backend_, progress_);
            const bool blind = plan_.write && plan_.write->blind;
            const std::optional<Row> named = blind ? namedRow(writtenTable(), statement_, operands_) : std::nullopt;
            if (named)
                evaluator_.add(0, *named);
            std::vector<Row> rows = answer(statement_, plan_.read, operands_, fetcher, evaluator_);
            outcome_.accesses = fetcher.outcomes();
            for (size_t i = 0; i < outcome_.accesses.size(); ++i)
                charge(plan_.read.accesses[i].htable, outcome_.accesses[i].cost);
            if (!plan_.write) {
                outcome_.rows = std::move(rows);
                return std::move(outcome_);
            }
            if (write(rows, [&](const std::string& identity) { return named ? &*named : fetcher.find(0, identity); }))
                return std::move(outcome_);
        }
        throw InputError("The row kept changing while the statement was working out its new value.");
    }

private:
    const Table& writtenTable() const { return analysis_.schema().tables[statement_.write->table]; }

    void charge(int htable, Cost& cost) {
        cost.ms = clusterMs(cost, analysis_.scenario->hardware, htable < 0 ? 0 : analysis_.sizes[htable].missShare);
        outcome_.clusterMs += cost.ms;
        outcome_.cost += cost;
    }

    /// Returns false, having written nothing, if a row changed after it was read.
    bool write(const std::vector<Row>& results, const OldRows& oldRows) {
        const WritePlan& plan = *plan_.write;
        const CostSink sink = [this](int htable, Cost cost) { charge(htable, cost); };
        WriteSender sender(analysis_.layout, plan, operands_, backend_, sink);
        RowChanges changes(analysis_.layout, plan, backend_, sink, progress_);
        const auto nextIds = [&](int column, int64_t count) {
            return sender.drawIds({statement_.write->table, column}, count);
        };
        for (WrittenRow& row :
             writtenRows(analysis_.schema(), statement_, results, oldRows, nextIds, plan.incrementedColumns))
            changes.add(std::move(row));
        changes.cascade();
        progress_.check();
        const WriteSender::Result result = sender.send(changes);
        outcome_.changedRows = result == WriteSender::Result::Done ? std::ssize(results) : 0;
        return result != WriteSender::Result::RowChanged;
    }

    const Analysis& analysis_;
    const Plan& plan_;
    const BoundStatement& statement_;
    Backend& backend_;
    const Progress& progress_;
    Evaluator& evaluator_;
    Row operands_;
    Outcome outcome_;
};

} // namespace

Outcome execute(const Analysis& analysis, const Plan& plan, const Row& parameters, Backend& backend,
                const Progress& progress, std::optional<int64_t> now) {
    return Executor(analysis, plan, progress).run(parameters, backend, now);
}

Executor::Executor(const Analysis& analysis, const Plan& plan, const Progress& progress)
    : analysis_(analysis), plan_(plan), progress_(progress) {}

Outcome Executor::run(const Row& parameters, Backend& backend, std::optional<int64_t> now) {
    if (!plan_.error.empty())
        throw InputError(plan_.error);
    const auto start = std::chrono::steady_clock::now();
    Evaluator& evaluator =
        evaluator_ ? *evaluator_ : evaluator_.emplace(analysis_.schema(), statementOf(plan_), progress_);
    evaluator.setParameters(parameters, now);
    try {
        Outcome outcome = Execution(analysis_, plan_, evaluator, backend, progress_).run();
        outcome.cost.ms = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
        return outcome;
    } catch (const lsm::RequestError& error) {
        throw InputError("HBase would refuse this", error.what());
    }
}

std::vector<int> touchedHTables(const Plan& plan) {
    std::vector<int> htables;
    const auto addReads = [&](const ReadPlan& read) {
        for (const Access& access : read.accesses) {
            if (access.readsHTable())
                addOnce(htables, access.htable);
        }
    };
    addReads(plan.read);
    if (plan.write) {
        for (const Lookup& lookup : plan.write->lookups)
            addReads(lookup.plan);
        for (const Upkeep& upkeep : plan.write->upkeep)
            addOnce(htables, upkeep.node.htable);
    }
    return htables;
}

} // namespace rowsmith
