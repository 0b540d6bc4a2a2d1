#pragma once

#include "app/actions/import_project.h"
#include "app/cli/command.h"
#include "app/cli/invocation.h"
#include "model/temporary_folder.h"

#include <filesystem>
#include <string>
#include <vector>

// What the commands that read a source or a workload have in common.

namespace rowsmith::cli {

Argument sourceArgument();
/// --data, --dialect and the others that say how to read it.
std::vector<Option> sourceOptions();
/// --queries, --log, --log-span and --rows.
std::vector<Option> workloadOptions();

WorkloadFiles workloadFiles(const Invocation& call);

/// Imports with the rows kept aside, so that a project's own stay as they are until everything has been read.
class StagedImport {
public:
    explicit StagedImport(std::filesystem::path projectFile);

    /// A source of "-" is standard input.
    Project read(Invocation& call, const std::string& source);
    /// Puts the rows in their place and writes the project.
    void save(const Project& project, const Invocation& call);

private:
    std::filesystem::path stagedRows() const;

    std::filesystem::path projectFile_;
    TemporaryFolder folder_;
};

/// Says on standard error what the import left out.
void reportSkipped(Invocation& call, const Schema& schema);

} // namespace rowsmith::cli
