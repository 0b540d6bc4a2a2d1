#include "model/error.h"
#include "model/layout/codec.h"
#include "model/layout/json_pivot.h"
#include "model/layout/row_key.h"
#include "model/temporal.h"
#include "model/wording.h"

#include <QTest>
#include <fmt/core.h>

#include <random>

using namespace rowsmith;

namespace {

std::string cellHex(const Type& type, Encoding encoding, const Value& value) {
    const Column column{.type = type};
    std::string bytes;
    Codec{&column, encoding}.appendCell(bytes, fitValue(value, type).value());
    return toHex(bytes);
}

Value anyValue(std::mt19937_64& random, const Type& type) {
    const auto number = static_cast<int64_t>(random()) >> (random() % 64);
    std::string text;
    for (auto length = random() % 5; length > 0; --length)
        text += std::array{"a", "B", "b", " ", "\x01", "\x02", "é", "_"}[random() % 8];
    switch (type.kind) {
    case TypeKind::Boolean:
        return number & 1;
    case TypeKind::SmallInt:
    case TypeKind::Integer:
        return number % 30000;
    case TypeKind::BigInt:
        return number;
    case TypeKind::Decimal:
    case TypeKind::Double:
        return fitValue(fmt::format("{}e{}", number, static_cast<int>(random() % 560) - 300), type).value();
    case TypeKind::Binary:
        return Blob{std::string(random() % 2, '\0') + text + std::string(random() % 9, '\xFF')};
    case TypeKind::Date:
        return formatTemporal(number % 500'000 * microsPerDay, type.kind);
    case TypeKind::Time:
    case TypeKind::Timestamp:
        return formatTemporal(number % (500'000 * microsPerDay), type.kind);
    case TypeKind::Uuid:
        return fitValue(fmt::format("{:016x}{:016x}", random(), random()), type).value();
    default:
        return text;
    }
}

/// Checks that the codec has each property that it claims.
void checkClaims(const Codec& codec, std::mt19937_64& random) {
    const Column& column = *codec.column;
    const auto draw = [&] { return random() % 8 == 0 ? Value{} : anyValue(random, column.type); };
    for (int round = 0; round < 60; ++round) {
        const Value one = draw();
        const Value other = draw();
        std::string oneBytes;
        std::string otherBytes;
        codec.appendPart(oneBytes, one);
        codec.appendPart(otherBytes, other);
        const std::string what = fmt::format("{} as {}: {} and {}", typeName(column.type), codec.description(),
                                             displayText(one), displayText(other));

        const std::string key = oneBytes + otherBytes;
        std::string_view rest = key;
        const Value read = codec.takePart(rest);
        QVERIFY2(rest == otherBytes, what.c_str());
        QVERIFY2(!codec.reversible() || read == one, what.c_str());

        const auto order = compareValues(one, other, column.type, column.collation);
        QVERIFY2(!codec.keepsEquality() || std::is_neq(order) || oneBytes == otherBytes, what.c_str());
        QVERIFY2(!codec.keepsDifference() || std::is_eq(order) || oneBytes != otherBytes, what.c_str());
        QVERIFY2(!codec.keepsOrder() || order == (codec.descending ? otherBytes <=> oneBytes : oneBytes <=> otherBytes),
                 what.c_str());
    }
}

} // namespace

class EncodingTest : public QObject {
    Q_OBJECT

private slots:
    void orderedBytesAreHBases() {
        const auto ordered = [](TypeKind kind, const Value& value) {
            return cellHex({kind}, Encoding::Ordered, value);
        };
        QCOMPARE(ordered(TypeKind::Integer, {}), "05");
        QCOMPARE(ordered(TypeKind::SmallInt, int64_t{-1}), "2a7fff");
        QCOMPARE(ordered(TypeKind::Integer, int64_t{1}), "2b80000001");
        QCOMPARE(ordered(TypeKind::BigInt, int64_t{-2}), "2c7ffffffffffffffe");
        QCOMPARE(ordered(TypeKind::Double, 1.0), "31bff0000000000000");
        QCOMPARE(ordered(TypeKind::Text, "ab"), "34616200");
        QCOMPARE(ordered(TypeKind::Binary, Blob{"\xFF"}), "37ff40");
        QCOMPARE(ordered(TypeKind::Binary, Blob{}), "3700");
        QCOMPARE(ordered(TypeKind::Decimal, "0"), "15");
        QCOMPARE(ordered(TypeKind::Decimal, "1"), "1802");
        QCOMPARE(ordered(TypeKind::Decimal, "99.01"), "18c702");
        QCOMPARE(ordered(TypeKind::Decimal, "12345"), "1a032f5a");
        QCOMPARE(ordered(TypeKind::Decimal, "0.00123"), "16fe193c");
        QCOMPARE(ordered(TypeKind::Decimal, "-1"), "12fd");
    }

    void javaBytesAreHBases() {
        QCOMPARE(cellHex({TypeKind::Boolean}, Encoding::Java, int64_t{1}), "ff");
        QCOMPARE(cellHex({TypeKind::Integer}, Encoding::Java, int64_t{-2}), "fffffffe");
        QCOMPARE(cellHex({TypeKind::Date}, Encoding::Java, "1970-01-03"), "00000002");
        const Type money{.kind = TypeKind::Decimal, .scale = 2};
        QCOMPARE(cellHex(money, Encoding::Java, "1.28"), "000000020080");
        QCOMPARE(cellHex(money, Encoding::Java, "-1.28"), "0000000280");
        QCOMPARE(cellHex(money, Encoding::Java, "0"), "0000000200");
    }

    void codecsKeepWhatTheyClaim() {
        std::mt19937_64 random(1);
        for (size_t kind = 0; kind < EnumNames<TypeKind>::values.size(); ++kind) {
            for (const auto encoding : {Encoding::Ordered, Encoding::Java, Encoding::Text, Encoding::Hash,
                                        Encoding::Reversed, Encoding::Folded}) {
                for (const int variant : {0, 1, 2, 3}) {
                    Column column{.type = {static_cast<TypeKind>(kind)}};
                    if (variant >= 2 && column.type.kind == TypeKind::Text)
                        column.collation = {
                            .letterCase = Collation::Case::Blind, .accentBlind = true, .padSpace = true};
                    const bool flagsNull = encoding != Encoding::Ordered && encoding != Encoding::Folded;
                    if (encodingProblem(column, encoding, 0).empty())
                        checkClaims({.column = &column,
                                     .encoding = encoding,
                                     .descending = variant % 2 == 1,
                                     .flagsNull = flagsNull},
                                    random);
                }
            }
        }
    }

    void paddingRefusesWhatItWouldCut() {
        const Column column{.name = "page", .type = {TypeKind::Integer}};
        const Codec codec{&column, Encoding::Padded, 3};
        std::string bytes;
        codec.appendPart(bytes, int64_t{25});
        QCOMPARE(bytes, "025");
        QVERIFY_THROWS_EXCEPTION(InputError, codec.appendPart(bytes, int64_t{1000}));
        QVERIFY_THROWS_EXCEPTION(InputError, codec.appendPart(bytes, int64_t{-1}));
    }

    void saltsSpreadRunsOfKeys() {
        for (const TypeKind kind : {TypeKind::BigInt, TypeKind::Decimal}) {
            const Column column{.type = {kind}};
            const RowKeyLayout key{{{0, 0, {&column}}}, {8, 1}};
            std::array<int, 8> counts{};
            for (int64_t id = 0; id < 4000; ++id) {
                KeyBuilder builder(key);
                builder.add(fitValue(id * 1024, column.type).value());
                ++counts.at(builder.bytes().front());
            }
            QVERIFY(std::ranges::min(counts) > 400);
        }
    }

    void pivotedJsonComesBackExactly() {
        const auto attributes = [](std::string_view text) {
            const PivotedJson json = pivotJson(text);
            return unpivotJson(json.outline, json.attributes) == text ? std::ssize(json.attributes) : -1;
        };
        QCOMPARE(attributes("{\"b\": 1.50, \"a\":{\"x\": [1, \"}\"]} , \"q\\\"\": \"a,b\" }"), 3);
        for (const char* whole : {"", "[1]", "{}", "{\"a\":1,\"a\":2}", "{\"a\":", "{\"a\":1} x", "{\"a\" :1}", "=1"})
            QCOMPARE(attributes(whole), 0);
    }

    void valuesFitOnlyWithoutLoss() {
        const auto fitted = [](const Value& value, const Type& type) {
            return displayText(fitValue(value, type).value_or("none"));
        };
        QCOMPARE(fitted("10.5", {.kind = TypeKind::Decimal, .scale = 2}), "10.50");
        QCOMPARE(fitted("10.555", {.kind = TypeKind::Decimal, .scale = 2}), "none");
        QCOMPARE(fitted("1e-8", {TypeKind::Decimal}), "0.00000001");
        QCOMPARE(fitted(2.0, {TypeKind::Integer}), "2");
        QCOMPARE(fitted("2.5", {TypeKind::Integer}), "none");
        QCOMPARE(fitted(int64_t{40000}, {TypeKind::SmallInt}), "none");
        QCOMPARE(fitted(int64_t{9007199254740993}, {TypeKind::Double}), "none");
        QCOMPARE(fitted("2024-03-01T01:00:00.250+02:00", {TypeKind::Timestamp}), "2024-02-29 23:00:00.25");
        QCOMPARE(fitted("2023-02-29", {TypeKind::Date}), "none");
        QCOMPARE(fitted("2024-03-01 09:00:00.1234567", {TypeKind::Timestamp}), "none");
        QCOMPARE(fitted("Yes", {TypeKind::Boolean}), "1");
    }

    void numbersAreWordedBriefly() {
        QCOMPARE(counted(1, "row"), "1 row");
        QCOMPARE(counted(2'100'000, "row"), "2.1 M rows");
        QCOMPARE(countText(1200), "1,200");
        QCOMPARE(bytesText(65536), "64 KiB");
        QCOMPARE(durationText(3400), "3.4 s");
        QCOMPARE(listed({"a", "b", "c", "d"}, 2), "a, b and 2 more");
    }
};

QTEST_GUILESS_MAIN(EncodingTest)
#include "encoding_test.moc"
