#include "engine/sample/parameters.h"
#include "model/sqlite.h"
#include "model/temporal.h"
#include "tests/sample/examples.h"
#include "tests/sample/inspect.h"
#include "tests/sample/near.h"

#include <QTemporaryDir>

#include <algorithm>
#include <numeric>

using namespace rowsmith;

namespace {

constexpr int runs = 40;

/// A sample beside its export, on which plain SQLite runs the statements.
class Bench {
public:
    explicit Bench(const Schema& schema) : sample_(generated(schema, 12'000)) {
        const std::filesystem::path file = folder_.filePath("sample.sqlite").toStdString();
        exportSample(*sample_, file);
        database_ = {file, sqlite::Database::Mode::Write};
        database_.execute("PRAGMA foreign_keys = ON; PRAGMA case_sensitive_like = ON");
    }

    std::vector<Row> draw(const std::string& sql, uint64_t seed = 1) const {
        return drawParameters(*sample_, bindStatement(sample_->schema(), sql), runs, seed);
    }

    /// The number of rows that each run returns. A write that breaks a constraint throws, and all are undone.
    std::vector<double> counts(const std::string& sql, const std::string& suffix = "") {
        const BoundStatement statement = bindStatement(sample_->schema(), sql);
        database_.execute("BEGIN");
        sqlite::Query query(database_, sql + suffix);
        std::vector<double> counts;
        for (Row& parameters : draw(sql)) {
            for (size_t i = 0; i < parameters.size(); ++i) {
                if (statement.parameters[i].type.kind == TypeKind::Timestamp && !isNull(parameters[i]))
                    parameters[i] = isoTimestamp(displayText(parameters[i]));
            }
            query.start(parameters);
            for (counts.push_back(0); query.next();)
                ++counts.back();
        }
        database_.execute("ROLLBACK");
        return counts;
    }

    double meanRows(const std::string& sql) {
        const std::vector<double> all = counts(sql);
        return std::accumulate(all.begin(), all.end(), 0.0) / runs;
    }

    double rowsIn(const std::string& table) const {
        return static_cast<double>(sample_->rowCount(tableNamed(sample_->schema(), table)));
    }

private:
    QTemporaryDir folder_;
    std::shared_ptr<const Sample> sample_;
    sqlite::Database database_;
};

} // namespace

class ParametersTest : public QObject {
    Q_OBJECT

    Bench auction_{auctionSchema()};
    Bench depots_{depotSchema()};

private slots:
    void readsFindRows_data() {
        QTest::addColumn<bool>("inDepots");
        const auto add = [](bool inDepots, const char* sql) { QTest::newRow(sql) << inDepots; };
        add(false, "SELECT 1 FROM members WHERE email = :email AND first_name <> :other");
        add(false, "SELECT 1 FROM lots l JOIN members m ON m.id = l.seller_id WHERE m.country_id = :country "
                   "AND l.shelf_id = :shelf AND l.ends_at >= :now AND l.status = 'sold' LIMIT :n");
        add(false,
            "SELECT 1 FROM offers o JOIN lots l ON l.id = o.lot_id WHERE o.member_id = :who AND l.price < :most");
        add(false, "SELECT 1 FROM members m WHERE m.id = :id AND EXISTS (SELECT 1 FROM offers o WHERE o.member_id = "
                   "m.id AND o.amount > :least)");
        add(false, "SELECT 1 FROM members m JOIN members s ON s.id = m.sponsor_id WHERE s.email = :email");
        add(false, "SELECT 1 FROM lots l JOIN offers o ON o.lot_id = l.id WHERE l.id = :id AND o.made_at <= :at AND "
                   "l.ends_at > :at");
        add(false, "SELECT 1 FROM lots WHERE title LIKE :pattern AND price BETWEEN :low AND :high");
        add(false, "SELECT 1 FROM lots WHERE title LIKE :start || '%'");
        add(false, "SELECT 1 FROM members WHERE id = :id OR email = :email");
        add(false, "SELECT lot_id FROM offers WHERE member_id = :id INTERSECT SELECT lot_id FROM offers WHERE "
                   "member_id = :id");
        add(false,
            "SELECT lot_id FROM offers GROUP BY lot_id HAVING count(*) > :n ORDER BY 1 LIMIT :rows OFFSET :skipped");
        add(true, "SELECT 1 FROM client WHERE depot = :d AND route = :r AND last_name = :name");
        add(true, "SELECT 1 FROM line l JOIN shelf s ON s.article = l.article WHERE l.depot = :d AND l.route = :r "
                  "AND l.trip >= :first AND l.trip < :next AND s.depot = :d AND s.quantity < :most");
    }

    void readsFindRows() {
        QFETCH(bool, inDepots);
        QVERIFY(std::ranges::count((inDepots ? depots_ : auction_).counts(QTest::currentDataTag()), 0.0) <= runs / 10);
    }

    void sharesAreThoseThatEstimatesAssume() {
        const double offers = auction_.rowsIn("offers");
        VERIFY_NEAR(auction_.meanRows("SELECT 1 FROM offers WHERE lot_id = :id"), 8, 1.15);
        VERIFY_NEAR(auction_.meanRows("SELECT 1 FROM offers WHERE amount > :least"), offers / 2, 1.1);
        VERIFY_NEAR(auction_.meanRows("SELECT 1 FROM offers WHERE made_at >= :a AND made_at < :b"), offers / 3, 1.1);
        VERIFY_NEAR(auction_.meanRows("SELECT 1 FROM offers WHERE member_id = :id AND amount <= :most"),
                    offers / auction_.rowsIn("members") / 2, 1.1);
        VERIFY_NEAR(auction_.meanRows("SELECT 1 FROM lots WHERE title LIKE :pattern"), auction_.rowsIn("lots") / 20,
                    1.5);
    }

    void skewDoesNotFavourTheCommonValue() {
        Schema schema = auctionSchema();
        factsOf(schema, "offers", "lot_id").topShare = 0.5;
        const std::vector<double> counts = Bench(schema).counts("SELECT 1 FROM offers WHERE lot_id = :id");
        QVERIFY(std::ranges::count_if(counts, [](double count) { return count > 1000; }) <= 1);
    }

    void listsHoldDifferentValues() {
        QCOMPARE(auction_.meanRows("SELECT 1 FROM members WHERE id IN (:a, :b, :c, :d, :e)"), 5);
        QCOMPARE(depots_.meanRows("SELECT 1 FROM route WHERE depot = :d AND route IN (:a, :b, :c)"), 3);
    }

    void writesAreValid_data() {
        QTest::addColumn<bool>("inDepots");
        const auto add = [](bool inDepots, const char* sql) { QTest::newRow(sql) << inDepots; };
        add(false,
            "INSERT INTO members (id, country_id, sponsor_id, email, created_at) VALUES (:id, :c, :s, :email, :now)");
        add(false, "INSERT INTO disputes VALUES (:id, :lot, :why)");
        add(false, "INSERT INTO countries VALUES (:a, :b), (:c, :d)");
        add(false, "UPDATE members SET email = :email, country_id = :country WHERE id = :id");
        add(true,
            "INSERT INTO line (depot, route, trip, line, article, amount, seal) VALUES (:a, :b, :c, :d, :e, :f, :g)");
        add(true, "INSERT INTO waiting VALUES (:depot, :route, :trip)");
        add(true, "UPDATE line SET article = :article, amount = amount + :more WHERE depot = :d AND route = :r AND "
                  "trip = :t");
    }

    void writesAreValid() {
        QFETCH(bool, inDepots);
        QCOMPARE(
            std::ranges::count((inDepots ? depots_ : auction_).counts(QTest::currentDataTag(), " RETURNING 1"), 0.0),
            0);
    }

    void anEmptyTableStillGetsValuesOfTheRightType() {
        for (const Row& run : auction_.draw("SELECT 1 FROM disputes WHERE id = :id AND lot_id > :lot"))
            QVERIFY(fitValue(run[0], {TypeKind::Uuid}) == run[0] && !isNull(run[0]) &&
                    std::holds_alternative<int64_t>(run[1]));
    }

    void theSeedAloneDecidesTheValues() {
        const std::string sql = "SELECT 1 FROM offers WHERE lot_id = :id";
        QVERIFY(auction_.draw(sql, 3) == auction_.draw(sql, 3) && auction_.draw(sql, 3) != auction_.draw(sql, 4));
    }
};

QTEST_GUILESS_MAIN(ParametersTest)
#include "parameters_test.moc"
