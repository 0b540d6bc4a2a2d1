#include "engine/run/backend.h"

namespace rowsmith {

std::vector<lsm::Result> EngineBackend::get(const std::string& table, std::span<const lsm::Get> gets,
                                            lsm::Counters& counters) {
    return store_.table(table)->multiGet(gets, counters, trace(table));
}

std::unique_ptr<lsm::Scanner> EngineBackend::scan(const std::string& table, const lsm::Scan& scan) {
    return store_.table(table)->scan(scan, trace(table));
}

void EngineBackend::mutate(const std::string& table, std::span<const lsm::Mutation> mutations,
                           lsm::Counters& counters) {
    store_.table(table)->batch(mutations, counters);
}

int64_t EngineBackend::increment(const std::string& table, const lsm::Increment& increment, lsm::Counters& counters) {
    return store_.table(table)->increment(increment, counters);
}

bool EngineBackend::checkAndMutate(const std::string& table, const lsm::Condition& condition,
                                   const lsm::Mutation& mutation, lsm::Counters& counters) {
    return store_.table(table)->checkAndMutate(condition, mutation, counters);
}

Cost costOf(const lsm::Counters& counters) {
    const auto real = [](int64_t count) { return static_cast<double>(count); };
    return {.rpcs = real(counters.rpcs),
            .regions = real(counters.regions),
            .seeks = real(counters.filesOpened),
            .files = real(counters.filesOpened),
            .rowsScanned = real(counters.rowsScanned),
            .rowsReturned = real(counters.rowsReturned),
            .blocks = real(counters.blocks),
            .blockBytes = real(counters.blockBytes),
            .resultBytes = real(counters.resultBytes),
            .bytesWritten = real(counters.bytesWritten)};
}

} // namespace rowsmith
