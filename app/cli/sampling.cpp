#include "app/cli/sampling.h"

#include <fmt/core.h>

namespace rowsmith::cli {

Option sampleOption() {
    return {"sample", "ROWS",
            fmt::format("Rows of the sample, over all tables. The default is {}.", SampleOptions{}.rows)};
}

Option seedOption() {
    return {"seed", "N", "The same seed and size give the same rows and parameters."};
}

SampleOptions sampleOptions(const Invocation& call) {
    // The sample is held in memory.
    constexpr int64_t largest = 100'000'000;
    const SampleOptions defaults;
    return {call.integerOption("sample", 1, largest).value_or(defaults.rows),
            static_cast<uint64_t>(call.integerOption("seed").value_or(static_cast<int64_t>(defaults.seed)))};
}

} // namespace rowsmith::cli
