#include "rules/advisor/costing.h"

#include "model/error.h"
#include "model/index_list.h"
#include "rules/plan/read_planner.h"

#include <map>
#include <set>

namespace rowsmith {
namespace {

/// Times that one read is planned, beyond those that show what each candidate does for it.
constexpr int mostTrials = 40;

class OptionFinder {
public:
    OptionFinder(Workbench& bench, const Candidates& candidates, const BoundStatement& statement)
        : bench_(bench), statement_(statement) {
        for (const TableUse& use : statement.uses) {
            addOnce(related_, bench.touching(use.table));
            if (candidates.bases[use.table] >= 0)
                addOnce(bases_, candidates.bases[use.table]);
        }
        for (const std::vector<int>& seed : candidates.seeds) {
            std::vector<int> chosen = related_;
            std::erase_if(chosen, [&](int candidate) { return !std::ranges::binary_search(seed, candidate); });
            tryOn(chosen);
        }
    }

    std::vector<ReadOption> find() {
        // A candidate is worth mixing with others if it beats the plain tables, or can stand in for one.
        const auto plain = tryOn(bases_);
        std::vector<int> useful = bases_;
        for (const int candidate : related_) {
            std::vector<int> chosen = bases_;
            addOnce(chosen, candidate);
            const auto beside = tryOn(chosen);
            std::erase_if(chosen, [&](int base) {
                return base != candidate && contains(bench_.holders(bench_.tablesOf(base).front()), candidate);
            });
            const auto instead = chosen.size() <= bases_.size() ? tryOn(chosen) : std::nullopt;
            if ((beside && contains(beside->candidates, candidate)) ||
                (instead && plain && instead->ms < 3 * plain->ms) || isKeyedByJoin(candidate))
                addOnce(useful, candidate);
        }
        branch(useful);
        std::ranges::stable_sort(options_, {}, &ReadOption::ms);
        return std::move(options_);
    }

private:
    /// Such a candidate may pay only together with another, which finds the rows that it is joined to.
    bool isKeyedByJoin(int candidate) const {
        const Node& root = bench_.analysis().layout.node({candidate, 0});
        return std::ranges::any_of(statement_.links, [&](const Link& link) {
            return statement_.uses[link.to].table == root.table &&
                   std::ranges::any_of(link.toColumns, [&](int column) { return root.places[column].field == 0; });
        });
    }

    std::optional<ReadOption> tryOn(const std::vector<int>& chosen) {
        for (const int candidate : related_)
            bench_.set(candidate, contains(chosen, candidate));
        try {
            const ReadPlan plan = planRead(bench_.analysis(), statement_);
            ReadOption option{.ms = plan.cost.ms};
            for (const Access& access : plan.accesses)
                addOnce(option.candidates, access.htable);
            std::erase(option.candidates, -1);
            std::ranges::sort(option.candidates);
            if (std::ranges::count(options_, option.candidates, &ReadOption::candidates) == 0)
                options_.push_back(option);
            return option;
        } catch (const InputError&) {
            return std::nullopt;
        }
    }

    /// The best plan, then the best without each of its candidates in turn, and so on, cheapest first.
    void branch(const std::vector<int>& useful) {
        std::multimap<double, std::vector<int>> open{{0, useful}};
        std::set<std::vector<int>> seen;
        for (int trials = 0; trials < mostTrials && !open.empty(); ++trials) {
            const std::vector<int> chosen = open.extract(open.begin()).mapped();
            const auto option = tryOn(chosen);
            for (const int candidate : option ? option->candidates : std::vector<int>{}) {
                std::vector<int> fewer = chosen;
                std::erase(fewer, candidate);
                if (seen.insert(fewer).second)
                    open.emplace(option->ms, std::move(fewer));
            }
        }
    }

    Workbench& bench_;
    const BoundStatement& statement_;
    std::vector<int> related_;
    std::vector<int> bases_;
    std::vector<ReadOption> options_;
};

/// Plans one write on the plain tables and then with each candidate beside them, to see what each adds.
class WriteCoster {
public:
    WriteCoster(Workbench& bench, const Candidates& candidates, int statement, Costing& costing)
        : bench_(bench), candidates_(candidates), statement_(statement),
          rate_(bench.scenario().workload->statements[statement].rate), costing_(costing) {}

    void cost() {
        Choice bases(bench_.size());
        for (const int base : candidates_.bases) {
            if (base >= 0)
                bases[base] = true;
        }
        bench_.choose(bases);
        const Plan plain = bench_.plan(statement_);
        if (!plain.write)
            return;
        note(plain, -1);
        std::vector<int> affected;
        for (const Effect& effect : plain.write->effects)
            addOnce(affected, bench_.touching(effect.table));
        for (const int candidate : affected) {
            bench_.set(candidate, true);
            if (const Plan plan = bench_.plan(statement_); plan.write)
                note(plan, candidate);
            bench_.set(candidate, bases[candidate]);
        }
        for (auto& [name, read] : reads_)
            costing_.demands.push_back({rate_ * read.runs, OptionFinder(bench_, candidates_, read.query).find(),
                                        read.always ? std::vector<int>{} : read.causes});
    }

private:
    /// One read serves all the candidates that need it, so it fetches the columns that any of them needs.
    struct SupportRead {
        BoundStatement query;
        double runs = 0;
        bool always = false;
        std::vector<int> causes;
    };

    void need(std::pair<int, std::vector<int>> name, const BoundStatement& query, double runs, int cause) {
        SupportRead& read = reads_.try_emplace(std::move(name), SupportRead{query}).first->second;
        addOnce(read.query.uses.front().columns, query.uses.front().columns);
        read.runs = std::max(read.runs, runs);
        read.always |= cause < 0;
        read.causes.push_back(cause);
    }

    void note(const Plan& plan, int candidate) {
        for (const Upkeep& upkeep : plan.write->upkeep)
            costing_.upkeep[upkeep.node.htable] += upkeep.node.htable == candidate ? rate_ * upkeep.cost.ms : 0;
        if (!plan.read.accesses.empty())
            need({-1, {}}, *plan.write->statement, 1, candidate);
        for (const Lookup& lookup : plan.write->lookups)
            need({lookup.table, lookup.columns}, *lookup.query, lookup.runs, candidate);
    }

    Workbench& bench_;
    const Candidates& candidates_;
    int statement_;
    double rate_;
    Costing& costing_;
    std::map<std::pair<int, std::vector<int>>, SupportRead> reads_;
};

} // namespace

Costing costCandidates(Workbench& bench, const Candidates& candidates, const Progress& progress) {
    const Scenario& scenario = bench.scenario();
    Costing costing{.upkeep = std::vector<double>(bench.size())};
    std::map<std::string_view, size_t> sameSql;
    for (int index = 0; index < std::ssize(scenario.statements); ++index) {
        progress.report("Costing the candidates",
                        static_cast<double>(index) / static_cast<double>(scenario.statements.size()));
        const Statement& statement = scenario.workload->statements[index];
        const auto& bound = scenario.statements[index].bound;
        if (bound && bound->write) {
            WriteCoster(bench, candidates, index, costing).cost();
        } else if (bound) {
            const auto [twin, isNew] = sameSql.try_emplace(statement.sql, costing.demands.size());
            if (isNew)
                costing.demands.push_back(
                    {.options = OptionFinder(bench, candidates, *bound).find(), .statement = index});
            costing.demands[twin->second].rate += statement.rate;
        }
    }
    std::erase_if(costing.demands, [](const Demand& demand) { return demand.options.empty(); });
    return costing;
}

} // namespace rowsmith
