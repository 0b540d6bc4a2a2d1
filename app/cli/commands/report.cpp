#include "app/cli/command.h"
#include "app/cli/invocation.h"
#include "app/cli/output.h"
#include "model/lookup.h"
#include "model/wording.h"
#include "rules/guide/conversion_report.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

namespace rowsmith::cli {
namespace {

/// Entries that share a kind and an outcome are said once.
std::string entriesText(const ConversionReport& report, Aspect aspect) {
    std::vector<std::pair<const ReportEntry*, std::vector<std::string>>> runs;
    std::map<std::pair<std::string_view, std::string_view>, size_t> runOf;
    for (const ReportEntry& entry : report.entries) {
        if (entry.aspect != aspect)
            continue;
        const auto [run, isNew] = runOf.try_emplace({entry.kind, entry.detail}, runs.size());
        if (isNew)
            runs.push_back({&entry, {}});
        runs[run->second].second.push_back(entry.name);
    }
    std::string text;
    for (const auto& [entry, names] : runs) {
        const std::string fate =
            entry->fate == Fate::Application ? "The application's job" : capitalised(std::string(nameOf(entry->fate)));
        text += paragraph(fmt::format("{}: {}", entry->kind, joined(names, "; ")), 2) +
                paragraph(fmt::format("{}. {}", fate, entry->detail), 6);
    }
    return text;
}

Status run(Invocation& call) {
    const Project project = call.openProject();
    const Schema& schema = *project.schema;
    ConversionReport report =
        reportConversion(analyseStorage(prepareScenario(project), project.designs[project.currentDesign]));
    if (const auto name = call.option("table"))
        std::erase_if(report.entries,
                      [table = tableNamed(schema, *name)](const ReportEntry& entry) { return entry.table != table; });

    Json& result = call.result();
    result = {{"design", project.design().name}, {"summary", Json::object()}, {"entries", Json::array()}};
    for (const ReportEntry& entry : report.entries) {
        result["entries"].push_back({{"aspect", nameOf(entry.aspect)},
                                     {"kind", entry.kind},
                                     {"name", entry.name},
                                     {"table", entry.table < 0 ? Json() : Json(schema.tables[entry.table].name)},
                                     {"fate", nameOf(entry.fate)},
                                     {"detail", entry.detail}});
    }
    std::string text;
    for (const Aspect aspect :
         {Aspect::Tables, Aspect::PrimaryKeys, Aspect::ForeignKeys, Aspect::Constraints, Aspect::Others}) {
        const std::string name(nameOf(aspect));
        result["summary"][name] = aspectSummary(report, aspect);
        text += fmt::format("{}: {}\n", capitalised(name), aspectSummary(report, aspect));
        if (!call.has("summary"))
            text += entriesText(report, aspect) + (aspect == Aspect::Others ? "" : "\n");
    }
    call.print(text);
    return Status::Fine;
}

} // namespace

Command reportCommand() {
    return {.name = "report",
            .summary = "Say what becomes of each table, key, constraint, index, view and trigger.",
            .arguments = {projectArgument()},
            .options = {{"table", "NAME", "Show only what belongs to this table."},
                        {"summary", "", "Show only the counts."},
                        designOption()},
            .run = run};
}

} // namespace rowsmith::cli
