#pragma once

#include "engine/remote/address.h"

#include <QSslSocket>
#include <thrift/transport/TVirtualTransport.h>

#include <stop_token>
#include <string>

namespace rowsmith {

/// Thrift's bytes over Qt's socket, which verifies certificates and lets a wait be cancelled. It throws Cancelled, or
/// TTransportException with a cause that follows "the gateway at ...".
class SocketTransport : public apache::thrift::transport::TVirtualTransport<SocketTransport> {
public:
    /// Connects.
    SocketTransport(const ClusterAddress& address, std::stop_token stop);

    bool isOpen() const override { return true; }
    // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): Thrift's base class calls these by name
    uint32_t read(uint8_t* into, uint32_t most);
    void write(const uint8_t* bytes, uint32_t count);
    // NOLINTEND(bugprone-derived-method-shadowing-base-method)
    void flush() override;

    void setTimeout(std::chrono::milliseconds timeout) { timeout_ = timeout; }

private:
    void secure(const ClusterAddress& address);
    void waitForBytes();

    QSslSocket socket_;
    std::stop_token stop_;
    std::chrono::milliseconds timeout_;
    std::string sending_;
    QByteArray received_;
    qsizetype taken_ = 0;
};

} // namespace rowsmith
