#include "engine/run/sample_runner.h"

#include "engine/load/loader.h"
#include "engine/sample/parameters.h"

#include <fmt/core.h>

namespace rowsmith {

void SampleRunner::prepare(const Project& project, const SampleOptions& options, const Progress& progress) {
    if (store_ && schema_.sameAs(project.schema) && rowFile_ == project.rowFile && options_ == options &&
        servers_ == project.hardware.servers)
        return;
    store_.reset();
    prepare(project, options, makeSample(project, options, progress));
}

void SampleRunner::prepare(const Project& project, const SampleOptions& options, std::shared_ptr<const Sample> sample) {
    if (store_ && &store_->sample() == sample.get() && servers_ == project.hardware.servers)
        return;
    store_.reset();
    store_ = std::make_unique<SampleStore>(std::move(sample), project.hardware.servers);
    schema_ = project.schema;
    rowFile_ = project.rowFile;
    options_ = options;
    servers_ = project.hardware.servers;
}

SampleRun SampleRunner::run(const Analysis& analysis, const Plan& plan, const std::map<std::string, std::string>& given,
                            int draw, const Progress& progress) {
    if (!plan.error.empty())
        throw InputError(plan.error);
    SampleRun run{chooseParameters(store_->sample(), *plan.statement, given, options_.seed + draw)};
    store_->loadFor(analysis, plan, progress);
    if (plan.write)
        store_->invalidate(analysis.layout, *plan.write);
    startSequences(*store_, plan);
    store_->store().dropBlockCache();
    EngineBackend backend = store_->backend(&run.traces);
    run.outcome = execute(analysis, plan, run.parameters, backend, progress);
    return run;
}

void startSequences(SampleStore& store, const Plan& plan) {
    if (!plan.write)
        return;
    for (const int column : plan.write->generatedColumns) {
        const TableColumn sequence{plan.statement->write->table, column};
        store.setSequence(sequence, highestId(store.sample(), sequence));
    }
}

Row chooseParameters(const Sample& sample, const BoundStatement& statement,
                     const std::map<std::string, std::string>& given, uint64_t seed) {
    if (statement.parameters.empty())
        return {};
    Row values = drawParameters(sample, statement, 1, seed).front();
    for (size_t i = 0; i < values.size(); ++i) {
        const Parameter& parameter = statement.parameters[i];
        const auto text = given.find(parameter.name);
        if (text == given.end())
            continue;
        Value value = text->second == "NULL" ? Value{} : Value(text->second);
        if (const auto bytes = parameter.type.kind == TypeKind::Binary && text->second.starts_with("0x")
                                   ? fromHex(text->second.substr(2))
                                   : std::nullopt)
            value = Blob{*bytes};
        auto fitted = fitValue(value, parameter.type);
        if (!fitted)
            throw InputError("Parameter " + parameter.name,
                             fmt::format("\"{}\" is not of type {}.", text->second, typeName(parameter.type)));
        values[i] = std::move(*fitted);
    }
    return values;
}

} // namespace rowsmith
