#pragma once

#include <stdexcept>
#include <string>

namespace rowsmith {

/// Something the user gave us cannot be used. what() is shown to them as it is.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;

    /// `place` is where to look, such as "shop.sql, line 12".
    InputError(const std::string& place, const std::string& cause) : std::runtime_error(place + ": " + cause) {}
};

/// The user stopped a long job. Whoever throws it leaves nothing half-written.
class Cancelled : public std::runtime_error {
public:
    Cancelled() : std::runtime_error("Cancelled") {}
};

} // namespace rowsmith
