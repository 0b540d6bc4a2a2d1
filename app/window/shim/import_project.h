#pragma once
#include "model/import/import.h"
namespace rowsmith {
struct WorkloadFiles {
    std::filesystem::path queries, log, rows;
};
struct ImportRequest {
    std::filesystem::path source;
    std::string text;
    ImportOptions options;
    WorkloadFiles workload;
};
inline Project importProject(const ImportRequest&, const Progress&) {
    throw InputError("No importer is built in.");
}
} // namespace rowsmith
