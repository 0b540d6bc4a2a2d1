#pragma once

#include "engine/run/row_changes.h"

#include <map>
#include <vector>

namespace rowsmith {

/// Sends what one run of a write changes outside HBase. All that it is given must outlive it.
class OutsideWriter {
public:
    /// Throws InputError, before anything is written, if a backend is missing or may only be read.
    OutsideWriter(const Layout& layout, const WritePlan& plan, OutsideBackends backends, const CostSink& costs);

    /// Comes before every other write, so that no row is ever without its document.
    void addDocuments(const RowChanges& changes);
    /// For a write that was refused and left nothing behind.
    void withdrawDocuments();
    /// Comes after every other write.
    void removeOldDocuments();

    /// Throws ConstraintViolation if the SQL database refuses.
    void writeRelational(const RowChanges& changes);

private:
    struct Documents {
        std::vector<Row> added;
        std::vector<Row> outdated;
    };

    void remove(std::vector<Row> Documents::* which);

    const Layout& layout_;
    const WritePlan& plan_;
    OutsideBackends backends_;
    const CostSink& costs_;
    std::map<int, Documents> documents_; ///< By search index.
};

} // namespace rowsmith
