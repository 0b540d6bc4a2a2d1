#include "rules/advisor/objective.h"

#include "model/index_list.h"
#include "rules/advisor/integer_program.h"

#include <cmath>
#include <map>
#include <set>

namespace rowsmith {
namespace {

/// An HTable must save this share of a table's even part of the cost to be worth having.
constexpr double worthHaving = 0.005;
/// What a statement that cannot run is charged, against the least cost of the whole workload.
constexpr double hopeless = 1e9;

} // namespace

Objective::Objective(Workbench& bench, const Candidates& candidates, Costing costing)
    : bench_(bench), candidates_(candidates), costing_(std::move(costing)), readers_(bench.size()),
      writers_(candidates.bases.size()) {
    for (int index = 0; index < std::ssize(costing_.demands); ++index) {
        const Demand& demand = costing_.demands[index];
        floor_ += demand.causes.empty() ? demand.rate * demand.options.front().ms : 0;
        for (const ReadOption& option : demand.statement < 0 ? std::span<const ReadOption>() : demand.options) {
            for (const int candidate : option.candidates)
                addOnce(readers_[candidate], index);
        }
    }
    for (const int base : candidates.bases) {
        floor_ += base < 0 ? 0 : costing_.upkeep[base];
        mirrorBytes_ += base < 0 ? 0 : bench.analysis().sizes[base].storedBytes;
    }
    floor_ = floor_ > 0 ? floor_ : 1;
    mirrorBytes_ = std::max(mirrorBytes_, 1.0);
    simplicity_ = worthHaving * floor_ / static_cast<double>(std::max<size_t>(candidates.bases.size(), 1));
    Choice isBase(bench.size());
    for (const int base : candidates.bases) {
        if (base >= 0)
            isBase[base] = true;
    }
    // Where costs are close, fewer tables in fewer places win, then a table's own key, then fewer bytes.
    for (int candidate = 0; candidate < bench.size(); ++candidate) {
        const auto nodes = static_cast<double>(bench.analysis().layout.htables[candidate].nodes.size());
        prices_.push_back(simplicity_ * (1.1 * nodes + (isBase[candidate] ? 0 : 0.1) +
                                         bench.analysis().sizes[candidate].storedBytes / mirrorBytes_));
    }
    for (int statement = 0; statement < std::ssize(bench.scenario().statements); ++statement) {
        if (const auto& bound = bench.scenario().statements[statement].bound; bound && bound->write)
            writes_.push_back({statement, static_cast<int>(writes_.size())});
    }
}

double Objective::storage(const Choice& choice) const {
    double bytes = 0;
    for (int candidate = 0; candidate < bench_.size(); ++candidate)
        bytes += choice[candidate] ? bench_.analysis().sizes[candidate].storedBytes : 0;
    return bytes;
}

bool Objective::allows(const Choice& choice, double budget) const {
    const auto chosen = [&](int candidate) { return choice[candidate]; };
    for (int table = 0; table < std::ssize(candidates_.bases); ++table) {
        if (!bench_.keeps(choice, table))
            return false;
    }
    for (int candidate = 0; candidate < bench_.size(); ++candidate) {
        if (choice[candidate] && !bench_.isSound(candidate))
            return false;
    }
    return std::ranges::all_of(candidates_.pinned, chosen) && storage(choice) <= budget;
}

std::optional<Choice> Objective::solve(double budget, const Progress& progress) const {
    IntegerProgram program;
    // Costs span too many orders of magnitude for the solver, and beyond some size only their order matters.
    const auto scaled = [&](double cost) {
        constexpr double knee = 1e6;
        const double relative = 1000 * cost / floor_;
        return relative <= knee ? relative : knee * (1 + std::log(relative / knee));
    };
    IntegerProgram::Terms bytes;
    for (int candidate = 0; candidate < bench_.size(); ++candidate) {
        program.addVariable(scaled(costing_.upkeep[candidate] + prices_[candidate]), true);
        bytes.emplace_back(candidate, bench_.analysis().sizes[candidate].storedBytes / mirrorBytes_);
    }
    program.addConstraint(std::move(bytes), 0, budget / mirrorBytes_);
    for (const int candidate : candidates_.pinned)
        program.addConstraint({{candidate, 1}}, 1, 1);
    for (int table = 0; table < std::ssize(candidates_.bases); ++table) {
        for (const std::vector<int>* needed : {&bench_.holders(table), &bench_.claimers(table)}) {
            IntegerProgram::Terms any;
            for (const int candidate : *needed)
                any.emplace_back(candidate, 1);
            if (!any.empty())
                program.addConstraint(std::move(any), 1, bench_.size());
        }
    }
    for (const Demand& demand : costing_.demands) {
        IntegerProgram::Terms options;
        std::map<int, IntegerProgram::Terms> users;
        for (const ReadOption& option : demand.options) {
            options.emplace_back(program.addVariable(scaled(demand.rate * option.ms), false), 1);
            for (const int candidate : option.candidates)
                users.try_emplace(candidate, IntegerProgram::Terms{{candidate, -1}})
                    .first->second.push_back(options.back());
        }
        for (auto& [candidate, terms] : users)
            program.addConstraint(std::move(terms), -1, 0);
        const int needed = program.addVariable(0, false);
        options.emplace_back(needed, -1);
        program.addConstraint(std::move(options), 0, 0);
        if (demand.causes.empty())
            program.addConstraint({{needed, 1}}, 1, 1);
        for (const int cause : demand.causes)
            program.addConstraint({{needed, 1}, {cause, -1}}, 0, 1);
    }
    const auto values = program.solve(progress);
    if (!values)
        return std::nullopt;
    Choice choice(bench_.size());
    for (int candidate = 0; candidate < bench_.size(); ++candidate)
        choice[candidate] = (*values)[candidate] > 0.5;
    // Rounding may have left a table with no home.
    for (int table = 0; table < std::ssize(candidates_.bases); ++table) {
        if (!bench_.keeps(choice, table))
            choice[candidates_.bases[table]] = true;
    }
    return choice;
}

double Objective::readCost(const Demand& demand) const {
    for (const ReadOption& option : demand.options) {
        if (std::ranges::all_of(option.candidates, [&](int candidate) { return bench_.choice()[candidate]; }))
            return demand.rate * option.ms;
    }
    return hopeless * floor_;
}

void Objective::replan(WriteCost& write) {
    ++effort_;
    const Plan plan = bench_.plan(write.statement);
    write.cost =
        plan.write ? bench_.scenario().workload->statements[write.statement].rate * plan.cost.ms : hopeless * floor_;
    write.tables = {plan.statement->write->table};
    for (const TableUse& use : plan.statement->uses)
        addOnce(write.tables, use.table);
    for (const Lookup& lookup : plan.write ? std::span(plan.write->lookups) : std::span<const Lookup>())
        addOnce(write.tables, lookup.table);
    for (const int table : write.tables)
        addOnce(writers_[table], write.position);
}

/// Flips the candidates, and keeps them flipped if that is allowed and costs less.
bool Objective::improves(const std::vector<int>& flipped, double budget) {
    std::vector<int> demands;
    std::vector<int> tables;
    double change = 0;
    double bytes = storage_;
    for (const int candidate : flipped) {
        addOnce(demands, readers_[candidate]);
        addOnce(tables, bench_.tablesOf(candidate));
        const double sign = bench_.choice()[candidate] ? -1 : 1;
        change += sign * prices_[candidate];
        bytes += sign * bench_.analysis().sizes[candidate].storedBytes;
    }
    if (bytes > budget)
        return false;
    const auto flip = [&] {
        for (const int candidate : flipped)
            bench_.set(candidate, !bench_.choice()[candidate]);
    };
    for (const int demand : demands)
        change -= readCost(costing_.demands[demand]);
    flip();
    for (const int demand : demands)
        change += readCost(costing_.demands[demand]);
    if (!std::ranges::all_of(tables, [&](int table) { return bench_.keeps(bench_.choice(), table); })) {
        flip();
        return false;
    }

    // The most that the writes could still save.
    std::vector<WriteCost> replanned;
    double hope = 0;
    std::set<int> concerned;
    for (const int table : tables)
        concerned.insert(writers_[table].begin(), writers_[table].end());
    for (const int position : concerned) {
        if (const WriteCost& write = writes_[position]; containsAny(write.tables, tables)) {
            replanned.push_back(write);
            hope += write.cost;
        }
    }
    bool promising = true;
    for (WriteCost& write : replanned) {
        promising = change < hope;
        if (!promising)
            break;
        hope -= write.cost;
        change -= write.cost;
        replan(write);
        change += write.cost;
    }
    if (!promising || change >= -1e-3 * simplicity_) {
        flip();
        return false;
    }
    for (WriteCost& write : replanned)
        std::swap(writes_[write.position], write);
    storage_ = bytes;
    return true;
}

/// Tries one candidate in place of this one and a later one with the same root, where neither could go alone.
bool Objective::joinsWithSibling(int old, double budget) {
    const int root = bench_.tablesOf(old).front();
    std::vector<int> siblings = bench_.touching(root);
    std::erase_if(siblings, [&](int each) { return bench_.tablesOf(each).front() != root; });
    return std::ranges::any_of(siblings, [&](int second) {
        return second > old && bench_.choice()[second] && std::ranges::any_of(siblings, [&](int heir) {
                   return !bench_.choice()[heir] && improves({old, second, heir}, budget);
               });
    });
}

void Objective::polish(Choice& choice, double budget, const Progress& progress) {
    bench_.choose(choice);
    storage_ = storage(choice);
    for (WriteCost& write : writes_)
        replan(write);
    // Plans and not seconds, so that a busy machine gives the same answer.
    const int mostEffort = 3000 + 300 * static_cast<int>(writes_.size());
    effort_ = 0;
    const auto goesOn = [&] { return effort_ < mostEffort && !progress.stop.stop_requested(); };
    const int first = static_cast<int>(candidates_.pinned.size());
    for (bool improved = true; improved && goesOn();) {
        improved = false;
        for (int candidate = first; candidate < bench_.size() && goesOn(); ++candidate)
            improved |= bench_.isSound(candidate) && improves({candidate}, budget);
        for (int old = first; old < bench_.size() && goesOn(); ++old) {
            for (const int other : bench_.touching(bench_.tablesOf(old).front())) {
                if (bench_.choice()[old] && !bench_.choice()[other])
                    improved |= improves({old, other}, budget);
            }
        }
        for (int old = first; old < bench_.size() && goesOn(); ++old)
            improved |= bench_.choice()[old] && joinsWithSibling(old, budget);
    }
    choice = bench_.choice();
}

} // namespace rowsmith
