#pragma once

#include <chrono>
#include <filesystem>
#include <stdexcept>
#include <string>

namespace rowsmith {

/// The cluster cannot be reached, or has refused a request. what() is for the user.
class ClusterError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Where HBase's Thrift2 gateway listens, and how it was started.
struct ClusterAddress {
    std::string host;
    int port = 9090;
    bool http = false;
    bool tls = false;
    bool framed = false;
    bool compact = false;
    std::filesystem::path authorities; ///< A PEM file to trust in place of the system's authorities.
    bool verifyPeer = true;
    std::chrono::milliseconds timeout{120'000}; ///< For the answer to one call.

    /// "host:port"
    std::string label() const;
};

/// Reads thrift://host:port. The scheme may end in +tls, +http or +https, and the options are framed, compact,
/// ca=FILE, verify=no and timeout=SECONDS. Throws InputError.
ClusterAddress parseClusterUrl(const std::string& url);

} // namespace rowsmith
