#pragma once

#include "model/design.h"
#include "model/hardware_profile.h"
#include "model/prices.h"
#include "model/schema.h"
#include "model/shared.h"
#include "model/workload.h"

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace rowsmith {

/// The top left corner of a table's card.
struct Position {
    double x = 0;
    double y = 0;

    bool operator==(const Position&) const = default;
};

/// By table name. A table with no entry has not been laid out yet.
using Positions = std::map<std::string, Position>;

/// Everything that a project file holds. It is cheap to copy, and an edit makes a new one.
struct Project {
    Shared<Schema> schema;
    Shared<Workload> workload;
    Shared<Positions> positions;
    std::vector<Shared<Design>> designs; ///< Never empty once imported.
    int currentDesign = 0;
    HardwareProfile hardware;
    Prices prices;
    /// The SQLite file with the source's own rows (model/row_file.h); empty if the sample is generated.
    std::filesystem::path rowFile;

    bool operator==(const Project&) const = default;

    const Design& design() const { return *designs.at(currentDesign); }

    /// Adds the design, or replaces the one of the same name, and makes it current.
    void setDesign(Design design);

    /// Throws InputError, listing the names, if there is none of this name.
    void chooseDesign(std::string_view name);
};

} // namespace rowsmith
