#include "app/export/export.h"
#include "model/file/design_json.h"

namespace rowsmith {

ExportFormat designFormat() {
    return {.name = "design",
            .title = "Design",
            .description = "The design alone, as JSON to edit by hand or to add to another project.",
            .suffix = "json",
            .content = [](const ExportJob& job) { return designText(job.project.design()); }};
}

} // namespace rowsmith
