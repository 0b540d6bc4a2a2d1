#pragma once

#include "engine/outside/relational_backend.h"

#include <memory>
#include <string>

namespace rowsmith {

/// Someone's own database, which is never written.
class ReadOnlyRelational : public RelationalBackend {
public:
    [[noreturn]] void checkWritable() const final {
        throw InputError(place(), "Rowsmith only reads this database, so it cannot run a statement that writes to a "
                                  "table there. Nothing was written. Writes run on the embedded database");
    }
    void apply(const Schema& /*schema*/, std::span<const TableChange> /*changes*/) final { checkWritable(); }
    int64_t drawIds(const Schema& /*schema*/, int /*table*/, int /*column*/, int64_t /*count*/) final {
        checkWritable();
    }

protected:
    virtual std::string place() const = 0;
};

/// PostgreSQL or MySQL. Cursors that are open together see one snapshot, and none is held in between. After a failure,
/// the next request connects again.
std::unique_ptr<RelationalBackend> openServer(std::string url, const Progress& progress);

} // namespace rowsmith
