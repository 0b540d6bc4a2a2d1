#pragma once

#include "rules/plan/scenario.h"

namespace rowsmith {

enum class Strategy { Mirror, Single, Merge };

template <>
struct EnumNames<Strategy> {
    static constexpr std::array values{"mirror", "single", "merge"};
};

/// An HTable for each table, keyed as the table is.
Design mirrorDesign(const Schema& schema);

/// The design is named after the strategy.
Design designBy(Strategy strategy, const std::shared_ptr<const Scenario>& scenario);

} // namespace rowsmith
