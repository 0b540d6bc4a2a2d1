#include "engine/remote/address.h"

#include "model/error.h"

#include <QUrl>
#include <QUrlQuery>
#include <fmt/core.h>

namespace rowsmith {
namespace {

[[noreturn]] void fail(const std::string& cause) {
    throw InputError("The cluster's URL", cause);
}

bool yesOrNo(const QString& name, const QString& value) {
    if (value.isEmpty() || value == "yes" || value == "true")
        return true;
    if (value != "no" && value != "false")
        fail(fmt::format("{} is yes or no", name.toStdString()));
    return false;
}

void readOption(ClusterAddress& address, const QString& name, const QString& value) {
    constexpr double longestSeconds = 86'400;
    if (name == "framed") {
        address.framed = yesOrNo(name, value);
    } else if (name == "compact") {
        address.compact = yesOrNo(name, value);
    } else if (name == "timeout") {
        const double seconds = value.toDouble();
        if (!(seconds > 0 && seconds <= longestSeconds))
            fail("timeout is a number of seconds, up to a day");
        address.timeout = std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(seconds));
    } else if (name != "ca" && name != "verify") {
        fail(fmt::format("there is no option \"{}\". There are framed, compact, ca, verify and timeout",
                         name.toStdString()));
    } else if (!address.tls) {
        fail(fmt::format("{} needs TLS: write thrift+https:// or thrift+tls://", name.toStdString()));
    } else if (name == "ca") {
        address.authorities = value.toStdString();
    } else {
        address.verifyPeer = yesOrNo(name, value);
    }
}

} // namespace

std::string ClusterAddress::label() const {
    return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port) : fmt::format("[{}]:{}", host, port);
}

ClusterAddress parseClusterUrl(const std::string& url) {
    const QUrl parsed(QString::fromStdString(url).trimmed(), QUrl::StrictMode);
    const QString scheme = parsed.scheme();
    ClusterAddress address{.host = parsed.host().toStdString(),
                           .port = parsed.port(ClusterAddress{}.port),
                           .http = scheme == "thrift+http" || scheme == "thrift+https",
                           .tls = scheme == "thrift+tls" || scheme == "thrift+https"};
    if (!parsed.isValid() || address.host.empty() || (scheme != "thrift" && !address.http && !address.tls) ||
        parsed.path().size() > 1 || parsed.hasFragment())
        fail("write it as thrift://HOST:PORT, for the gateway that \"hbase thrift2 start\" runs. A gateway in HTTP "
             "mode is thrift+http:// or thrift+https://");
    if (!parsed.userInfo().isEmpty())
        fail("the gateway takes no user name or password");
    for (const auto& [name, value] : QUrlQuery(parsed).queryItems(QUrl::FullyDecoded))
        readOption(address, name, value);
    if (address.http && (address.framed || address.compact))
        fail("framed and compact do not go with HTTP");
    return address;
}

} // namespace rowsmith
