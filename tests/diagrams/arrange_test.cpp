#include "model/diagram/arrange.h"
#include "model/diagram/card.h"

#include <QRectF>
#include <QTest>

#include <future>
#include <random>

using namespace rowsmith;

namespace {

Schema randomSchema(int tables, unsigned seed) {
    std::mt19937 random(seed);
    Schema schema;
    for (int i = 0; i < tables; ++i) {
        Table table{.name = "t" + std::to_string(i), .columns = std::vector<Column>(random() % 20)};
        for (unsigned keys = random() % 3; keys > 0; --keys)
            table.foreignKeys.push_back({.table = static_cast<int>(random() % tables)});
        schema.tables.push_back(std::move(table));
    }
    return schema;
}

QRectF cardAt(const Table& table, const Positions& positions) {
    return {positions.at(table.name).x, positions.at(table.name).y, cardWidth, cardOf(table).height};
}

int overlaps(const Schema& schema, const Positions& positions) {
    int count = 0;
    for (size_t i = 0; i < schema.tables.size(); ++i) {
        for (size_t j = 0; j < i; ++j)
            count += cardAt(schema.tables[i], positions).intersects(cardAt(schema.tables[j], positions)) ? 1 : 0;
    }
    return count;
}

} // namespace

class ArrangeTest : public QObject {
    Q_OBJECT

private slots:
    void aLongCardKeepsItsKeys() {
        const Card card =
            cardOf({.columns = std::vector<Column>(40), .primaryKey = {39}, .foreignKeys = {{.columns = {30}}}});
        QCOMPARE(card.columns, (std::vector{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 30, 39}));
        QCOMPARE(card.moreColumns, 27);
        QCOMPARE(card.height, cardOf({.columns = std::vector<Column>(mostCardRows)}).height);
    }

    void isCompactAndRoughlySquare() {
        for (const int size : {0, 1, 2, 5, 12, 30, 200}) {
            const Schema schema = randomSchema(size, size);
            const Positions positions = arrangeTables(schema);
            QCOMPARE(std::ssize(positions), size);
            QCOMPARE(overlaps(schema, positions), 0);
            QRectF bounds;
            double area = 0;
            for (const Table& table : schema.tables) {
                bounds |= cardAt(table, positions);
                area += cardWidth * cardOf(table).height;
            }
            QVERIFY(size < 5 || (bounds.width() < 2 * bounds.height() && bounds.height() < 2 * bounds.width()));
            QVERIFY(bounds.width() * bounds.height() <= 3 * area);
        }
    }

    void isTheSameOnEveryThread() {
        const Schema schema = randomSchema(200, 1);
        auto other = std::async(std::launch::async, [&] { return arrangeTables(schema); });
        const Positions here = arrangeTables(schema);
        QVERIFY(here == other.get());
    }

    void canBeCancelled() {
        const Schema schema = randomSchema(12, 2);
        std::stop_source source;
        source.request_stop();
        const Progress stopped{source.get_token()};
        QVERIFY_THROWS_EXCEPTION(Cancelled, arrangeTables(schema, stopped));
        QVERIFY_THROWS_EXCEPTION(Cancelled, adoptPositions(schema, {{"t0", Position()}}, stopped));
    }

    void placesOnlyWhatIsMissing() {
        const Schema schema = randomSchema(12, 2);
        Positions known = arrangeTables(schema);
        for (const Table& table : schema.tables) {
            known.erase(table.name);
            const Positions all = placeMissingTables(schema, known);
            QCOMPARE(overlaps(schema, all), 0);
            for (const auto& [name, position] : known)
                QVERIFY(all.at(name) == position);
        }
    }

    void spreadsImportedPositions() {
        const Schema schema = randomSchema(16, 3);
        Positions tight;
        Positions piled;
        for (int i = 0; i < 16; ++i) {
            const std::div_t cell = std::div(i, 4);
            tight[schema.tables[i].name] = {160.0 * cell.rem, 220.0 * cell.quot};
            piled[schema.tables[i].name] = {};
        }
        const Positions spread = adoptPositions(schema, tight);
        QCOMPARE(overlaps(schema, spread), 0);
        QVERIFY(spread.at("t0").x < spread.at("t1").x && spread.at("t0").y < spread.at("t4").y);
        QVERIFY(adoptPositions(schema, piled) == arrangeTables(schema));
    }
};

QTEST_GUILESS_MAIN(ArrangeTest)
#include "arrange_test.moc"
