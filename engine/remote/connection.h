#pragma once

#include "engine/remote/address.h"

#include <Gateway.h>

#include <functional>
#include <memory>
#include <stop_token>

namespace rowsmith {

/// One connection to the gateway, for the thread that made it. Every failure becomes a ClusterError.
class Connection {
public:
    /// Makes sure that what answers is a Thrift2 gateway.
    Connection(const ClusterAddress& address, std::stop_token stop);

    /// `table` is for messages. After any failure but a refusal, all further calls fail too.
    void call(const std::string& table, const std::function<void(wire::GatewayClient&)>& request);

    double waitedMs() const { return waitedMs_; }

private:
    std::string label_;
    std::unique_ptr<wire::GatewayClient> client_;
    bool midCall_ = false;
    double waitedMs_ = 0;
};

} // namespace rowsmith
