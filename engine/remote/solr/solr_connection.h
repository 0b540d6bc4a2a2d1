#pragma once

#include "engine/remote/solr/solr_address.h"
#include "model/error.h"

#include <QByteArray>
#include <QDeadlineTimer>
#include <QJsonObject>

#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

class QNetworkAccessManager;
class QNetworkRequest;

namespace rowsmith {

/// Solr cannot be reached, refused a request, or gave an answer that cannot be trusted.
class SolrError : public InputError {
public:
    SolrError(const SolrAddress& address, const std::string& cause, int httpStatus = 0)
        : InputError("Solr at " + address.base + ' ' + cause), status(httpStatus) {}

    bool deniesAccess() const { return status == 401 || status == 403; }

    int status; ///< HTTP's, if Solr refused.
};

using SolrParameters = std::vector<std::pair<std::string, std::string>>;

/// Make it, use it and drop it in one thread, which is not the window's. A call returns only a whole answer in which
/// Solr reports success, and otherwise throws SolrError, or Cancelled once a stop is requested.
class SolrConnection {
public:
    explicit SolrConnection(SolrAddress address, std::stop_token stop = {});
    ~SolrConnection();

    const SolrAddress& address() const { return address_; }

    /// `path` is what follows the address, such as "admin/cores".
    QJsonObject get(const std::string& path, const SolrParameters& parameters = {});
    /// For parameters of any length.
    QJsonObject ask(const std::string& path, const SolrParameters& parameters);
    QJsonObject send(const std::string& path, const SolrParameters& parameters, std::string_view body,
                     const char* contentType = "application/json");

    [[noreturn]] void fail(const std::string& cause) const { throw SolrError(address_, cause); }

private:
    QNetworkRequest request(const std::string& path, const SolrParameters& parameters) const;
    QJsonObject call(const QNetworkRequest& request, const QByteArray* body);
    QJsonObject callOnce(const QNetworkRequest& request, const QByteArray* body, QDeadlineTimer deadline);

    SolrAddress address_;
    std::stop_token stop_;
    std::unique_ptr<QNetworkAccessManager> network_;
};

} // namespace rowsmith
