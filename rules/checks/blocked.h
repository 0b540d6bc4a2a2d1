#pragma once

#include "model/error.h"

namespace rowsmith {

/// Work that a design's errors forbid.
class BlockedByErrors : public InputError {
public:
    using InputError::InputError;
};

} // namespace rowsmith
