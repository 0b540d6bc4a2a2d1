#pragma once

#include "engine/remote/cluster.h"

#include <optional>
#include <string>

// How far deploy got with each table that it created. It is kept on the cluster, so any machine can finish the job.

namespace rowsmith {

inline constexpr std::string_view journalTable = "rowsmith_deployments";

struct JournalEntry {
    std::string digest; ///< Of the cells that are being loaded.
    lsm::Timestamp timestamp = 0;
    bool done = false;
};

lsm::TableDescriptor describeJournal();

/// An entry goes by the table's mark, so it says nothing of a later table with the same name.
std::optional<JournalEntry> readJournal(Cluster& cluster, const std::string& mark);
void writeJournal(Cluster& cluster, const std::string& mark, const JournalEntry& entry);

} // namespace rowsmith
