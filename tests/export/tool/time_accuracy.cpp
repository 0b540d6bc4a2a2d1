// Holds estimated times to those of a real HBase.
// Usage: time_accuracy URL load|time DESIGNS PROJECT...
//
// Each project has rows, and declares their size. `load` deploys its designs and seeded random ones, DESIGNS in all,
// each in a namespace of its own. `time` then runs every statement on each, and changes the data as it does.

#include "engine/remote/crew.h"
#include "engine/remote/deploy.h"
#include "engine/run/executor.h"
#include "engine/sample/parameters.h"
#include "model/file/project_file.h"
#include "rules/checks/check.h"
#include "tests/support/random_design.h"

#include <QCoreApplication>
#include <fmt/core.h>

#include <algorithm>
#include <map>

using namespace rowsmith;

namespace {

constexpr int rounds = 3;
constexpr int readDraws = 4;
constexpr int readRepeats = 3;
constexpr int writeDraws = 8;
constexpr double longRunMs = 8;

struct Trial {
    std::string name;
    Analysis analysis;
    /// For each statement and draw of its parameters, the time of each run. Writes cannot be repeated, so their draws
    /// count as one.
    std::map<size_t, std::map<int, std::vector<double>>> runs;
};

std::vector<Trial> trialsOf(const Project& project, const std::string& name, size_t count) {
    const auto scenario = prepareScenario(project);
    std::vector<Trial> trials;
    for (size_t index = 0; trials.size() < count && index < 100 * count; ++index) {
        Design design =
            index < project.designs.size() ? *project.designs[index] : testing::randomDesign(project.schema, index);
        const std::string space = fmt::format("{}_{}", name, index);
        for (HTable& htable : design.htables)
            htable.name = space + ':' + htable.name;
        if (Analysis analysis = analyse(scenario, design); checkErrors(analysis).errors == 0)
            trials.push_back({space, std::move(analysis)});
    }
    return trials;
}

void load(const Project& project, const Trial& trial, const ClusterAddress& address) {
    Crew crew(address, 8, {});
    for (const DeployedTable& table : deploy(project, trial.analysis, address, {}).tables) {
        if (table.action != DeployedTable::Action::Kept)
            crew.add([name = table.name](Cluster& cluster) { cluster.flush(name); });
    }
    crew.finish();
    fmt::print(stderr, "loaded {}\n", trial.name);
}

void timeRound(Trial& trial, const Sample& sample, Cluster& cluster, int round, bool writes) {
    for (size_t index = 0; index < trial.analysis.plans.size(); ++index) {
        const Plan& plan = trial.analysis.plans[index];
        if (plan.write.has_value() != writes)
            continue;
        const std::vector<Row> draws = drawParameters(sample, *plan.statement, rounds * writeDraws, 1);
        for (int run = 0; run < (writes ? writeDraws : readDraws * readRepeats); ++run) {
            const int draw = writes ? round * writeDraws + run : run % readDraws;
            const double before = cluster.waitedMs();
            try {
                execute(trial.analysis, plan, draws[draw % draws.size()], cluster);
            } catch (const InputError&) {
                continue; // Such as a key that an earlier write took.
            }
            const double ms = cluster.waitedMs() - before;
            if (ms > 0)
                trial.runs[index][writes ? 0 : draw].push_back(ms);
            if (ms > longRunMs && run + 1 >= readDraws)
                break;
        }
    }
}

/// The mean over the draws of their lower quartiles, which leave out cold caches, pauses and the machine's other work.
double realMs(std::map<int, std::vector<double>>& draws) {
    double sum = 0;
    for (auto& [draw, times] : draws) {
        std::ranges::sort(times);
        sum += times[times.size() / 4];
    }
    return sum / static_cast<double>(draws.size());
}

struct Score {
    int statements = 0;
    int within = 0;
    int pairs = 0;
    int ordered = 0;
};

Score score(std::vector<Trial>& trials, const Workload& workload) {
    Score result;
    std::vector<std::pair<double, double>> totals;
    for (Trial& trial : trials) {
        auto& [realTotal, estimatedTotal] = totals.emplace_back();
        for (auto& [index, draws] : trial.runs) {
            const double real = realMs(draws);
            const Cost& cost = trial.analysis.plans[index].cost;
            fmt::print("{} {} real {:.3f} estimated {:.3f} rpcs {:.1f} scanners {:.1f} seeks {:.1f} scanned {:.0f} "
                       "reversed {:.0f} returned {:.0f} "
                       "blocks {:.1f} blockBytes {:.0f} resultBytes {:.0f} batches {:.1f} written {:.1f} bytesWritten "
                       "{:.0f}\n",
                       trial.name, workload.statements[index].name, real, cost.ms, cost.rpcs, cost.scanners, cost.seeks,
                       cost.rowsScanned, cost.rowsReversed, cost.rowsReturned, cost.blocks, cost.blockBytes,
                       cost.resultBytes, cost.writeBatches, cost.rowsWritten, cost.bytesWritten);
            ++result.statements;
            result.within += cost.ms <= 2 * real && real <= 2 * cost.ms ? 1 : 0;
            realTotal += workload.statements[index].rate * real;
            estimatedTotal += workload.statements[index].rate * cost.ms;
        }
    }
    for (const auto& [quickReal, quickEstimate] : totals) {
        for (const auto& [slowReal, slowEstimate] : totals) {
            result.pairs += slowReal >= 1.5 * quickReal ? 1 : 0;
            result.ordered += slowReal >= 1.5 * quickReal && slowEstimate > quickEstimate ? 1 : 0;
        }
    }
    return result;
}

} // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.size() < 4) {
        fmt::print(stderr, "Usage: time_accuracy URL load|time DESIGNS PROJECT...\n");
        return 2;
    }
    const ClusterAddress address = parseClusterUrl(words[0]);
    for (const std::filesystem::path file : std::span(words).subspan(3)) {
        Project project = loadProject(file);
        project.hardware.servers = 1;
        std::vector<Trial> trials = trialsOf(project, file.stem().string(), std::stoul(words[2]));
        if (words[1] == "load") {
            for (const Trial& trial : trials)
                load(project, trial, address);
            continue;
        }
        const auto sample = makeSample(project, {SampleOptions::mostRows});
        Cluster cluster(address);
        for (const bool writes : {false, true}) {
            for (int round = 0; round < rounds; ++round) {
                for (Trial& trial : trials)
                    timeRound(trial, *sample, cluster, round, writes);
            }
        }
        const Score result = score(trials, *project.workload);
        fmt::print("== {}: {} designs; {} of {} statements within 2x; {} of {} pairs in the right order\n",
                   file.stem().string(), trials.size(), result.within, result.statements, result.ordered, result.pairs);
    }
}
