#pragma once

#include "model/error.h"

#include <functional>
#include <stop_token>
#include <string_view>

namespace rowsmith {

/// Lets a long job say how far it is and learn that it should stop. The default reports to nobody.
struct Progress {
    std::stop_token stop;
    /// May be called from any thread. The fraction is of the named stage, from 0 to 1.
    std::function<void(std::string_view stage, double fraction)> listener;

    /// Throws Cancelled if the job should stop.
    void check() const {
        if (stop.stop_requested())
            throw Cancelled();
    }

    /// Also throws Cancelled if the job should stop.
    void report(std::string_view stage, double fraction) const {
        check();
        if (listener)
            listener(stage, fraction);
    }
};

} // namespace rowsmith
