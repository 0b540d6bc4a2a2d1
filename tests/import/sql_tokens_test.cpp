#include "model/import/source_types.h"
#include "model/sql/shape.h"
#include "model/sql/tokenizer.h"

#include <QTest>

#include <random>

using namespace rowsmith;
using enum Dialect;

namespace {

/// Each token's value after a letter for its kind.
QString spelled(std::string_view text, Dialect dialect) {
    QStringList tokens;
    for (const sql::Token& token : sql::tokenize(text, {dialect}))
        tokens << QString::fromStdString("EwqsnbpyCU"[static_cast<size_t>(token.kind)] + (":" + token.value()));
    return tokens.join(' ');
}

std::pair<std::string, QString> shapeOf(std::string_view text, Dialect dialect = PostgreSql) {
    const auto tokens = sql::tokenize(text, {dialect});
    sql::Shape shape;
    shape.read(tokens);
    return {shape.key(), QString::fromStdString(shape.text())};
}

QString typeOf(std::string_view text, Dialect dialect) {
    const auto type = sourceType(text, dialect);
    return !type ? "unknown"
                 : QString::fromStdString(typeName(*type)) + (type->isUnsigned ? " unsigned" : "") +
                       (type->zoned ? " zoned" : "") + (type->large ? " large" : "");
}

} // namespace

class SqlTokensTest : public QObject {
    Q_OBJECT

private slots:
    void readsEachDialectsQuoting() {
        QCOMPARE(spelled(R"(E'a\n\x41\u00e9' 'it''s\' $x$ $$; $x$ "A""b" U&'\00e9' /* /* */ */ a[1]::int)", PostgreSql),
                 "s:a\nAé s:it's\\ s: $$;  q:A\"b s:é w:a y:[ n:1 y:] y::: w:int");
        QCOMPARE(
            spelled("'a\\'b\\\\' \"c\" `d``e` # no\n 0x4142 _binary 'C' b'101' /*!50003 2fa */ 5--3 'x\\%'", MySql),
            "s:a'b\\ s:c q:d`e b:AB b:C n:5 w:2fa n:5 y:- y:- n:3 s:x\\%");
        QCOMPARE(spelled("[a]]b] N'é' #tmp @@rowcount $(db) 0x41", SqlServer),
                 "q:a]b s:é w:#tmp w:@@rowcount w:$(db) b:A");
        QCOMPARE(spelled("q'[it's]' emp#no 1.e3 .5", Oracle), "s:it's w:emp#no n:1.e3 n:.5");
        QCOMPARE(spelled("x'41' 0x10 [a b]", Sqlite), "b:A n:16 q:a b");
        QCOMPARE(spelled("a 'open", Generic), "w:a U:'open");
    }

    void readsParameters() { QCOMPARE(spelled("a=:id ? ?2 $3 b<@c", Generic), "w:a y:= p:id p: p:2 p:3 w:b y:< p:c"); }

    void tokensLieInOrderInAnyText() {
        std::mt19937 random(1);
        constexpr std::string_view alphabet = "'\"`[]$\\/*-#!@:?qenxbU&_0.1 \n;";
        for (int round = 0; round < 20'000; ++round) {
            std::string text(random() % 12, ' ');
            std::ranges::generate(text, [&] { return alphabet[random() % alphabet.size()]; });
            size_t end = 0;
            for (const sql::Token& token : sql::tokenize(text, {static_cast<Dialect>(round % 6)})) {
                QVERIFY2(token.offset >= end && token.end() <= text.size() &&
                             token.value().size() <= 3 * token.text.size(),
                         text.c_str());
                end = token.end();
            }
        }
    }

    void shapesIgnoreValuesAndListLengths() {
        const auto same = [](std::string_view one, std::string_view other) {
            return shapeOf(one).first == shapeOf(other).first;
        };
        QVERIFY(same("select * from t where a = 1 and b in (1)",
                     "SELECT *\nFROM t /* x */ WHERE a=-7 AND b IN ('x', $1, 3)"));
        QVERIFY(same("insert into t values (1, 'a')", "insert into t values (2, null), (3, 'c')"));
        QVERIFY(same("select 1 from t where (a, b) in ((1, 2))", "select 1 from t where (a, b) in ((1, 2), (3, 4))"));
        QVERIFY(same("update t set a = a + 5", "update t set a = a + -5"));
        QVERIFY(!same("select * from t where a = 1", "select * from t where a in (1, 2)"));
        QVERIFY(!same("select * from t limit 1", "select * from t limit 1000"));
        QVERIFY(!same("select * from t where a like 'x%'", "select * from t where a like '%x%'"));
        QVERIFY(!same("select a, b from t order by 1", "select a, b from t order by 2"));
    }

    void shapesKeepTheQuestionAndNoValue() {
        QCOMPARE(
            shapeOf(
                "SELECT round(a, 2), b::numeric(9,2), date_trunc('day', c) -- ann\nFROM t WHERE d >= DATE '2024-01-31' "
                "AND e = 'ann@example.org' AND f > now() - interval '2 days' AND g IN (-1,$7) AND h <> $7 ORDER BY 1 "
                "LIMIT 10 OFFSET 40")
                .second,
            "SELECT round(a, 2), b::numeric(9,2), date_trunc('day', c) FROM t WHERE d >= CAST($1 AS DATE) AND e = $2 "
            "AND "
            "f > now() - interval '2 days' AND g IN ($3,$4) AND h <> $4 ORDER BY 1 LIMIT 10 OFFSET $5");
        QCOMPARE(shapeOf("select * from `t` where a like\"%ann%\" and b=x'41' limit 20, 10", MySql).second,
                 "select * from `t` where a like CONCAT('%', $1, '%') and b=$2 limit $3, 10");
    }

    void mapsTypes() {
        QCOMPARE(typeOf("int(10) unsigned", MySql), "bigint unsigned");
        QCOMPARE(typeOf("bigint unsigned", MySql), "decimal(20,0) unsigned");
        QCOMPARE(typeOf("tinyint(1)", MySql), "boolean");
        QCOMPARE(typeOf("timestamp", MySql), "timestamp zoned");
        QCOMPARE(typeOf("timestamp", SqlServer), "binary(8)");
        QCOMPARE(typeOf("[nvarchar](max)", SqlServer), "text large");
        QCOMPARE(typeOf("[xml]([a].[b])", SqlServer), "text large");
        QCOMPARE(typeOf("timestamp(3) with time zone", PostgreSql), "timestamp zoned");
        QCOMPARE(typeOf("timestamp without time zone", PostgreSql), "timestamp");
        QCOMPARE(typeOf("character varying(20)", PostgreSql), "text(20)");
        QCOMPARE(typeOf("integer[]", PostgreSql), "text");
        QCOMPARE(typeOf("NUMBER(9)", Oracle), "integer");
        QCOMPARE(typeOf("NUMBER(8,2)", Oracle), "decimal(8,2)");
        QCOMPARE(typeOf("DATE", Oracle), "timestamp");
        QCOMPARE(typeOf("TINYINT", Sqlite), "bigint");
        QCOMPARE(typeOf("BLOB SUB_TYPE TEXT", Sqlite), "text");
        QCOMPARE(typeOf("Long", Generic), "bigint");
        QCOMPARE(typeOf("mood", PostgreSql), "unknown");
        QCOMPARE(sourceType("enum('a.b','it''s')", MySql)->labels, (std::vector<std::string>{"a.b", "it's"}));
    }

    void mapsCollations() {
        const auto traits = [](const Collation& each) {
            return QString(each.letterCase != Collation::Case::Sensitive ? "C" : "") + (each.accentBlind ? "A" : "") +
                   (each.padSpace ? "P" : "") + (each.linguistic ? "L" : "");
        };
        QCOMPARE(traits(sourceCollation("", MySql)), "CAP");
        QCOMPARE(traits(sourceCollation("utf8mb4_0900_ai_ci", MySql)), "CAL");
        QCOMPARE(traits(sourceCollation("utf8mb4_bin", MySql)), "P");
        QCOMPARE(traits(sourceCollation("", SqlServer)), "CPL");
        QCOMPARE(traits(sourceCollation("NOCASE", Sqlite)), "C");
        QCOMPARE(traits(sourceCollation("", PostgreSql)), "");
        QCOMPARE(traits(sourceCollation("C.UTF-8", PostgreSql)), "");
        QCOMPARE(traits(sourceCollation("en_US.UTF-8", PostgreSql)), "L");
        QCOMPARE(traits(sourceCollation("fr_CI", PostgreSql)), "L");
        QCOMPARE(traits(sourceColumn("a", "public.citext", PostgreSql).collation), "C");
        QCOMPARE(traits(sourceColumn("a", "char(3)", PostgreSql).collation), "P");
    }
};

QTEST_APPLESS_MAIN(SqlTokensTest)
#include "sql_tokens_test.moc"
