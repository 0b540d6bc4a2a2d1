#include "engine/lsm/counters.h"

namespace rowsmith::lsm {

constexpr std::array<CounterField, 20> counterFields{{
    {"rpcs", &Counters::rpcs},
    {"regions", &Counters::regions},
    {"rowsScanned", &Counters::rowsScanned},
    {"rowsFiltered", &Counters::rowsFiltered},
    {"blockBytes", &Counters::blockBytes},
    {"resultBytes", &Counters::resultBytes},
    {"rowsReturned", &Counters::rowsReturned},
    {"cellsReturned", &Counters::cellsReturned},
    {"blocks", &Counters::blocks},
    {"filesOpened", &Counters::filesOpened},
    {"filesSkippedByTime", &Counters::filesSkippedByTime},
    {"filesSkippedByKeyRange", &Counters::filesSkippedByKeyRange},
    {"filesSkippedByBloom", &Counters::filesSkippedByBloom},
    {"seeks", &Counters::seeks},
    {"cacheHits", &Counters::cacheHits},
    {"cacheMisses", &Counters::cacheMisses},
    {"diskBytes", &Counters::diskBytes},
    {"deleteMarkers", &Counters::deleteMarkers},
    {"cellsWritten", &Counters::cellsWritten},
    {"bytesWritten", &Counters::bytesWritten},
}};
static_assert(sizeof(Counters) == counterFields.size() * sizeof(std::int64_t), "every counter needs a field");

Counters& Counters::operator+=(const Counters& other) {
    for (const CounterField& field : counterFields)
        this->*field.member += other.*field.member;
    return *this;
}

} // namespace rowsmith::lsm
