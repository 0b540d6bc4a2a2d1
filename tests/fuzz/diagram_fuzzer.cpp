#include "model/file/project_file.h"
#include "model/import/diagrams/diagrams.h"
#include "model/import/text.h"

#include <cstdint>
#include <cstdlib>

using namespace rowsmith;

/// Any text is refused with a message, or gives a schema that survives the project file.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    std::optional<Imported> imported;
    try {
        if (looksLikeWorkbench(bytes))
            imported = readWorkbench(bytes, "input");
        else
            imported = readDiagramText(decodeText(bytes, "input"), "input");
    } catch (const InputError&) {
        return 0;
    }
    if (imported) {
        const Project project{.schema = std::move(imported->schema), .designs = {Design()}};
        if (parseProject(projectText(project), "output") != project)
            std::abort();
    }
    return 0;
}
