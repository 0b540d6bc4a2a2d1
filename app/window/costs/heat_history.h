#pragma once

#include "engine/run/heat.h"

#include <QVariant>

#include <array>
#include <map>
#include <optional>
#include <string>

namespace rowsmith::ui {

/// Words heat maps for HeatMaps.qml, and remembers each HTable's last, so that the next can say what an edit did.
class HeatHistory {
public:
    /// One map for the reads and one for the writes.
    QVariantList maps(const Analysis& analysis, int htable, const Heat& heat);

private:
    using Shares = std::array<double, 2>; ///< Of the busiest region, in each map.

    struct Entry {
        Shared<Design> design;
        Shares now{};
        std::optional<Shares> before;
    };

    std::shared_ptr<const Scenario> scenario_;
    std::map<std::string, Entry> entries_;
};

} // namespace rowsmith::ui
