#include "engine/remote/socket_transport.h"

#include "engine/remote/authorities.h"
#include "model/error.h"

#include <QDeadlineTimer>
#include <QNetworkProxy>
#include <QSslConfiguration>
#include <fmt/core.h>

#include <cstring>

namespace rowsmith {
namespace {

using apache::thrift::transport::TTransportException;

constexpr std::chrono::milliseconds greetingTimeout{10'000};
constexpr int sliceMs = 100;

} // namespace

SocketTransport::SocketTransport(const ClusterAddress& address, std::stop_token stop)
    : stop_(std::move(stop)), timeout_(std::min(address.timeout, greetingTimeout)) {
    socket_.setProxy(QNetworkProxy::NoProxy);
    socket_.connectToHost(QString::fromStdString(address.host), address.port);
    if (!socket_.waitForConnected(static_cast<int>(timeout_.count())))
        throw TTransportException(TTransportException::NOT_OPEN,
                                  fmt::format("cannot be reached ({})", socket_.errorString().toStdString()));
    socket_.setSocketOption(QAbstractSocket::LowDelayOption, 1);
    if (address.tls)
        secure(address);
}

void SocketTransport::secure(const ClusterAddress& address) {
    QSslConfiguration configuration = socket_.sslConfiguration();
    configuration.setPeerVerifyMode(address.verifyPeer ? QSslSocket::VerifyPeer : QSslSocket::VerifyNone);
    if (!address.authorities.empty())
        configuration.setCaCertificates(readAuthorities(address.authorities));
    socket_.setSslConfiguration(configuration);
    socket_.startClientEncryption();
    const QDeadlineTimer deadline(timeout_);
    const auto stillShakingHands = [&] {
        const bool failed = socket_.error() != QAbstractSocket::UnknownSocketError &&
                            socket_.error() != QAbstractSocket::SocketTimeoutError;
        return !failed && !socket_.isEncrypted() && socket_.state() == QAbstractSocket::ConnectedState;
    };
    while (stillShakingHands() && !deadline.hasExpired()) {
        if (stop_.stop_requested())
            throw Cancelled();
        socket_.waitForEncrypted(sliceMs);
    }
    if (socket_.isEncrypted())
        return;
    throw TTransportException(
        TTransportException::NOT_OPEN,
        socket_.sslHandshakeErrors().isEmpty()
            ? fmt::format("does not speak TLS ({})", socket_.errorString().toStdString())
            : fmt::format(
                  "has a certificate that is not trusted ({}). If it is signed privately, add ?ca=FILE to the URL",
                  socket_.sslHandshakeErrors().front().errorString().toStdString()));
}

uint32_t SocketTransport::read(uint8_t* into, uint32_t most) {
    if (taken_ == received_.size()) {
        waitForBytes();
        received_ = socket_.readAll();
        taken_ = 0;
    }
    const auto count = static_cast<uint32_t>(std::min<qsizetype>(most, received_.size() - taken_));
    std::memcpy(into, received_.constData() + taken_, count);
    taken_ += count;
    return count;
}

void SocketTransport::write(const uint8_t* bytes, uint32_t count) {
    sending_.append(reinterpret_cast<const char*>(bytes), count);
}

void SocketTransport::flush() {
    // What does not fit the system's buffer goes out during the wait for the answer.
    socket_.write(sending_.data(), std::ssize(sending_));
    socket_.flush();
    sending_.clear();
}

void SocketTransport::waitForBytes() {
    const QDeadlineTimer deadline(timeout_);
    while (socket_.bytesAvailable() == 0) {
        if (socket_.state() != QAbstractSocket::ConnectedState)
            throw TTransportException(TTransportException::END_OF_FILE, "closed the connection");
        if (stop_.stop_requested())
            throw Cancelled();
        if (deadline.hasExpired())
            throw TTransportException(
                TTransportException::TIMED_OUT,
                fmt::format("gave no answer in {:g} s", static_cast<double>(timeout_.count()) / 1000));
        socket_.waitForReadyRead(sliceMs);
    }
}

} // namespace rowsmith
