#include "engine/remote/solr/solr_address.h"

#include "model/error.h"

#include <QHostAddress>
#include <QUrl>
#include <QUrlQuery>
#include <fmt/core.h>

namespace rowsmith {
namespace {

[[noreturn]] void fail(const std::string& cause) {
    throw InputError("Solr's URL", cause);
}

int numberOf(const QString& name, const QString& value, int most) {
    const int number = value.toInt();
    if (number < 1 || number > most)
        fail(fmt::format("{} is a whole number from 1 to {}", name.toStdString(), most));
    return number;
}

} // namespace

SolrAddress parseSolrUrl(const std::string& url) {
    constexpr int usualPort = 8983;
    constexpr int secondsInADay = 86'400;
    constexpr int mostCopies = 1000;
    QUrl parsed(QString::fromStdString(url).trimmed(), QUrl::StrictMode);
    const bool tls = parsed.scheme() == "https";
    // The admin page's address ends in "#/".
    if (!parsed.isValid() || parsed.host().isEmpty() || (!tls && parsed.scheme() != "http") ||
        parsed.path().contains('@') || parsed.fragment().size() > 1)
        fail("write it as http://HOST:8983/solr, with no core's name. Write #, /, ? and @ in a password as %23, %2F, "
             "%3F and %40");
    if (parsed.path().size() <= 1) {
        parsed.setPath("/solr");
        parsed.setPort(parsed.port(tls ? -1 : usualPort));
    }
    const auto bare = QUrl::RemoveUserInfo | QUrl::RemoveQuery | QUrl::RemoveFragment | QUrl::StripTrailingSlash;
    SolrAddress address{.base = parsed.toEncoded(bare).toStdString(),
                        .user = parsed.userName().toStdString(),
                        .password = parsed.password().toStdString(),
                        .loopback = parsed.host() == "localhost" || QHostAddress(parsed.host()).isLoopback()};
    if (!address.user.empty() && address.password.empty())
        address.password = qEnvironmentVariable("SOLR_PASSWORD").toStdString();

    bool cleartext = false;
    for (const auto& [name, value] : QUrlQuery(parsed).queryItems(QUrl::FullyDecoded)) {
        if (name == "timeout")
            address.timeout = std::chrono::seconds(numberOf(name, value, secondsInADay));
        else if (name == "shards")
            address.shards = numberOf(name, value, mostCopies);
        else if (name == "replicas")
            address.replicas = numberOf(name, value, mostCopies);
        else if (name == "cleartext" && value.isEmpty())
            cleartext = true;
        else if (name == "ca" && tls)
            address.authorities = value.toStdString();
        else
            fail("its options are timeout=SECONDS, shards=N, replicas=N, cleartext and, with https, ca=FILE");
    }
    if (!address.password.empty() && !tls && !address.loopback && !cleartext)
        fail("http would send the password unencrypted. Use https, or add ?cleartext on a network that you trust");
    return address;
}

} // namespace rowsmith
