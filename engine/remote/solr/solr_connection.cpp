#include "engine/remote/solr/solr_connection.h"

#include "engine/remote/authorities.h"

#include <QEventLoop>
#include <QJsonDocument>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QSslConfiguration>
#include <QTimer>
#include <fmt/core.h>

#include <thread>

namespace rowsmith {
namespace {

constexpr int sliceMs = 100;
constexpr qint64 mostAnswerBytes = qint64{512} << 20;
constexpr int httpOk = 200;
constexpr int httpUnavailable = 503;

QByteArray formOf(const SolrParameters& parameters) {
    QByteArray form;
    for (const auto& [name, value] : parameters) {
        form += form.isEmpty() ? "" : "&";
        form += QByteArray::fromStdString(name) + '=' + QByteArray::fromStdString(value).toPercentEncoding();
    }
    return form;
}

std::string refusal(int status, const QJsonObject& answer, const SolrAddress& address) {
    if (status == 401 || status == 403)
        return address.user.empty() ? "asks for a user and a password. Write its URL as https://USER@HOST:PORT/solr, "
                                      "and put the password in SOLR_PASSWORD"
                                    : fmt::format("does not let this user and password in (HTTP {})", status);
    QString reason = answer["error"]["msg"].toString().simplified();
    if (!address.password.empty())
        reason.replace(QString::fromStdString(address.password), "...");
    constexpr int longestReason = 300;
    return fmt::format("refused a request (HTTP {}){}{}", status, reason.isEmpty() ? "" : ": ",
                       reason.left(longestReason).toStdString());
}

QJsonObject checkedAnswer(QNetworkReply& reply, const SolrAddress& address) {
    const int status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    if (reply.error() == QNetworkReply::SslHandshakeFailedError)
        throw SolrError(address, fmt::format("cannot be trusted, or does not speak TLS ({}). If its certificate is "
                                             "signed privately, add ?ca=FILE to the URL",
                                             reply.errorString().toStdString()));
    if (status == 0 || (status == httpOk && reply.error() != QNetworkReply::NoError))
        throw SolrError(address, fmt::format("{} ({})", status == 0 ? "cannot be reached" : "broke off its answer",
                                             reply.errorString().toStdString()));
    const QJsonObject answer = QJsonDocument::fromJson(reply.readAll()).object();
    if (status != httpOk)
        throw SolrError(address, refusal(status, answer, address), status);
    const QJsonValue header = answer["responseHeader"];
    if (header["status"].toInt(-1) != 0 || answer.contains("error") || answer.contains("failure"))
        throw SolrError(address, "gave an answer that is not Solr's report of success");
    if (header.toObject().contains("partialResults") && header["partialResults"] != QJsonValue(false))
        throw SolrError(address, "gave only a part of its answer, as it does when a shard is down or time runs out");
    return answer;
}

/// A Solr that has just started listens before its cores are open, and turns their requests away untouched.
bool isStillLoading(const SolrError& error) {
    return error.status == httpUnavailable && std::string_view(error.what()).ends_with("SolrCore is loading");
}

} // namespace

SolrConnection::SolrConnection(SolrAddress address, std::stop_token stop)
    : address_(std::move(address)), stop_(std::move(stop)), network_(std::make_unique<QNetworkAccessManager>()) {
    network_->setProxy(QNetworkProxy::NoProxy);
    // A redirect would take the password and the rows somewhere that the user did not name.
    network_->setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy);
}

SolrConnection::~SolrConnection() = default;

QJsonObject SolrConnection::get(const std::string& path, const SolrParameters& parameters) {
    return call(request(path, parameters), nullptr);
}

QJsonObject SolrConnection::ask(const std::string& path, const SolrParameters& parameters) {
    return send(path, {}, formOf(parameters).toStdString(), "application/x-www-form-urlencoded");
}

QJsonObject SolrConnection::send(const std::string& path, const SolrParameters& parameters, std::string_view body,
                                 const char* contentType) {
    QNetworkRequest post = request(path, parameters);
    post.setHeader(QNetworkRequest::ContentTypeHeader, contentType);
    const QByteArray bytes = QByteArrayView(body).toByteArray();
    return call(post, &bytes);
}

QNetworkRequest SolrConnection::request(const std::string& path, const SolrParameters& parameters) const {
    QNetworkRequest request(QUrl::fromEncoded(
        QByteArray::fromStdString(fmt::format("{}/{}?wt=json&indent=off&", address_.base, path)) + formOf(parameters)));
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    request.setRawHeader("Accept-Encoding", "identity");
    if (!address_.user.empty())
        request.setRawHeader("Authorization",
                             "Basic " + QByteArray::fromStdString(address_.user + ':' + address_.password).toBase64());
    if (!address_.authorities.empty()) {
        QSslConfiguration configuration = request.sslConfiguration();
        configuration.setCaCertificates(readAuthorities(address_.authorities));
        request.setSslConfiguration(configuration);
    }
    return request;
}

QJsonObject SolrConnection::call(const QNetworkRequest& request, const QByteArray* body) {
    const QDeadlineTimer deadline(address_.timeout);
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(sliceMs))) {
        try {
            return callOnce(request, body, deadline);
        } catch (const SolrError& error) {
            if (!isStillLoading(error) || deadline.remainingTime() < 2 * qint64{sliceMs})
                throw;
        }
    }
}

QJsonObject SolrConnection::callOnce(const QNetworkRequest& request, const QByteArray* body, QDeadlineTimer deadline) {
    const std::unique_ptr<QNetworkReply> reply(body ? network_->post(request, *body) : network_->get(request));
    QEventLoop loop;
    QTimer ticks;
    QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
    QObject::connect(&ticks, &QTimer::timeout, &loop, &QEventLoop::quit);
    ticks.start(sliceMs);
    while (!reply->isFinished()) {
        loop.exec();
        if (stop_.stop_requested())
            throw Cancelled();
        if (reply->bytesAvailable() > mostAnswerBytes)
            fail("gave an answer of more than 512 MiB");
        if (!reply->isFinished() && deadline.hasExpired())
            fail(fmt::format("gave no answer in {:g} s", static_cast<double>(address_.timeout.count()) / 1000));
    }
    return checkedAnswer(*reply, address_);
}

} // namespace rowsmith
