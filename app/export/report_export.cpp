#include "app/export/diagrams.h"
#include "app/export/export.h"
#include "app/export/html.h"
#include "model/layout/row_key.h"
#include "model/wording.h"
#include "rules/checks/catalogue.h"
#include "rules/checks/check.h"
#include "rules/guide/conversion_report.h"
#include "rules/plan/cost_counters.h"
#include "rules/plan/explain.h"

#include <fmt/core.h>

#include <cmath>
#include <set>

namespace rowsmith {
namespace {

constexpr std::array aspects{Aspect::Tables, Aspect::PrimaryKeys, Aspect::ForeignKeys, Aspect::Constraints,
                             Aspect::Others};

struct Review {
    const ExportJob& job;
    const Analysis& analysis = job.analysis;
    Findings findings = checkDesign(analysis);
    ConversionReport conversion = reportConversion(analysis);
};

Html muted(const Html& text) {
    return element("p class=muted", text);
}

Html figures(const Review& review) {
    const auto figure = [](const std::string& number, const char* label) {
        return element("div", element("b", number) + label);
    };
    Html all = figure(std::to_string(review.analysis.schema().tables.size()), "source tables") +
               figure(std::to_string(review.analysis.sizes.size()), "HTables");
    if (const size_t indexes = review.analysis.layout.searchIndexes.size())
        all += figure(std::to_string(indexes), indexes == 1 ? "search index" : "search indexes");
    if (const size_t tables = review.analysis.layout.relational.size())
        all += figure(std::to_string(tables), tables == 1 ? "table stays in SQL" : "tables stay in SQL");
    all += figure(bytesText(review.analysis.storageBytes), "estimated storage");
    if (!review.analysis.plans.empty())
        all += figure(durationText(review.analysis.workloadMs), "estimated mean time");
    return element("div class=figures", all + figure(std::to_string(review.findings.errors), "errors") +
                                            figure(std::to_string(review.findings.warnings), "warnings"));
}

Html source(const Review& review) {
    return element("figure", Html::raw(sourceSvg(review.job.project)));
}

std::string familyText(const FamilyLayout& family) {
    const FamilySettings& settings = family.settings;
    const FamilySettings usual;
    std::vector<std::string> parts;
    const auto add = [&](bool differs, std::string text) {
        if (differs)
            parts.push_back(std::move(text));
    };
    add(settings.versions != usual.versions, counted(settings.versions, "version"));
    add(settings.ttlSeconds > 0, "kept for " + durationText(settings.ttlSeconds * 1000.0));
    add(settings.bloom != usual.bloom, fmt::format("Bloom filter {}", nameOf(settings.bloom)));
    add(settings.compression != usual.compression, std::string(nameOf(settings.compression)));
    add(settings.encoding != usual.encoding, std::string(nameOf(settings.encoding)));
    add(settings.blockSize != usual.blockSize, "blocks of " + bytesText(settings.blockSize));
    add(settings.mob, "MOB");
    return parts.empty() ? family.name : fmt::format("{} ({})", family.name, joined(parts));
}

Html outsideTables(const Analysis& analysis) {
    const Layout& layout = analysis.layout;
    HtmlRows indexes;
    for (size_t i = 0; i < layout.searchIndexes.size(); ++i) {
        const SearchIndexLayout& index = layout.searchIndexes[i];
        if (index.columns.empty())
            continue;
        const Table& table = analysis.schema().tables[index.table];
        const SearchIndexSize& size = analysis.searchSizes[i];
        indexes.push_back({element("b", index.name), table.name, joined(table.columnNames(index.columns)),
                           countText(size.documents), bytesText(size.storedBytes), durationText(size.transferMs)});
    }
    HtmlRows tables;
    for (const int table : layout.relational) {
        std::set<std::string> copies;
        for (const NodeRef ref : layout.placements[table])
            copies.insert(layout.htables[ref.htable].name);
        tables.push_back({element("b", analysis.schema().tables[table].name), joined({copies.begin(), copies.end()}),
                          countText(analysis.scenario->statistics.tables[table].rows)});
    }
    return (indexes.empty()
                ? Html()
                : htmlTable({"Search index", "Table", "Columns", ">Documents", ">Size", ">Time to fill"}, indexes)) +
           (tables.empty() ? Html() : htmlTable({"Stays in SQL", "Copied into", ">Rows"}, tables));
}

Html design(const Review& review) {
    const Layout& layout = review.analysis.layout;
    HtmlRows rows;
    for (size_t index = 0; index < layout.htables.size(); ++index) {
        const HTableLayout& htable = layout.htables[index];
        const HTableSize& size = review.analysis.sizes[index];
        const RowKeyLayout key = htable.nodes.empty() ? RowKeyLayout() : htable.nodes.front().key;
        Html parts = key.salt.buckets > 0 ? element("div", fmt::format("salt, {} buckets", key.salt.buckets)) : Html();
        for (const KeyField& field : key.fields)
            parts +=
                element("div", fieldName(layout, htable, 0, field) + ' ' +
                                   element("span class=muted", field.isConstant() ? "" : field.codec.description()));
        Html families;
        for (const FamilyLayout& family : htable.families)
            families += element("div", familyText(family));
        rows.push_back(
            {element("b", htable.name) + element("div class=muted", review.analysis.design->htables[index].note), parts,
             families, countText(size.rows), bytesText(size.storedBytes), countText(std::ceil(size.regions))});
    }
    return element("figure", Html::raw(designSvg(review.analysis))) +
           htmlTable({"HTable", "Row key", "Families", ">Rows", ">Size", ">Regions"}, rows) +
           outsideTables(review.analysis) + muted("Sizes are estimates at the declared row counts, for one replica.");
}

Html findings(const Review& review) {
    Html html = review.findings.all.empty() ? element("p", "The rules find nothing to say about this design.") : Html();
    for (const FindingGroup& group : review.findings.groups) {
        const RuleInfo& rule = ruleInfo(group.rule);
        const std::string severity(nameOf(group.severity));
        Html items;
        for (const Finding& finding : std::span(review.findings.all).subspan(group.first, group.count))
            items += element("li", finding.message +
                                       (finding.accepted ? muted("Accepted: " + finding.acceptedReason) : Html()));
        html += element("h3", element("span class=" + severity, group.accepted ? "Accepted" : capitalised(severity)) +
                                  ": " + rule.title) +
                muted(rule.explanation) + element("ul", items);
    }
    return html;
}

Html planDetails(const Analysis& analysis, const Statement& statement, const Plan& plan) {
    Html steps;
    for (const PlanStep& step : plan.error.empty() ? explainPlan(analysis, plan) : std::vector<PlanStep>())
        steps += element("li", element("b", step.title) + (step.detail.empty() ? "" : ": " + step.detail) +
                                   element("div class=muted", step.why));
    std::vector<std::string> outside;
    for (const CostCounter& counter : outsideCounters) {
        if (plan.cost.*counter.member > 0)
            outside.push_back(fmt::format("{}: {}", counter.label, counter.text(plan.cost.*counter.member)));
    }
    return element("details", element("summary", statement.name) + element("pre", statement.sql) +
                                  (plan.error.empty() ? element("ol", steps) : element("p class=error", plan.error)) +
                                  (outside.empty() ? Html() : muted("Outside HBase. " + joined(outside, "; ") + '.')));
}

Html costs(const Review& review) {
    const Analysis& analysis = review.analysis;
    const std::vector<Statement>& statements = review.job.project.workload->statements;
    if (statements.empty())
        return element("p", "The project has no statements, so there is nothing to price.");
    double total = 0;
    for (size_t i = 0; i < statements.size(); ++i)
        total += statements[i].rate * analysis.plans[i].cost.ms;
    HtmlRows rows;
    for (size_t i = 0; i < statements.size(); ++i) {
        const Plan& plan = analysis.plans[i];
        rows.push_back({planDetails(analysis, statements[i], plan), countText(statements[i].rate)});
        if (!plan.error.empty())
            rows.back().push_back(element("span class=error", "cannot run"));
        else
            rows.back().insert(rows.back().end(),
                               {countText(plan.cost.rowsScanned), countText(plan.cost.rowsWritten),
                                countText(plan.cost.rpcs), durationText(plan.cost.ms),
                                percentText(total > 0 ? statements[i].rate * plan.cost.ms / total : 0)});
    }
    const HardwareProfile& hardware = review.job.project.hardware;
    return htmlTable({"Statement", ">A second", ">Rows scanned", ">Rows written", ">RPCs", ">Time", ">Share"}, rows) +
           muted(fmt::format("Estimates for one execution, on {} with {:g} GiB of block cache each. Open a statement "
                             "for its plan.",
                             counted(hardware.servers, "region server"), hardware.cacheGiB));
}

Html alternatives(const Review& review) {
    HtmlRows rows;
    for (const Shared<Design>& each : review.job.project.designs) {
        review.job.progress.check();
        const Analysis analysis = analyse(review.analysis.scenario, each);
        const Findings found = checkDesign(analysis);
        rows.push_back({each.sameAs(review.analysis.design) ? element("b", each->name) : Html(each->name),
                        std::to_string(each->htables.size()), bytesText(analysis.storageBytes),
                        durationText(analysis.workloadMs), std::to_string(found.errors),
                        std::to_string(found.warnings)});
    }
    return htmlTable({"Design", ">HTables", ">Storage", ">Mean time", ">Errors", ">Warnings"}, rows);
}

Html conversion(const Review& review) {
    Html html;
    for (const Aspect aspect : aspects) {
        HtmlRows rows;
        for (const ReportEntry& entry : review.conversion.entries) {
            if (entry.aspect == aspect)
                rows.push_back({entry.name, entry.kind,
                                entry.fate == Fate::Application ? "the application's job" : nameOf(entry.fate),
                                entry.detail});
        }
        const std::string title = capitalised(std::string(nameOf(aspect)));
        if (!rows.empty())
            html += element("details",
                            element("summary", element("b", title) + ": " + aspectSummary(review.conversion, aspect)) +
                                htmlTable({"Name", "Kind", "Fate", "How"}, rows));
    }
    return html;
}

Html moveSteps(const Review& review) {
    Html steps;
    const auto step = [&](const std::string& text, std::string_view command = {}) {
        steps += element("li", text + (command.empty() ? Html() : element("pre", command)));
    };
    if (review.findings.errors > 0)
        step(fmt::format("Clear the {} above. No data is moved until then.", counted(review.findings.errors, "error")),
             "rowsmith check PROJECT");
    step("Prove on a sample that every row can be rebuilt, and that every statement gives the source's answer.",
         "rowsmith verify PROJECT");
    const Layout& layout = review.analysis.layout;
    const bool searches = !layout.searchIndexes.empty();
    const bool hybrid = !layout.relational.empty();
    std::vector<std::string> stores{"HBase"};
    if (searches)
        stores.emplace_back("Solr");
    if (hybrid)
        stores.emplace_back("the SQL database");
    std::string application =
        fmt::format("Change the application to read and write {} as the plans above say.", listed(stores));
    if (const auto jobs = std::ranges::count(review.conversion.entries, Fate::Application, &ReportEntry::fate))
        application += fmt::format(" It takes over {} from the database, which the conversion report lists.",
                                   counted(static_cast<double>(jobs), "duty", "duties"));
    step(application);
    step("Stop writes to the source, and write its data as bulk-load files.",
         "rowsmith export PROJECT --format hfiles --data SOURCE -o move");
    double hbaseBytes = 0;
    for (const HTableSize& size : review.analysis.sizes)
        hbaseBytes += size.storedBytes;
    step(fmt::format("Create the tables, and load about {} into them.{}", bytesText(hbaseBytes),
                     layout.sequences.empty()
                         ? ""
                         : fmt::format(" The counters in {} take over from the source's sequences.", sequenceTable)),
         "hbase shell -n move/create.rb\nhdfs dfs -put move /tmp/move\nsh move/load.sh hdfs:///tmp/move");
    if (searches)
        step("Fill the search indexes.", "rowsmith index PROJECT --data SOURCE --search http://HOST:8983/solr");
    step("Compare every cell on the cluster with the source.",
         fmt::format("rowsmith verify PROJECT --data SOURCE --on thrift://HOST:9090{}{}",
                     searches ? " --search http://HOST:8983/solr" : "", hybrid ? " --database SOURCE" : ""));
    if (hybrid)
        step("Drop the foreign keys between tables that stay in SQL and tables that have moved. The conversion report "
             "lists them.");
    step(hybrid ? "Switch the application over. Keep the moved tables in the source until you are sure."
                : "Switch the application over. Keep the source until you are sure.");
    return element("ol", steps) + muted("For a small database, " + element("code", "rowsmith deploy") +
                                        " creates and fills the tables in one step.");
}

std::string page(const ExportJob& job) {
    struct Section {
        const char* id;
        const char* title;
        Html (*content)(const Review&);
    };
    std::vector<Section> sections{{"source", "The source", source},
                                  {"design", "The design", design},
                                  {"findings", "Findings", findings},
                                  {"costs", "Costs", costs},
                                  {"alternatives", "Other designs", alternatives},
                                  {"conversion", "Conversion report", conversion},
                                  {"move", "The move", moveSteps}};
    if (job.project.designs.size() == 1)
        std::erase_if(sections, [](const Section& section) { return section.content == alternatives; });
    const Review review{job};
    Html links;
    Html body;
    for (const Section& section : sections) {
        job.progress.report("Writing the report",
                            static_cast<double>(&section - sections.data()) / static_cast<double>(sections.size()));
        links += element(fmt::format("a href=#{}", section.id), section.title);
        body += element(fmt::format("h2 id={}", section.id), section.title) + section.content(review);
    }
    const std::string title = "HBase design review: " + job.project.design().name;
    return htmlPage(title, element("h1", title) + element("nav", links) + figures(review) + body);
}

std::string preview(const ExportJob& job) {
    const Review review{job};
    std::vector<std::string> parts{counted(static_cast<double>(job.analysis.sizes.size()), "HTable")};
    if (const size_t indexes = job.analysis.layout.searchIndexes.size())
        parts.push_back(counted(static_cast<double>(indexes), "search index", "search indexes"));
    if (const size_t tables = job.analysis.layout.relational.size())
        parts.push_back(counted(static_cast<double>(tables), "table") + " in SQL");
    std::string text = fmt::format(
        "HBase design review: {}\n\nThe source: a diagram of {}\nThe design: a diagram of {}, {} in all\n\nFindings\n",
        job.project.design().name, counted(static_cast<double>(job.project.schema->tables.size()), "table"),
        listed(parts), bytesText(job.analysis.storageBytes));
    for (const FindingGroup& group : review.findings.groups)
        text += fmt::format("    {}: {} ({})\n", group.accepted ? "accepted" : nameOf(group.severity),
                            ruleInfo(group.rule).title, group.count);
    text += "\nCosts, with each plan\n";
    for (size_t i = 0; i < job.analysis.plans.size(); ++i) {
        const Plan& plan = job.analysis.plans[i];
        text += fmt::format("    {}: {}\n", job.project.workload->statements[i].name,
                            plan.error.empty() ? durationText(plan.cost.ms) : "cannot run");
    }
    text += "\nConversion report\n";
    for (const Aspect aspect : aspects)
        text += fmt::format("    {}: {}\n", nameOf(aspect), aspectSummary(review.conversion, aspect));
    return text + "\nThe steps of the move\n";
}

} // namespace

ExportFormat reportFormat() {
    return {.name = "report",
            .title = "Design review",
            .description =
                "One HTML page with the diagrams, findings, costs, the conversion report and the steps of the move.",
            .suffix = "html",
            .content = page,
            .preview = preview};
}

} // namespace rowsmith
