#pragma once

#include "engine/load/sample_store.h"

#include <memory>
#include <string>

namespace rowsmith::ui {

/// A stored copy of the sample that the user may write to and rearrange, without touching what queries are measured
/// on. For one thread at a time. A command throws InputError or lsm::Error, and else says in a sentence what it did.
class Sandbox {
public:
    /// Call it first. It keeps what was done to the HTables whose design has not changed.
    void prepare(const std::shared_ptr<const Sample>& sample, const Analysis& analysis, int htable,
                 const Progress& progress);

    lsm::TableLayout describe() { return table().describe(); }

    /// Puts some of the rows again, from all over the table.
    std::string write();
    std::string flush();
    std::string compact();
    /// Halves the largest region.
    std::string split();
    /// Loses the MemStores, as a server does when it dies, and recovers them from the log.
    std::string crash();
    /// What the console prints for a command of HBase's shell, mistakes included. Long output is cut short.
    std::string console(const Analysis& analysis, const std::string& command, const Progress& progress);

private:
    lsm::Table& table() { return *store_->store().table(name_); }
    std::vector<std::string> rowKeys(const lsm::Scan& scan);

    std::unique_ptr<SampleStore> store_;
    std::string name_;
    size_t writes_ = 0;
};

} // namespace rowsmith::ui
