#pragma once

#include "model/error.h"

namespace rowsmith {

/// A write that a key or a NOT NULL refuses, as the source would. Nothing of it is left in the store.
class ConstraintViolation : public InputError {
public:
    using InputError::InputError;
};

} // namespace rowsmith
