#include "app/export/export.h"
#include "model/wording.h"

#include <fmt/core.h>

namespace rowsmith {
namespace {

std::shared_ptr<const Sample> sampleOf(const ExportJob& job) {
    if (!job.options.rows.data.empty())
        throw InputError("The sample comes from the project's own rows, so it takes no other data.");
    return makeSample(job.project, job.options.rows.sample.value_or(SampleOptions{}), job.progress);
}

ExportSummary write(const ExportJob& job, const std::filesystem::path& file) {
    const auto sample = sampleOf(job);
    exportSample(*sample, file, job.progress);
    ExportSummary summary;
    for (int table = 0; table < std::ssize(sample->schema().tables); ++table)
        summary.rows += sample->rowCount(table);
    summary.notes.push_back(
        fmt::format("It holds {}.",
                    counted(static_cast<double>(summary.rows), job.project.rowFile.empty() ? "generated row" : "row")));
    return summary;
}

std::string preview(const ExportJob& job) {
    constexpr size_t shownRows = 3;
    const auto sample = sampleOf(job);
    std::string text;
    for (int index = 0; index < std::ssize(sample->schema().tables); ++index) {
        const Table& table = sample->schema().tables[index];
        const std::vector<Row>& rows = sample->rows(index);
        text += fmt::format("{}: {}\n", table.name, counted(static_cast<double>(rows.size()), "row"));
        for (const Row& row : std::span(rows).first(std::min(shownRows, rows.size()))) {
            std::vector<std::string> values;
            for (const Value& value : std::span(row).first(table.columns.size()))
                values.push_back(fmt::format("{:.24}", displayText(value)));
            text += fmt::format("    {}\n", joined(values, " | "));
        }
    }
    return text;
}

} // namespace

ExportFormat sampleFormat() {
    return {.name = "sample",
            .title = "Sample database",
            .description = "The rows that costs are measured on, as a SQLite file with the source's tables.",
            .suffix = "sqlite",
            .carriesData = true,
            .readsRows = true,
            .write = write,
            .preview = preview};
}

} // namespace rowsmith
