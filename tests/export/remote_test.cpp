#include "engine/remote/cluster.h"
#include "engine/remote/profile_fit.h"
#include "model/error.h"
#include "tests/export/stand_in.h"
#include "tests/support/dice.h"

#include <QProcess>
#include <QRegularExpression>
#include <QSslKey>
#include <QSslServer>
#include <QTest>

using namespace rowsmith;
using namespace rowsmith::testing;

namespace {

/// The answer to the first call, which asks what kind of gateway it is.
QByteArray greeting(char kind) {
    return QByteArray::fromHex("8001000200000013") + "getThriftServerType" +
           QByteArray::fromHex("00000000080000000000") + kind + '\0';
}

/// What goes wrong when a table is asked for.
QString failureAt(const std::string& url, const std::stop_token& stop = {}) {
    return StandIn::serve([&]() -> QString {
        try {
            Cluster(parseClusterUrl(url), stop).describe("t");
        } catch (const std::exception& error) {
            return error.what();
        }
        return {};
    });
}

} // namespace

class RemoteTest : public QObject {
    Q_OBJECT

private slots:
    void readsUrls() {
        QCOMPARE(parseClusterUrl("thrift://gateway").label(), "gateway:9090");
        const ClusterAddress secure = parseClusterUrl("thrift+tls://[::1]:7/?framed&ca=my%20ca.pem&timeout=1.5");
        QVERIFY(secure.tls && secure.verifyPeer && secure.framed && !secure.compact && !secure.http);
        QCOMPARE(secure.label(), "[::1]:7");
        QCOMPARE(secure.authorities.string(), "my ca.pem");
        QCOMPARE(secure.timeout.count(), 1500);
        for (const char* url : {"", "gateway:9090", "http://gateway", "thrift://", "thrift://g:99999", "thrift://u:p@g",
                                "thrift://g/table", "thrift://g?ca=x", "thrift://g?timeout=nan", "thrift://g?fast",
                                "thrift+http://g?framed", "thrift+tls://g?verify=maybe"})
            QVERIFY_THROWS_EXCEPTION(InputError, parseClusterUrl(url));
    }

    void saysWhyItCannotTalk_data() {
        QTest::addColumn<QByteArray>("answer");
        QTest::addColumn<bool>("hangsUp");
        QTest::addColumn<QString>("cause");
        QTest::newRow("web server") << QByteArray("HTTP/1.1 400 Bad Request\r\n\r\n") << true
                                    << "neither REST.*shell and hfiles";
        QTest::newRow("framed") << QByteArray() << true << "closed the connection.*\\?framed";
        QTest::newRow("silent") << QByteArray() << false << "gave no answer in 0.5 s";
        QTest::newRow("old interface") << greeting(1) << false << "older Thrift interface.*shell and hfiles";
        QTest::newRow("lost") << greeting(2) << true << "^The gateway at [0-9.:]+ closed the connection.$";
    }

    void saysWhyItCannotTalk() {
        QFETCH(QByteArray, answer);
        QFETCH(bool, hangsUp);
        QFETCH(QString, cause);
        const StandIn server([&](QTcpSocket& client) {
            client.readAll();
            client.write(answer);
            if (hangsUp)
                client.disconnectFromHost();
        });
        const QString failure = failureAt(server.url() + (answer.isEmpty() && !hangsUp ? "?timeout=0.5" : ""));
        QVERIFY2(failure.contains(QRegularExpression(cause)), qPrintable(failure));
    }

    void neverFallsBackFromTls() {
        const StandIn server([](QTcpSocket& client) { client.write(greeting(2)); });
        QVERIFY(failureAt(server.url("thrift+tls")).contains("does not speak TLS"));
    }

    void checksTheCertificate() {
        const QTemporaryDir folder;
        const QString file = folder.filePath("self.pem");
        QProcess openssl;
        openssl.start("openssl", {"req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test", "-addext",
                                  "subjectAltName=IP:127.0.0.1", "-keyout", folder.filePath("key.pem"), "-out", file});
        QFile key(folder.filePath("key.pem"));
        QVERIFY(openssl.waitForFinished() && key.open(QIODevice::ReadOnly));
        QSslConfiguration identity = QSslConfiguration::defaultConfiguration();
        identity.setLocalCertificate(QSslCertificate::fromPath(file).front());
        identity.setPrivateKey(QSslKey(&key, QSsl::Rsa));
        identity.setPeerVerifyMode(QSslSocket::VerifyNone);
        QSslServer server;
        server.setSslConfiguration(identity);
        QVERIFY(server.listen(QHostAddress::LocalHost));
        connect(&server, &QSslServer::pendingConnectionAvailable,
                [&] { server.nextPendingConnection()->write(greeting(1)); });

        const auto failure = [&](const QString& host, const QString& options) {
            return failureAt(
                QString("thrift+tls://%1:%2?%3").arg(host).arg(server.serverPort()).arg(options).toStdString());
        };
        const QString gotThrough = "older Thrift interface";
        QVERIFY(failure("127.0.0.1", "").contains("not trusted"));
        QVERIFY(failure("localhost", "ca=" + file).contains("not trusted"));
        QVERIFY(failure("127.0.0.1", "ca=" + file).contains(gotThrough));
        QVERIFY(failure("127.0.0.1", "verify=no").contains(gotThrough));
    }

    void aWaitCanBeCancelled() {
        std::stop_source stop;
        const StandIn server([&](QTcpSocket&) { stop.request_stop(); });
        QCOMPARE(failureAt(server.url(), stop.get_token()), "Cancelled");
    }

    void theFitFindsAKnownProfile() {
        Dice dice(1);
        HardwareProfile truth{.servers = 3};
        for (const FittedSetting& setting : fittedSettings())
            truth.*setting.member *= dice.pick(std::array{0.3, 2.0, 8.0});
        std::vector<Timing> timings(200);
        for (Timing& timing : timings) {
            const auto some = [&](size_t most) { return dice.oneIn(3) ? static_cast<double>(dice.below(most)) : 0; };
            const double rows = some(5000);
            timing.cost = {.rpcs = 1 + some(20),
                           .scanners = some(20),
                           .seeks = some(50),
                           .rowsScanned = rows,
                           .rowsReversed = dice.oneIn(3) ? rows : 0,
                           .blocks = 100,
                           .blockBytes = some(4'000'000),
                           .resultBytes = some(1'000'000),
                           .writeBatches = some(20),
                           .rowsWritten = some(200)};
            timing.realMs = clusterMs(timing.cost, truth, 0);
        }
        const HardwareProfile fitted = fitProfile({.servers = 3}, timings);
        QCOMPARE(fitted.servers, 3);
        for (const auto& [name, member] : fittedSettings())
            QVERIFY2(std::abs(fitted.*member / truth.*member - 1) < 0.15, name);
    }
};

QTEST_GUILESS_MAIN(RemoteTest)
#include "remote_test.moc"
