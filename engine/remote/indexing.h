#pragma once

#include "engine/move/source_rows.h"
#include "engine/remote/address.h"
#include "engine/remote/outside_servers.h"

#include <optional>
#include <string>
#include <vector>

namespace rowsmith {

/// What was done with a table or a search index. Finished and Kept are for one that an earlier run made.
enum class DeployAction { Created, Replaced, Finished, Kept };

template <>
struct EnumNames<DeployAction> {
    static constexpr std::array values{"created", "replaced", "finished", "kept"};
};

/// Tables or search indexes that stand in the way. Nothing was changed.
class TablesInTheWay : public InputError {
public:
    TablesInTheWay(const std::string& message, std::vector<std::string> names)
        : InputError(message), tables(std::move(names)) {}

    std::vector<std::string> tables; ///< To be replaced, if the user agrees.
};

struct FilledIndex {
    std::string name;
    DeployAction action = DeployAction::Created;
    int64_t rows = 0;      ///< Counted in its table.
    int64_t documents = 0; ///< Counted by Solr.
    std::string problem;   ///< Why it stands in the way, or how it differs from its table. Empty if it does neither.
};

/// Fills one search index in Solr, in steps between which a deployment does its own.
class IndexFiller {
public:
    /// The arguments must outlive it.
    IndexFiller(const Layout& layout, int index, SolrSearch& solr, const Progress& progress);

    const FilledIndex& outcome() const { return outcome_; }

    /// Changes nothing. A whole index is kept if it has exactly these rows, and is otherwise in the way unless it may
    /// be replaced. Throws InputError if its name is that of a core which is not Rowsmith's.
    void inspect(const RowSource& rows, bool replace);
    /// Unless the index is kept, it answers nothing from here until it has been filled.
    void begin();
    void fill(const RowSource& rows);

private:
    const Layout& layout_;
    int number_;
    const SearchIndexLayout& index_;
    SolrSearch& solr_;
    const Progress& progress_;
    FilledIndex outcome_;
};

struct IndexingOptions {
    RowChoice rows;
    std::optional<ClusterAddress> from; ///< Take the rows from this cluster's tables, and not from `rows`.
    std::vector<std::string> replace;   ///< Whole indexes that may be emptied and filled again.
    bool checkOnly = false;
};

struct Indexing {
    std::vector<FilledIndex> indexes;
    std::string origin; ///< As SourceRows::origin.
    std::vector<std::string> notes;
};

/// Sends Solr a document for each row, for each of the design's search indexes, and compares the counts. The rows of
/// a table that stays in SQL come from the database, if there is one. Throws TablesInTheWay, another InputError,
/// ClusterError or Cancelled.
Indexing fillIndexes(const Project& project, const Analysis& analysis, const OutsideAddresses& addresses,
                     const IndexingOptions& options, const Progress& progress = {});

} // namespace rowsmith
