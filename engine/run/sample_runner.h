#pragma once

#include "engine/load/sample_store.h"
#include "engine/run/executor.h"

#include <map>
#include <memory>
#include <string>

namespace rowsmith {

struct SampleRun {
    Row parameters;
    Outcome outcome;
    ReadTraces traces;
};

/// Runs plans on a project's sample, for the window and the command line alike. It keeps the sample and the loaded
/// HTables between runs, so that after an edit only what changed is loaded again. For one thread at a time.
class SampleRunner {
public:
    /// Call it before each run. It makes a new sample only if the schema, the rows or the options have changed.
    void prepare(const Project& project, const SampleOptions& options, const Progress& progress = {});

    /// The same, for a sample that was made of the project with these options.
    void prepare(const Project& project, const SampleOptions& options, std::shared_ptr<const Sample> sample);

    SampleStore& store() { return *store_; }

    /// Runs from a cold cache. Parameters that are not `given`, as text by name, are drawn from the sample; another
    /// `draw` gives others. A write changes the store only until the next run.
    SampleRun run(const Analysis& analysis, const Plan& plan, const std::map<std::string, std::string>& given = {},
                  int draw = 0, const Progress& progress = {});

private:
    Shared<Schema> schema_;
    std::filesystem::path rowFile_;
    SampleOptions options_;
    int servers_ = 0;
    std::unique_ptr<SampleStore> store_;
};

/// Makes each sequence that the plan draws from go on from the sample's highest id.
void startSequences(SampleStore& store, const Plan& plan);

/// Values for the statement's parameters: those `given` as text by name, where NULL is null, and the rest from the
/// sample. Names that the statement lacks are ignored. Throws InputError for a value that does not fit.
Row chooseParameters(const Sample& sample, const BoundStatement& statement,
                     const std::map<std::string, std::string>& given, uint64_t seed);

} // namespace rowsmith
