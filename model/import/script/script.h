#pragma once

#include "model/import/import.h"
#include "model/import/rows/row_loader.h"
#include "model/import/text_stream.h"

#include <memory>
#include <string>
#include <vector>

namespace rowsmith::script {

struct State;

/// The end of the note for a table that is used but not created, as in any script that holds only rows.
constexpr std::string_view notCreated = "is used here, but the script has not created it";

/// A SQL script of any size. Making one reads its schema; its rows take a second run, once that is complete.
class Script {
public:
    Script(Input input, Dialect dialect, Progress progress);
    ~Script();

    const Imported& imported() const { return imported_; }
    size_t tablesWithRows() const;

    /// With `ownSchema`, the loader's schema came from this script. Otherwise tables are matched by name.
    void readRows(RowLoader& loader, bool ownSchema) const;

private:
    Input input_;
    Progress progress_;
    std::unique_ptr<State> state_;
    Imported imported_;
};

/// A schema from statements that a database's catalog gave, one to a string. Its notes have no lines.
Imported readDefinitions(const std::vector<std::string>& statements, Dialect dialect);

} // namespace rowsmith::script
