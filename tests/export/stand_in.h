#pragma once

#include <QCoreApplication>
#include <QTcpServer>
#include <QTcpSocket>

#include <functional>
#include <future>
#include <string>

namespace rowsmith::testing {

/// A server on a free loopback port, which stands where a gateway would.
class StandIn : public QTcpServer {
public:
    /// `heard` is called whenever a client has sent something.
    explicit StandIn(const std::function<void(QTcpSocket&)>& heard) {
        listen(QHostAddress::LocalHost);
        connect(this, &QTcpServer::newConnection, [this, heard] {
            QTcpSocket* client = nextPendingConnection();
            connect(client, &QTcpSocket::readyRead, [client, heard] { heard(*client); });
        });
    }

    std::string url(const std::string& scheme = "thrift") const {
        return scheme + "://127.0.0.1:" + std::to_string(serverPort());
    }

    /// Serves while the job runs on another thread.
    template <typename Job>
    static auto serve(const Job& job) {
        auto result = std::async(std::launch::async, job);
        while (result.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready)
            QCoreApplication::processEvents();
        return result.get();
    }
};

} // namespace rowsmith::testing
