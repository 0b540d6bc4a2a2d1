#include "engine/remote/connection.h"

#include "engine/remote/socket_transport.h"

#include <fmt/core.h>
#include <thrift/protocol/TBinaryProtocol.h>
#include <thrift/protocol/TCompactProtocol.h>
#include <thrift/transport/TBufferTransports.h>
#include <thrift/transport/THttpClient.h>

#include <climits>

namespace rowsmith {
namespace {

namespace thrift = apache::thrift;
using thrift::transport::TTransportException;

constexpr int thrift2 = 2;
constexpr std::string_view otherRoute =
    "Without a gateway, export the formats shell and hfiles, and run them on the cluster.";

std::shared_ptr<thrift::protocol::TProtocol> protocolOver(std::shared_ptr<thrift::transport::TTransport> transport,
                                                          const ClusterAddress& address) {
    const auto limits = std::make_shared<thrift::TConfiguration>(INT_MAX, INT_MAX);
    if (address.http)
        transport = std::make_shared<thrift::transport::THttpClient>(transport, address.label(), "/", limits);
    if (address.framed)
        transport = std::make_shared<thrift::transport::TFramedTransport>(transport, limits);
    if (address.compact)
        return std::make_shared<thrift::protocol::TCompactProtocol>(transport);
    const auto protocol = std::make_shared<thrift::protocol::TBinaryProtocol>(transport);
    // Otherwise another server's greeting would be read as the length of a name.
    protocol->setStrict(true, true);
    return protocol;
}

/// A Java exception's message, without the stack trace that may follow it.
std::string gist(const std::string& message) {
    const std::string start = message.substr(0, message.find("\n\tat "));
    return fmt::format("{:.400}", start.substr(0, start.find_last_not_of(". \n") + 1));
}

} // namespace

Connection::Connection(const ClusterAddress& address, std::stop_token stop) : label_(address.label()) {
    const auto failure = [&](std::string_view cause) {
        return ClusterError(fmt::format("The gateway at {} {}. {}", label_, cause, otherRoute));
    };
    std::shared_ptr<SocketTransport> socket;
    try {
        socket = std::make_shared<SocketTransport>(address, std::move(stop));
    } catch (const TTransportException& error) {
        throw failure(error.what());
    }
    client_ = std::make_unique<wire::GatewayClient>(protocolOver(socket, address));
    try {
        if (client_->getThriftServerType() != thrift2)
            throw failure("speaks HBase's older Thrift interface. Start one with \"hbase thrift2 start\"");
    } catch (const thrift::TApplicationException&) {
        throw failure("speaks Thrift, but is not the Thrift2 gateway of HBase 2.2 or later");
    } catch (const thrift::TException& error) {
        throw failure(fmt::format(
            "does not answer as the URL says it should ({}). A gateway started with -framed or -compact needs ?framed "
            "or ?compact, and one in HTTP mode needs thrift+http:// or thrift+https://. Rowsmith speaks neither REST "
            "nor "
            "Kerberos",
            gist(error.what())));
    }
    socket->setTimeout(address.timeout);
}

void Connection::call(const std::string& table, const std::function<void(wire::GatewayClient&)>& request) {
    if (midCall_)
        throw ClusterError(fmt::format("The connection to the gateway at {} was lost.", label_));
    const auto refusal = [&](const std::string& message) {
        midCall_ = false;
        return ClusterError(
            fmt::format("HBase refused a request{}: {}.", table.empty() ? "" : " for " + table, gist(message)));
    };
    midCall_ = true;
    const auto start = std::chrono::steady_clock::now();
    try {
        request(*client_);
    } catch (const wire::Refusal& error) {
        throw refusal(error.message);
    } catch (const thrift::TApplicationException& error) {
        throw refusal(error.what());
    } catch (const TTransportException& error) {
        const bool late = error.getType() == TTransportException::TIMED_OUT;
        throw ClusterError(fmt::format("The gateway at {} {}.{}", label_, error.what(),
                                       late ? " HBase may be down behind it; ?timeout=SECONDS waits longer." : ""));
    } catch (const thrift::TException& error) {
        throw ClusterError(
            fmt::format("The gateway at {} gave an answer that cannot be read: {}.", label_, error.what()));
    }
    waitedMs_ += std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    midCall_ = false;
}

} // namespace rowsmith
