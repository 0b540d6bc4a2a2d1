#include "engine/remote/journal.h"

#include "model/layout/java_bytes.h"

namespace rowsmith {
namespace {

const std::string family = "d";

} // namespace

lsm::TableDescriptor describeJournal() {
    return {.name = std::string(journalTable), .families = {{family}}};
}

std::optional<JournalEntry> readJournal(Cluster& cluster, const std::string& mark) {
    const lsm::Get get{mark};
    lsm::Counters ignored;
    const lsm::Result row = cluster.get(std::string(journalTable), {&get, 1}, ignored).front();
    const lsm::Cell* digest = lsm::findCell(row.cells(), family, "digest");
    const lsm::Cell* timestamp = lsm::findCell(row.cells(), family, "timestamp");
    if (!digest || !timestamp)
        return std::nullopt;
    return JournalEntry{std::string(digest->value), java::toInteger(timestamp->value),
                        lsm::findCell(row.cells(), family, "done") != nullptr};
}

void writeJournal(Cluster& cluster, const std::string& mark, const JournalEntry& entry) {
    std::string timestamp;
    java::appendInteger(timestamp, entry.timestamp, 8);
    lsm::Mutation row{mark};
    row.put(family, "digest", entry.digest).put(family, "timestamp", timestamp);
    if (entry.done)
        row.put(family, "done", "1");
    lsm::Counters ignored;
    cluster.mutate(std::string(journalTable), {&row, 1}, ignored);
}

} // namespace rowsmith
