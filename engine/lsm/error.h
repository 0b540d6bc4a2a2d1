#pragma once

#include <stdexcept>

namespace rowsmith::lsm {

/// The base of everything that the store throws.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A request that HBase would refuse too. Nothing was changed.
struct RequestError : Error {
    using Error::Error;
};

/// The file system failed. What was acknowledged before is still there.
struct IoError : Error {
    using Error::Error;
};

/// A file's bytes are damaged, or use a feature that the store does not read.
struct CorruptionError : Error {
    using Error::Error;
};

/// A stop was requested. Nothing was changed.
struct Cancelled : Error {
    Cancelled() : Error("cancelled") {}
};

} // namespace rowsmith::lsm
