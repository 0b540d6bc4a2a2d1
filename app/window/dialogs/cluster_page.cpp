#include "app/window/dialogs/pages.h"
#include "app/window/dialogs/row_lines.h"
#include "app/window/dialogs/server_lines.h"
#include "app/window/dialogs/verification_lines.h"
#include "app/window/session/qt_text.h"
#include "engine/remote/calibrate.h"
#include "engine/remote/deploy.h"
#include "engine/remote/on_cluster.h"
#include "engine/run/sample_runner.h"
#include "model/wording.h"

#include <QSettings>
#include <fmt/core.h>

namespace rowsmith::ui {
namespace {

using Entries = QList<QVariantMap>;

Analysis analysisOf(const Project& project) {
    return analyse(prepareScenario(project), project.designs[project.currentDesign]);
}

void listNotes(DialogView& view, const std::vector<std::string>& notes) {
    for (const std::string& note : notes)
        view.entry("note", "note", {}, qt(note));
}

void listIndexes(DialogView& view, const std::vector<FilledIndex>& indexes) {
    for (const FilledIndex& index : indexes) {
        if (index.problem.empty())
            view.entry("search", "muted", qt(index.name),
                       qt(counted(index.documents, "document") + " for " + counted(index.rows, "row")),
                       qt(nameOf(index.action)));
        else
            view.entry("error", "error", qt(index.name), qt(index.problem));
    }
}

Entries indexingEntries(const Indexing& done) {
    DialogView view;
    if (std::ranges::all_of(done.indexes, [](const FilledIndex& index) { return index.problem.empty(); }))
        view.entry("success", "success", "The counts agree",
                   qt(fmt::format("Solr has a document for each row of {}.", done.origin)));
    listNotes(view, done.notes);
    listIndexes(view, done.indexes);
    return view.entries;
}

Entries deploymentEntries(const Deployment& done) {
    DialogView view;
    view.entry("success", "success", "Deployed",
               done.origin.empty()
                   ? "The tables are there. No rows were loaded."
                   : qt(fmt::format("The cluster holds {} from {}.", counted(done.sourceRows, "row"), done.origin)));
    listNotes(view, done.notes);
    for (const DeployedTable& table : done.tables)
        view.entry("htable", "muted", qt(table.name),
                   qt(counted(table.regions, "region") + ", " + counted(table.rows, "row") + " loaded"),
                   qt(nameOf(table.action)));
    listIndexes(view, done.searchIndexes);
    return view.entries;
}

Entries timeReads(const Project& project, const Sample& sample, uint64_t seed, const ClusterAddress& address,
                  const OutsideAddresses& outside, const Progress& progress) {
    const Analysis analysis = analysisOf(project);
    const OutsideServers servers(outside, progress);
    Cluster cluster(address, progress.stop);
    cluster.outside = servers.backends();
    DialogView view;
    for (size_t i = 0; i < analysis.plans.size(); ++i) {
        const Plan& plan = analysis.plans[i];
        const std::string& name = project.workload->statements[i].name;
        progress.report("Running " + name, static_cast<double>(i) / static_cast<double>(analysis.plans.size()));
        if (plan.statement && plan.statement->write)
            continue;
        try {
            if (!plan.error.empty())
                throw InputError(plan.error);
            const Outcome outcome =
                runOnCluster(analysis, plan, chooseParameters(sample, *plan.statement, {}, seed), cluster, progress);
            view.entry("clock", "accent", qt(name),
                       qt(fmt::format("{} in {}. The estimate for the declared size is {}.",
                                      counted(outcome.rows.size(), "row"), counted(outcome.cost.rpcs, "call"),
                                      durationText(plan.cost.ms))),
                       qt(durationText(outcome.cost.ms) + " measured"));
        } catch (const InputError& error) {
            view.entry("error", "error", qt(name), qt(error.what()));
        }
    }
    if (view.entries.empty())
        view.entry("note", "note", "The workload has no reads", {});
    return view.entries;
}

class ClusterPage : public DialogPage {
public:
    using DialogPage::DialogPage;

    void describe(DialogView& view) override {
        view.title = "A real cluster";
        view.size = {900, 600};
        view.item("export", "Deploy");
        view.item("check", "Verify");
        view.item("play", "Time the reads");
        view.item("settings", "Fit the hardware");
        if (!project().design().searchIndexes.empty())
            view.item("search", "Fill Solr");
        chosen = std::min(chosen, static_cast<int>(view.items.size()) - 1);
        // Consent to drop a table is for one cluster.
        const auto forget = [this] {
            inTheWay_ = {};
            results_ = {};
        };
        view.form.text("Thrift2 gateway", url_, [this, forget](const std::string& url) {
            url_ = url;
            forget();
        });
        view.form.with("placeholder", "thrift://HOST:PORT");
        static constexpr std::array parts{&ClusterPage::describeDeploy, &ClusterPage::describeVerify,
                                          &ClusterPage::describeReads, &ClusterPage::describeFit,
                                          &ClusterPage::describeIndexing};
        servers_.describe(view, project().design(), forget);
        view.entries = results_.at(chosen);
        (this->*parts.at(chosen))(view);
    }

private:
    ClusterAddress address() const {
        if (url_.empty())
            throw InputError("Give the address of HBase's Thrift2 gateway.");
        ClusterAddress address = parseClusterUrl(url_);
        session().remember("gateway", qt(url_));
        return address;
    }

    OutsideAddresses outside() const { return servers_.addresses(project().design(), session()); }

    template <typename Work>
    void list(const QString& title, Work work) {
        results_.at(chosen).clear();
        await(title, std::move(work),
              [this, part = chosen](Entries entries) { results_.at(part) = std::move(entries); });
    }

    /// Lists what stood in the way of the last try, and returns those that the user has ticked.
    std::vector<std::string> describeInTheWay(DialogView& view) {
        std::vector<std::string> replace;
        for (const auto& [name, ticked] : inTheWay_.at(chosen)) {
            view.entry({}, "muted", qt(name), {});
            view.entries.last()["checked"] = ticked;
            if (ticked)
                replace.push_back(name);
        }
        view.toggle = [this](int index) { inTheWay_.at(chosen).at(index).second ^= true; };
        return replace;
    }

    /// As list, for work that may throw TablesInTheWay.
    template <typename Work>
    void change(const QString& title, const std::vector<std::string>& ticked, Work work) {
        results_.at(chosen).clear();
        inTheWay_.at(chosen).clear();
        using Result = std::pair<Entries, std::vector<std::string>>;
        await(
            title,
            [work = std::move(work)](const Progress& progress) {
                try {
                    return Result(work(progress), {});
                } catch (const TablesInTheWay& refusal) {
                    return Result({}, refusal.tables);
                }
            },
            [this, ticked, part = chosen](const Result& result) {
                results_.at(part) = result.first;
                for (const std::string& name : result.second.empty() ? std::vector<std::string>() : ticked)
                    inTheWay_.at(part).emplace_back(name, true);
                for (const std::string& name : result.second)
                    inTheWay_.at(part).emplace_back(name, false);
            });
    }

    void describeDeploy(DialogView& view) {
        view.form.toggle("Only create the tables", tablesOnly_, [this](bool on) { tablesOnly_ = on; });
        rows_.describe(view, project(), tablesOnly_ ? RowLines::Kind::Sample : RowLines::Kind::Other);
        if (inTheWay_.at(chosen).empty())
            view.form.note("Creates the design's tables with their splits, and loads the rows. If it is cut short, "
                           "deploying again finishes it.");
        else
            view.form.note("These exist, so nothing was changed. Tick each one that may be dropped with all its rows, "
                           "or rename it in the design.",
                           "warning");
        const std::vector<std::string> replace = describeInTheWay(view);
        view.action = replace.empty() ? "Deploy" : qt("Drop " + listed(replace, 2) + " and deploy");
        view.act = [this, replace] {
            const ClusterAddress to = address();
            const DeployOptions options{rows_.choice(session().sampleOptions()), tablesOnly_, replace, outside()};
            change("deploy to " + qt(to.label()), replace,
                   [project = project(), to, options](const Progress& progress) {
                       return deploymentEntries(deploy(project, analysisOf(project), to, options, progress));
                   });
        };
    }

    void describeIndexing(DialogView& view) {
        view.form.toggle("Read the cluster's tables", fromCluster_, [this](bool on) { fromCluster_ = on; });
        if (!fromCluster_)
            rows_.describe(view, project(), RowLines::Kind::Other);
        view.form.toggle("Only check", checkOnly_, [this](bool on) {
            checkOnly_ = on;
            inTheWay_.at(chosen).clear();
        });
        if (inTheWay_.at(chosen).empty())
            view.form.note(
                "Sends Solr a document for each row, and compares the counts. Deploying does this too; it is "
                "for tables that were loaded in another way, or an index that has fallen behind.");
        else
            view.form.note(
                "Solr has these indexes, of other rows or columns, so nothing was changed. Tick each one that "
                "may be emptied and filled again.",
                "warning");
        const std::vector<std::string> replace = describeInTheWay(view);
        view.action = checkOnly_ ? "Check" : replace.empty() ? "Send the documents" : "Fill again";
        view.act = [this, replace] {
            IndexingOptions options{.replace = replace, .checkOnly = checkOnly_};
            if (fromCluster_)
                options.from = address();
            else
                options.rows = rows_.choice(session().sampleOptions());
            change(checkOnly_ ? "check the search indexes" : "fill the search indexes", replace,
                   [project = project(), servers = outside(), options](const Progress& progress) {
                       return indexingEntries(fillIndexes(project, analysisOf(project), servers, options, progress));
                   });
        };
    }

    void describeVerify(DialogView& view) {
        rows_.describe(view, project());
        view.form.note("Compares every cell on the cluster with these rows, and each read with SQL's answer. It writes "
                       "nothing.");
        view.action = "Verify";
        view.act = [this] {
            list("verify the cluster", [project = project(), on = address(), servers = outside(),
                                        rows = rows_.choice(session().sampleOptions()),
                                        seed = session().sampleOptions().seed](const Progress& progress) {
                const auto result =
                    verifyOnCluster(project, analysisOf(project), on, rows, {.seed = seed}, progress, servers);
                DialogView lines;
                listVerification(lines, result.verification);
                listNotes(lines, result.notes);
                return lines.entries;
            });
        };
    }

    void describeReads(DialogView& view) {
        view.form.note("Runs each read of the workload on the deployed tables, with parameters drawn from the sample. "
                       "Writes are left out, since they would change the data.");
        view.action = "Run the reads";
        view.act = [this] {
            list("run on the cluster",
                 [project = project(), on = address(), servers = outside(), samples = session().samples(),
                  options = session().sampleOptions()](const Progress& progress) {
                     return timeReads(project, *samples->sampleOf(project, options, progress), options.seed, on,
                                      servers, progress);
                 });
        };
    }

    void describeFit(DialogView& view) {
        view.form.note("Times a fixed set of requests for about 20 seconds, in a small new table that is dropped "
                       "again, and fits the hardware profile to them. It can be undone.");
        view.action = "Fit the profile";
        view.act = [this] {
            await(
                "fit the hardware profile",
                [on = address(), start = project().hardware](const Progress& progress) {
                    return calibrate(on, start, 20, progress);
                },
                [this, part = chosen](const Calibration& fitted) {
                    DialogView lines;
                    for (const Timing& timing : fitted.timings)
                        lines.entry("clock", "accent", qt(capitalised(timing.name)),
                                    qt(fmt::format("Now estimated at {}; it was {}.",
                                                   durationText(clusterMs(timing.cost, fitted.profile, 0)),
                                                   durationText(clusterMs(timing.cost, project().hardware, 0)))),
                                    qt(durationText(timing.realMs) + " measured"));
                    results_.at(part) = lines.entries;
                    document().edit("fit the hardware", [&](Project& project) { project.hardware = fitted.profile; });
                });
        };
    }

    std::string url_ = QSettings().value("gateway").toString().toStdString();
    RowLines rows_;
    ServerLines servers_;
    bool tablesOnly_ = false;
    bool fromCluster_ = true;
    bool checkOnly_ = false;
    /// These are for each part of the dialog. A name comes with whether it may be dropped.
    std::array<std::vector<std::pair<std::string, bool>>, 5> inTheWay_;
    std::array<Entries, 5> results_;
};

} // namespace

std::unique_ptr<DialogPage> clusterPage(Session& session, DialogFrame& frame) {
    return std::make_unique<ClusterPage>(session, frame);
}

} // namespace rowsmith::ui
