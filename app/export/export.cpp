#include "app/export/export.h"

#include "engine/sample/sample.h"
#include "model/file/files.h"
#include "model/sqlite.h"
#include "model/wording.h"
#include "rules/checks/check.h"

#include <fmt/core.h>

namespace rowsmith {

ExportFormat shellFormat();
ExportFormat hfilesFormat();
ExportFormat reportFormat();
ExportFormat svgFormat();
ExportFormat pngFormat();
ExportFormat sourceSvgFormat();
ExportFormat sourcePngFormat();
ExportFormat javaFormat();
ExportFormat solrFormat();
ExportFormat jsonFormat();
ExportFormat designFormat();
ExportFormat sampleFormat();

namespace {

void requireExportable(const ExportFormat& format, const ExportJob& job) {
    if (format.needsNoErrors)
        requireNoErrors(job.analysis, "export " + format.name);
}

} // namespace

ExportJob::ExportJob(Project exported, ExportOptions chosen, Progress reported)
    : project(std::move(exported)), options(std::move(chosen)), progress(std::move(reported)),
      analysis(analyse(prepareScenario(project), project.designs.at(project.currentDesign))) {}

const std::vector<ExportFormat>& exportFormats() {
    // One a line.
    // clang-format off
    static const std::vector<ExportFormat> all{
        shellFormat(),
        hfilesFormat(),
        reportFormat(),
        svgFormat(),
        pngFormat(),
        sourceSvgFormat(),
        sourcePngFormat(),
        javaFormat(),
        solrFormat(),
        jsonFormat(),
        designFormat(),
        sampleFormat(),
    };
    // clang-format on
    return all;
}

const ExportFormat& exportFormat(std::string_view name) {
    std::vector<std::string> names;
    for (const ExportFormat& format : exportFormats()) {
        if (sameName(format.name, name))
            return format;
        names.push_back(format.name);
    }
    throw InputError(fmt::format("There is no export format \"{}\". There are {}.", name, listed(names, names.size())));
}

ExportSummary writeExport(const ExportFormat& format, const ExportJob& job, const std::filesystem::path& path) {
    if (sameFile(path, job.project.rowFile) || sameFile(path, job.options.rows.data))
        throw InputError(path.string(), "this holds the source's rows. Give the export another name");
    if (sqlite::applicationIdOf(path).value_or(sampleApplicationId) != sampleApplicationId)
        throw InputError(path.string(),
                         "this is a database, which an export never replaces. Give the export another name");
    requireExportable(format, job);
    if (format.write)
        return format.write(job, path);
    const std::string content = format.content(job);
    job.progress.check();
    writeFile(path, content);
    return {};
}

std::string previewExport(const ExportFormat& format, const ExportJob& job) {
    constexpr size_t longest = 200'000;
    requireExportable(format, job);
    std::string text = (format.preview ? format.preview : format.content)(job);
    if (text.size() > longest)
        text = text.substr(0, text.rfind('\n', longest) + 1) + "\n(The export goes on beyond this preview.)\n";
    return text;
}

} // namespace rowsmith
