#include "engine/outside/search_terms.h"
#include "engine/remote/solr/solr_search.h"
#include "model/wording.h"
#include "tests/export/stand_in.h"
#include "tests/search/listed_rows.h"

#include <QNetworkProxy>
#include <QTest>
#include <fmt/core.h>

using namespace rowsmith;
using namespace rowsmith::testing;

namespace {

/// Gives its replies in turn, and then stays silent. A reply that ends in "..." is cut off there.
class MockSolr {
public:
    explicit MockSolr(std::vector<std::string> replies) : replies_(std::move(replies)) {}

    std::string url() const { return server_.url("http") + "/solr"; }

    template <typename Job>
    std::string errorIn(const Job& job, const std::string& url = {}) {
        return StandIn::serve([&] {
            SolrSearch solr(parseSolrUrl(url.empty() ? this->url() : url), stop.get_token());
            return errorOf([&] { job(solr); });
        });
    }

    std::vector<QByteArray> requests;
    std::stop_source stop;
    bool stopsWhenSilent = false;

private:
    void hear(QTcpSocket& client) {
        const QByteArray request = client.peek(client.bytesAvailable());
        const qsizetype body = request.indexOf("\r\n\r\n") + 4;
        const qsizetype length = request.toLower().indexOf("content-length:");
        if (body < 4 || (length >= 0 && request.size() - body < request.mid(length + 15).split('\r').front().toInt()))
            return;
        requests.push_back(client.readAll());
        if (requests.size() > replies_.size()) {
            if (stopsWhenSilent)
                stop.request_stop();
            return;
        }
        const std::string& reply = replies_[requests.size() - 1];
        client.write(QByteArray::fromStdString(reply));
        if (reply.ends_with("..."))
            client.disconnectFromHost();
    }

    std::vector<std::string> replies_;
    StandIn server_{[this](QTcpSocket& client) { hear(client); }};
};

std::string http(int status, const std::string& body, const std::string& headers = {}) {
    return fmt::format("HTTP/1.1 {} X\r\nContent-Length: {}\r\n{}\r\n{}", status, body.size(), headers, body);
}

std::string success(const std::string& members = {}, const std::string& inHeader = {}) {
    return http(200, fmt::format(R"({{"responseHeader":{{"status":0{}}}{}}})", inHeader, members));
}

std::string page(int found, std::vector<std::string> ids, const std::string& inHeader = {}) {
    for (std::string& id : ids)
        id = fmt::format(R"({{"id":"{}"}})", id);
    return success(
        fmt::format(R"(,"response":{{"numFound":{},"docs":[{}]}},"nextCursorMark":"next")", found, joined(ids)),
        inHeader);
}

#define VERIFY_SAYS(text, words)                                                                                       \
    do {                                                                                                               \
        const std::string said = text;                                                                                 \
        QVERIFY2(said.find(words) != std::string::npos, said.c_str());                                                 \
    } while (false)

} // namespace

class SolrFaultsTest : public QObject {
    Q_OBJECT

    Shops shops_{4};
    DocumentFormat format_{shops_.schema, shops_.index};
    std::string seal_ = '#' + format_.signature() + "-first";

    std::string id(int row) const { return format_.id(shops_.rows[row]); }
    auto readAll() const {
        return [this](SolrSearch& solr) { rowsOf(*solr.search(shops_.schema, shops_.index, {}), 2); };
    }
    auto build() const {
        return [this](SolrSearch& solr) { solr.build(shops_.schema, shops_.index, ListedRows(shops_.rows), {}); };
    }

private slots:
    void aSearchIsWholeOrAnError() {
        const std::string first = page(4, {seal_, id(0), id(1)});
        const std::string last = page(4, {id(2)});
        const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
            {{first, last, page(1, {seal_})}, "no error"},
            {{http(200, "<html>It works!</html>")}, "not Solr's report of success"},
            {{http(200, first.substr(first.find('{'), 90))}, "not Solr's report of success"},
            {{success(R"(,"error":{"msg":"late"})")}, "not Solr's report of success"},
            {{first.substr(0, first.size() - 30) + "..."}, "broke off"},
            {{success()}, "other than a whole page"},
            {{page(4, {seal_, id(0)})}, "other than a whole page"},
            {{page(3, {seal_, id(0), id(0)})}, "other than a whole page"},
            {{page(2, {seal_, id(0)}, R"(,"partialResults":true)")}, "only a part"},
            {{page(2, {seal_, id(0)}, R"(,"partialResults":"omitted")")}, "only a part"},
            {{page(0, {})}, "not fully built"},
            {{page(1, {id(0)})}, "not fully built"},
            {{page(1, {"#0123456789abcdef-first"})}, "other columns"},
            {{page(2, {seal_, "2c80-0123456789abcdef"})}, "stands for no row"},
            {{http(404, "<p>Searching for Solr?</p>")}, "has no index shop_search"},
            {{http(401, "")}, "SOLR_PASSWORD"},
            {{first, http(503, R"({"error":{"msg":"no servers hosting shard"}})")}, "no servers hosting shard"},
            {{first, page(4, {})}, "gave only 3"},
            {{first, page(4, {id(1)})}, "went back"},
            {{first, page(0, {}), page(0, {})}, "built again"},
            {{first, last, page(1, {seal_ + "-second"})}, "built again"},
        };
        for (const auto& [replies, words] : cases)
            VERIFY_SAYS(MockSolr(replies).errorIn(readAll()), words);
    }

    void aSolrThatIsDownOrSilentIsNamed() {
        // A port that is bound but not listened on refuses calls, and no other server can be given it.
        QTcpSocket holder;
        holder.setProxy(QNetworkProxy::NoProxy);
        QVERIFY(holder.bind(QHostAddress(QHostAddress::LocalHost), 0, QAbstractSocket::DontShareAddress));
        const std::string gone = fmt::format("http://127.0.0.1:{}/solr", holder.localPort());
        MockSolr silent({});
        VERIFY_SAYS(silent.errorIn(readAll(), gone), "Solr at " + gone + " cannot be reached");
        VERIFY_SAYS(silent.errorIn(readAll(), silent.url() + "?timeout=1"), "gave no answer in 1 s");
        silent.stopsWhenSilent = true;
        QVERIFY_THROWS_EXCEPTION(Cancelled, silent.errorIn(readAll()));
    }

    void aCoreThatIsStillLoadingIsWaitedFor() {
        const std::string loading = http(503, R"({"error":{"msg":"SolrCore is loading"}})");
        MockSolr starting({loading, loading, page(2, {seal_, id(0)}), page(1, {seal_})});
        VERIFY_SAYS(starting.errorIn(readAll()), "no error");
        QCOMPARE(starting.requests[2], starting.requests[0]);
        MockSolr stuck(std::vector(100, loading));
        VERIFY_SAYS(stuck.errorIn(readAll(), stuck.url() + "?timeout=1"), "Solr at " + stuck.url());
        QVERIFY(stuck.requests.size() < 100);
    }

    void anIndexIsSealedOnlyWhenItIsWhole() {
        const std::string ours = success(R"(,"name":"rowsmith")");
        const auto seals = [](const MockSolr& solr) {
            return std::ranges::count_if(solr.requests,
                                         [](const QByteArray& each) { return each.contains("\"whole\""); });
        };
        MockSolr whole({ours, success(), success(), success(), success(), page(4, {id(0)}), success()});
        VERIFY_SAYS(whole.errorIn(build()), "no error");
        QCOMPARE(seals(whole), 1);
        MockSolr lossy({ours, success(), success(), success(), success(), page(3, {id(0)})});
        VERIFY_SAYS(lossy.errorIn(build()), "holds 3 documents in shop_search, but 4 were sent");
        QCOMPARE(seals(lossy), 0);
        MockSolr full({ours, success(), success(), http(500, R"({"error":{"msg":"No space left"}})")});
        VERIFY_SAYS(full.errorIn(build()), "No space left");
        QCOMPARE(seals(full), 0);
    }

    void anothersCoreIsOnlyLookedAt() {
        MockSolr solr({success(R"(,"name":"default-config")"),
                       success(R"(,"status":{"shop_search":{"instanceDir":"/var/solr/shop_search"}})")});
        VERIFY_SAYS(solr.errorIn(build()), "Rowsmith did not make");
        QCOMPARE(solr.requests.size(), 2U);
        for (const QByteArray& request : solr.requests)
            QVERIFY(request.startsWith("GET") && !request.contains("action="));
    }

    void aPasswordGoesOnlyToSolr() {
        MockSolr elsewhere({});
        MockSolr solr(
            {http(400, R"({"error":{"msg":"bad s3@cret"}})"), http(307, "", "Location: " + elsewhere.url() + "\r\n")});
        const std::string url = "http://ann:s3%40cret@" + solr.url().substr(7);
        QCOMPARE(solr.errorIn(readAll(), url), "Solr at " + solr.url() + " refused a request (HTTP 400): bad ...");
        QVERIFY(solr.requests.front().contains(QByteArray("ann:s3@cret").toBase64()));
        VERIFY_SAYS(solr.errorIn(readAll(), url), "HTTP 307");
        QVERIFY(elsewhere.requests.empty());
    }

    void urlsAreRead() {
        QCOMPARE(parseSolrUrl(" http://localhost ").base, "http://localhost:8983/solr");
        QCOMPARE(parseSolrUrl("https://a:b@solr.invalid/search/solr/#/").base, "https://solr.invalid/search/solr");
        QCOMPARE(parseSolrUrl("http://a:b@solr.invalid?cleartext&shards=3").shards, 3);
        for (const char* url : {"", "localhost:8983", "thrift://localhost", "http://a:hush@solr.invalid/solr",
                                "http://a:1/hush@localhost", "http://a:1#hush@localhost", "http://a:1?hush@localhost",
                                "http://localhost?timeout=0", "http://localhost?ca=file", "http://localhost?hush"}) {
            const std::string error = errorOf([&] { parseSolrUrl(url); });
            QVERIFY2(error.starts_with("Solr's URL") && error.find("hush") == std::string::npos, url);
        }
    }
};

QTEST_GUILESS_MAIN(SolrFaultsTest)
#include "solr_faults_test.moc"
