#pragma once

#include "engine/lsm/cell.h"

#include <algorithm>

namespace rowsmith::lsm {

/// Gives times to the writes that bring none. They never go back, and a put never gets the time of an earlier delete,
/// which would mask it. That can run ahead of the real clock, so the last time is kept with the table.
class WriteClock {
public:
    Timestamp next(Timestamp now, bool puts, bool deletes) {
        last_ = std::max(last_, now);
        if (puts && last_ == lastDelete_)
            ++last_;
        if (deletes)
            lastDelete_ = last_;
        return last_;
    }

    Timestamp last() const { return last_; }
    /// Goes on after a time of an earlier run, which may have been a delete's.
    void resumeAfter(Timestamp time) { lastDelete_ = last_ = std::max(last_, time); }

private:
    Timestamp last_ = -1;
    Timestamp lastDelete_ = -1;
};

} // namespace rowsmith::lsm
