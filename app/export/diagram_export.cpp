#include "app/export/diagrams.h"
#include "app/export/export.h"
#include "app/export/svg.h"

namespace rowsmith {
namespace {

std::string design(const ExportJob& job) {
    return designSvg(job.analysis);
}

std::string source(const ExportJob& job) {
    return sourceSvg(job.project);
}

template <auto Draw>
std::string png(const ExportJob& job) {
    return svg::toPng(Draw(job));
}

constexpr const char* designDescription =
    "Each HTable with its key, families and members, the search indexes, and what stays in SQL.";
constexpr const char* sourceDescription = "The source's ER diagram, as it is laid out.";

} // namespace

ExportFormat svgFormat() {
    return {.name = "svg",
            .title = "Design diagram (SVG)",
            .description = designDescription,
            .suffix = "svg",
            .content = design};
}

ExportFormat pngFormat() {
    return {.name = "png",
            .title = "Design diagram (PNG)",
            .description = designDescription,
            .suffix = "png",
            .content = png<design>,
            .preview = design};
}

ExportFormat sourceSvgFormat() {
    return {.name = "source-svg",
            .title = "Source diagram (SVG)",
            .description = sourceDescription,
            .suffix = "svg",
            .content = source};
}

ExportFormat sourcePngFormat() {
    return {.name = "source-png",
            .title = "Source diagram (PNG)",
            .description = sourceDescription,
            .suffix = "png",
            .content = png<source>,
            .preview = source};
}

} // namespace rowsmith
