#include "tests/file/random_project.h"

#include <cmath>
#include <random>

namespace rowsmith {
namespace {

class Dice {
public:
    explicit Dice(unsigned seed) : random_(seed) {}

    Project project() {
        Project project{schema()};
        project.workload = Workload{some([&] { return Statement{name(), text(), number(), text(), fact()}; })};
        Positions positions;
        for (const Table& table : project.schema->tables)
            positions[table.name] = {-number(), number()};
        project.positions = positions;
        for (int n = below(3); n >= 0; --n)
            project.designs.emplace_back(design());
        project.currentDesign = below(project.designs.size());
        project.hardware = {1 + below(9), number(), 1 + number(), number(), 1 + number(), 1 + number(),
                            0.25,         number(), number(),     number(), number(),     number(),
                            number(),     number(), number(),     number()};
        project.prices = {.sqlServer = flip() ? 0 : 0.5, .queryWeight = 1.0 + below(3)};
        project.rowFile = flip() ? "shop.rows.sqlite" : "";
        return project;
    }

private:
    int below(size_t count) { return static_cast<int>(random_() % count); }
    bool flip() { return below(2) == 0; }
    int count() { return flip() ? 0 : below(100000); }
    double number() { return flip() ? count() : std::ldexp(random_() / 7.0, below(160) - 80); }
    std::optional<double> fact() { return flip() ? std::nullopt : std::optional(number()); }
    std::optional<std::string> maybeText() { return flip() ? std::nullopt : std::optional(text()); }
    std::string name() { return text() + std::to_string(++names_); }

    std::string text() {
        static const std::vector<std::string> pieces{"a", "B", " ", "\"", "\\", "\n", "é", "表", "/*", {'\0'}, "\\x41"};
        std::string result;
        while (flip())
            result += pieces[below(pieces.size())];
        return result;
    }

    template <typename Enum>
    Enum choice() {
        return static_cast<Enum>(below(EnumNames<Enum>::values.size()));
    }

    template <typename Make>
    auto some(const Make& make) -> std::vector<decltype(make())> {
        std::vector<decltype(make())> items;
        for (int n = below(3); n > 0; --n)
            items.push_back(make());
        return items;
    }

    std::vector<std::string> texts() {
        return some([&] { return text(); });
    }

    std::vector<int> columnsOf(const Table& table, int count) {
        std::vector<int> columns(count);
        for (int& column : columns)
            column = below(table.columns.size());
        return columns;
    }

    Column column() {
        return {name(),     {choice<TypeKind>(), count(), count(), count() - 1, flip(), flip(), flip(), texts()},
                text(),     flip(),
                flip(),     text(),
                text(),     {text(), choice<Collation::Case>(), flip(), flip(), flip()},
                text(),     {fact(), fact(), fact(), fact(), fact(), fact()},
                maybeText()};
    }

    Schema schema() {
        Schema schema{choice<Dialect>(), std::vector<Table>(below(4))};
        for (Table& table : schema.tables) {
            table = {.name = name(),
                     .schemaName = text(),
                     .partitioning = text(),
                     .comment = text(),
                     .rows = fact(),
                     .importedAs = maybeText()};
            for (int n = below(4); n >= 0; --n)
                table.columns.push_back(column());
            table.primaryKey = columnsOf(table, below(3));
            table.combinations.assign(below(2), {columnsOf(table, 2), 40});
            table.indexes = some([&] { return Index{text(), columnsOf(table, below(3)), flip(), text()}; });
            table.checks = some([&] { return Check{text(), text()}; });
        }
        for (Table& table : schema.tables)
            table.foreignKeys = some([&] { return foreignKey(schema, table); });
        schema.objects = some([&] { return SourceObject{text(), text(), text(), count()}; });
        schema.skipped = some([&] { return Skipped{count(), text()}; });
        return schema;
    }

    ForeignKey foreignKey(const Schema& schema, const Table& table) {
        const int parent = below(schema.tables.size());
        const int width = below(3);
        return {text(),
                columnsOf(table, width),
                parent,
                columnsOf(schema.tables[parent], width),
                choice<ReferentialAction>(),
                choice<ReferentialAction>(),
                flip(),
                flip(),
                flip(),
                flip(),
                flip()};
    }

    Key key() {
        return {some([&] { return KeyPart{text(), flip(), choice<Encoding>(), count(), text()}; }),
                {count(), count(), flip()},
                text()};
    }

    MemberColumn memberColumn() {
        return flip() ? MemberColumn{text()}
                      : MemberColumn{name(), choice<Encoding>(), count(), text(), flip(), flip()};
    }

    Member member(int depth) {
        Member made{text(), choice<MemberKind>(), {}, text(), {}, key(), {}, flip(), flip(), flip()};
        if (flip())
            made.via = some([&] { return texts(); });
        if (flip())
            made.columns = some([&] { return memberColumn(); });
        if (depth < 3)
            made.members = some([&] { return member(depth + 1); });
        return made;
    }

    Family family() {
        return {text(),
                some([&] { return member(0); }),
                {count(), count(), choice<Bloom>(), choice<Compression>(), choice<BlockEncoding>(), count(), flip(),
                 count()}};
    }

    HTable htable() {
        return {text(),
                text(),
                key(),
                some([&] { return family(); }),
                flip(),
                count(),
                some([&] { return text() + static_cast<char>(below(256)); }),
                flip(),
                flip(),
                flip(),
                flip(),
                text()};
    }

    Design design() {
        return {name(), some([&] { return htable(); }), some([&] { return Omission{text(), text(), text()}; }),
                some([&] { return Acceptance{text(), text()}; })};
    }

    std::mt19937 random_;
    int names_ = 0;
};

} // namespace

Project randomProject(unsigned seed) {
    return Dice(seed).project();
}

} // namespace rowsmith
