#pragma once

#include "engine/lsm/util/key.h"

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

namespace rowsmith::lsm {

/// Remembers the markers of one row and family as its cells go by in order, and says which puts they mask.
class DeleteTracker {
public:
    enum class Masked { No, ThisVersion, RestOfColumn };

    void clear() {
        if (std::exchange(any_, false)) {
            familyUpTo_ = columnUpTo_ = version_ = oldestTimestamp;
            familyVersions_.clear();
        }
    }

    /// The marker's qualifier must stay valid until `clear`.
    void add(const Key& marker) {
        if (marker.type == CellType::DeleteFamily) {
            familyUpTo_ = std::max(familyUpTo_, marker.timestamp);
        } else if (marker.type == CellType::DeleteFamilyVersion) {
            familyVersions_.push_back(marker.timestamp);
        } else {
            if (!hasColumnMarker() || !sameBytes(marker.qualifier, column_))
                columnUpTo_ = version_ = oldestTimestamp;
            column_ = marker.qualifier;
            if (marker.type == CellType::DeleteColumn)
                columnUpTo_ = std::max(columnUpTo_, marker.timestamp);
            else
                version_ = marker.timestamp;
        }
        any_ = true;
    }

    Masked masks(const Key& put) const {
        if (!any_) [[likely]]
            return Masked::No;
        if (put.timestamp <= familyUpTo_)
            return Masked::RestOfColumn;
        if (std::ranges::find(familyVersions_, put.timestamp) != familyVersions_.end())
            return Masked::ThisVersion;
        if (!hasColumnMarker() || !sameBytes(put.qualifier, column_))
            return Masked::No;
        if (put.timestamp <= columnUpTo_)
            return Masked::RestOfColumn;
        return put.timestamp == version_ ? Masked::ThisVersion : Masked::No;
    }

private:
    bool hasColumnMarker() const { return columnUpTo_ != oldestTimestamp || version_ != oldestTimestamp; }

    bool any_ = false;
    Timestamp familyUpTo_ = oldestTimestamp;
    std::vector<Timestamp> familyVersions_;
    std::string_view column_;
    Timestamp columnUpTo_ = oldestTimestamp;
    Timestamp version_ = oldestTimestamp; ///< The latest version marker seen, which comes just before its put.
};

} // namespace rowsmith::lsm
