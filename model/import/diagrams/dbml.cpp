#include "model/import/diagrams/column_maker.h"
#include "model/import/diagrams/diagrams.h"
#include "model/import/diagrams/pattern.h"
#include "model/import/diagrams/token_tree.h"
#include "model/import/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace rowsmith {
namespace {

using namespace diagram;

struct Endpoint {
    TableName table;
    std::vector<std::string> columns;
};

struct Ref {
    Endpoint left;        ///< The side that holds the key.
    std::string relation; ///< "<", ">", "-" or "<>".
    Endpoint right;
    DraftForeignKey key;
};

/// One entry of a list in square brackets: `name` or `name: value`.
struct Setting {
    std::string name; ///< In lower case, with one space between words.
    Tokens value;
};

std::vector<Setting> settingsOf(const Token& list) {
    std::vector<Setting> settings;
    if (!list.is('['))
        return settings;
    for (Tokens entry : Tokens(list.inside).splitAtCommas()) {
        std::string name;
        while (!entry.empty() && !entry.takeIf(':'))
            name += (name.empty() ? "" : " ") + asciiLower(entry.take().text);
        settings.push_back({std::move(name), entry});
    }
    return settings;
}

std::vector<std::string> takeDottedNames(Tokens& tokens) {
    std::vector<std::string> names;
    while (tokens.peek().isName()) {
        names.push_back(tokens.take().value());
        if (!tokens.takeIf('.'))
            break;
    }
    return names;
}

TableName tableNameOf(const std::vector<std::string>& names) {
    return {names.empty() ? "" : names.back(), names.size() > 1 ? names[names.size() - 2] : ""};
}

std::optional<Endpoint> takeEndpoint(Tokens& tokens) {
    std::vector<std::string> names = takeDottedNames(tokens);
    Endpoint end;
    if (tokens.peek().is('(')) {
        for (const Tokens& column : Tokens(tokens.take().inside).splitAtCommas())
            end.columns.push_back(column.peek().value());
    } else if (!names.empty()) {
        end.columns = {names.back()};
        names.pop_back();
    }
    end.table = tableNameOf(names);
    return names.empty() || end.columns.empty() ? std::nullopt : std::optional(end);
}

Dialect dialectOf(const std::vector<Tokens>& elements) {
    for (const Tokens& element : elements) {
        for (Tokens line :
             element.peek().is("project") ? Tokens(element.last().inside).lines() : std::vector<Tokens>()) {
            if (!line.takeIf("database_type"))
                continue;
            std::string name = asciiLower(line.last().value());
            std::erase(name, ' ');
            name = name == "postgres"  ? "postgresql"
                   : name == "mariadb" ? "mysql"
                   : name == "mssql"   ? "sqlserver"
                                       : name;
            return enumNamed<Dialect>(name).value_or(Dialect::Generic);
        }
    }
    return Dialect::Generic;
}

class DbmlReader {
public:
    explicit DbmlReader(SchemaBuilder& builder) : builder_(builder), columns_(builder) {}

    void read(const std::vector<Tokens>& elements) {
        // Enums and partials may be used before they are defined.
        for (Tokens element : elements) {
            if (element.takeIf("enum"))
                readEnum(element);
            else if (element.takeIf("tablepartial"))
                partials_[element.peek().value()] = Tokens(element.last().inside).lines();
        }
        for (const Tokens& element : elements)
            readElement(element);
        for (Ref& ref : refs_)
            addRef(ref);
    }

private:
    void readElement(const Tokens& element) {
        static const std::set<std::string> withoutEffect{"project", "enum",         "tablegroup",
                                                         "note",    "tablepartial", "diagramview"};
        Tokens rest = element;
        const std::string keyword = asciiLower(rest.take().text);
        if (keyword == "table" && rest.peek().isName() && rest.last().is('{'))
            readTable(rest);
        else if (keyword == "ref")
            readRefs(rest);
        else if (keyword == "records")
            builder_.skip(element.peek().line, "Records are not read: " + excerpt(element.text()));
        else if (!withoutEffect.contains(keyword))
            skipLine(builder_, element);
    }

    void readEnum(Tokens element) {
        std::vector<std::string> labels;
        for (const Tokens& line : Tokens(element.last().inside).lines())
            labels.push_back(line.peek().value());
        columns_.defineEnum(tableNameOf(takeDottedNames(element)), std::move(labels));
    }

    void readTable(Tokens element) {
        const int line = element.peek().line;
        DraftTable& table = builder_.addTable(tableNameOf(takeDottedNames(element)), line);
        if (element.takeIf("as"))
            aliases_[element.take().value()] = table.name;
        for (const Setting& setting : settingsOf(element.peek())) {
            if (setting.name == "note")
                table.comment = setting.value.peek().value();
        }
        for (const Tokens& member : withPartials(Tokens(element.last().inside).lines()))
            readMember(table, member);
    }

    /// A table's own column wins over a partial's of the same name, and a later partial's over an earlier one's.
    std::vector<Tokens> withPartials(std::vector<Tokens> own) {
        const auto injects = [](const Tokens& member) { return member.peek().is('~'); };
        if (std::ranges::none_of(own, injects))
            return own;
        std::set<std::string> defined;
        for (const Tokens& member : own)
            defined.insert(member.peek().value());
        std::vector<Tokens> members;
        std::set<std::string> injected;
        std::ranges::reverse(own);
        for (const Tokens& member : own) {
            const auto partial = injects(member) ? partials_.find(member.peek(1).value()) : partials_.end();
            if (partial == partials_.end()) {
                members.push_back(member);
            } else if (injected.insert(partial->first).second) {
                std::copy_if(partial->second.rbegin(), partial->second.rend(), std::back_inserter(members),
                             [&](const Tokens& line) {
                                 return line.last().is('{') || defined.insert(line.peek().value()).second;
                             });
            }
        }
        injectedMembers_ += members.size();
        if (injectedMembers_ > mostInjected)
            throw InputError(fmt::format("Partials add more than {} columns, which is the limit", mostInjected));
        std::ranges::reverse(members);
        return members;
    }

    void readMember(DraftTable& table, const Tokens& member) {
        const Token& first = member.peek();
        const Token& second = member.peek(1);
        if (first.is("note") && (second.is(':') || second.is('{'))) {
            table.comment = (second.is(':') ? member.peek(2) : Tokens(second.inside).peek()).value();
        } else if (first.is("indexes") && second.is('{')) {
            for (const Tokens& line : Tokens(second.inside).lines())
                readIndex(table, line);
        } else if (first.is("checks") && second.is('{')) {
            for (const Tokens& line : Tokens(second.inside).lines()) {
                const auto settings = settingsOf(line.last());
                table.checks.push_back({settings.empty() ? "" : settings[0].value.peek().value(), line.peek().value()});
            }
        } else if ((first.is("table") && member.last().is('{')) || (first.is("ref") && second.is(':'))) {
            // The table's own brace was never closed.
            readElement(member);
        } else if (first.isName() && !member.last().is('{')) {
            readColumn(table, member);
        } else {
            skipLine(builder_, member);
        }
    }

    static std::string takeType(Tokens& tokens) {
        std::string type;
        for (bool afterName = false; !tokens.empty();) {
            const Token& token = tokens.peek();
            const bool arraySize = token.text.find_first_not_of("[0123456789]") == std::string_view::npos;
            if (token.is('[') && !arraySize)
                break;
            if (token.is("pk") || token.is("unique"))
                break;
            type += (afterName && token.isName() ? " " : "") + tokens.take().value();
            afterName = !token.is('.');
        }
        return type;
    }

    void readColumn(DraftTable& table, Tokens member) {
        const int line = member.peek().line;
        const std::string name = member.take().value();
        Column& column = columns_.add(table, name, takeType(member), line);
        std::vector<Setting> settings = settingsOf(member.last());
        while (member.peek().kind == Token::Kind::Word)
            settings.push_back({asciiLower(member.take().text)});
        for (const Setting& setting : settings) {
            const Token& value = setting.value.peek();
            if (setting.name == "note")
                column.comment = value.value();
            else if (setting.name == "pk" || setting.name == "primary key")
                table.primaryKey.push_back(name);
            else if (setting.name == "not null" || setting.name == "null")
                column.nullable = setting.name == "null";
            else if (setting.name == "unique")
                table.indexes.push_back({.columns = {name}, .unique = true, .line = line});
            else if (setting.name == "increment")
                column.generated = true;
            else if (setting.name == "default")
                column.defaultSql = defaultSql(setting.value);
            else if (setting.name == "check")
                table.checks.push_back({"", value.value()});
            else if (setting.name == "ref")
                readRef({table.name, {name}}, setting.value, {.line = line}, /*isInline=*/true);
            else
                builder_.skip(line, fmt::format("The setting {} is not known", excerpt(setting.name)));
        }
    }

    static std::string defaultSql(const Tokens& value) {
        const Token& last = value.last();
        if (last.is('`'))
            return last.value();
        const bool enumLabel = value.peek(1).is('.') && last.text.find_first_of("0123456789") != 0;
        return last.kind == Token::Kind::String || enumLabel ? sqlString(last.value()) : std::string(value.text());
    }

    void readIndex(DraftTable& table, const Tokens& line) {
        DraftIndex index{.line = line.peek().line};
        const Token& subject = line.peek();
        for (const Tokens& part : subject.is('(') ? Tokens(subject.inside).splitAtCommas() : std::vector{line}) {
            if (part.peek().isName())
                index.columns.push_back(part.peek().value());
            else
                index.definition = subject.value();
        }
        for (const Setting& setting : settingsOf(line.last())) {
            if (setting.name == "pk" && index.definition.empty()) {
                table.primaryKey = index.columns;
                return;
            }
            index.unique |= setting.name == "unique" && index.definition.empty();
            if (setting.name == "name")
                index.name = setting.value.peek().value();
        }
        table.indexes.push_back(std::move(index));
    }

    void readRefs(Tokens element) {
        const std::string name = element.peek().isName() ? element.take().value() : "";
        for (Tokens line : element.takeIf(':') ? std::vector{element} : Tokens(element.last().inside).lines()) {
            const Tokens whole = line;
            if (const auto left = takeEndpoint(line))
                readRef(*left, line, {.name = name, .line = whole.peek().line}, /*isInline=*/false);
            else
                skipLine(builder_, whole);
        }
    }

    void readRef(Endpoint left, Tokens rest, DraftForeignKey key, bool isInline) {
        const Tokens whole = rest;
        std::string relation;
        while (rest.peek().kind == Token::Kind::Symbol)
            relation += rest.take().text;
        // A question mark makes a side optional, which the columns say as well.
        std::erase(relation, '?');
        auto right = takeEndpoint(rest);
        if (!right || (relation != "<" && relation != ">" && relation != "-" && relation != "<>"))
            return builder_.skip(key.line, "This reference is not understood: " + excerpt(whole.text()));
        for (const Setting& setting : settingsOf(rest.peek())) {
            if (setting.name == "delete" || setting.name == "update")
                (setting.name == "delete" ? key.onDelete : key.onUpdate) = actionNamed(setting.value.text());
        }
        // In a one-to-one, the key is the second side of a Ref, or the column that an inline ref stands on.
        if (relation == "<" || (relation == "-" && !isInline))
            std::swap(left, *right);
        refs_.push_back({std::move(left), std::move(relation), std::move(*right), std::move(key)});
    }

    DraftTable* tableOf(Endpoint& end) {
        if (const auto alias = aliases_.find(end.table.name); alias != aliases_.end() && end.table.schema.empty())
            end.table = alias->second;
        DraftTable* table = builder_.findTable(end.table);
        if (table)
            end.table = table->name;
        return table;
    }

    void addRef(Ref& ref) {
        DraftTable* child = tableOf(ref.left);
        DraftTable* parent = tableOf(ref.right);
        if (ref.relation == "-" && child && parent) {
            // People write it either way round, and a primary key is the side that is referred to.
            if (child->primaryKey == ref.left.columns && parent->primaryKey != ref.right.columns) {
                std::swap(ref.left, ref.right);
                std::swap(child, parent);
            }
            const auto same = [&](const DraftIndex& index) {
                return index.unique && index.columns == ref.left.columns;
            };
            if (child->primaryKey != ref.left.columns && std::ranges::none_of(child->indexes, same))
                child->indexes.push_back({.columns = ref.left.columns, .unique = true, .line = ref.key.line});
        }
        ref.key.table = ref.right.table;
        ref.key.manyToMany = ref.relation == "<>";
        if (!ref.key.manyToMany) {
            ref.key.columns = std::move(ref.left.columns);
            ref.key.references = std::move(ref.right.columns);
        }
        builder_.addForeignKey(ref.left.table, std::move(ref.key));
    }

    static constexpr size_t mostInjected = 1'000'000;

    SchemaBuilder& builder_;
    ColumnMaker columns_;
    std::map<std::string, std::vector<Tokens>> partials_;
    std::map<std::string, TableName> aliases_;
    std::vector<Ref> refs_;
    size_t injectedMembers_ = 0;
};

} // namespace

bool looksLikeDbml(std::string_view text) {
    static const Pattern start(R"((*ANYCRLF)(?m)^[ \t]*+(?:table|tablepartial|project)\s++(?:"[^"\n]*+"|[\w.]++)++)"
                               R"((?:\s+as\s+\w++)?\s*+(?:\[[^\]]{0,1000}+\]\s*+)?\{)");
    return text.find('{') != std::string_view::npos && start.match(text);
}

Imported readDbml(std::string_view text, const std::string& place) {
    std::vector<Skipped> skipped;
    const std::vector<Token> tokens = readTokens(text, place, skipped);
    const std::vector<Tokens> elements = Tokens(tokens).lines();
    SchemaBuilder builder(dialectOf(elements));
    for (Skipped& each : skipped)
        builder.skip(each.line, std::move(each.reason));
    DbmlReader(builder).read(elements);
    return builder.finish();
}

} // namespace rowsmith
