#include "model/import/diagrams/column_maker.h"
#include "model/import/diagrams/diagrams.h"
#include "model/import/diagrams/pattern.h"
#include "model/import/diagrams/xml.h"
#include "model/import/source_types.h"

#include <fmt/core.h>

#include <algorithm>
#include <list>
#include <map>
#include <set>

// A .dbm file leaves out the columns, keys and tables that its relationships make, so they are made again here.

namespace rowsmith {
namespace {

using namespace diagram;

/// Splits outside double quotes, and drops the quotes.
std::vector<std::string> splitNames(std::string_view text, char separator) {
    std::vector<std::string> names(text.empty() ? 0 : 1);
    bool quoted = false;
    for (const char c : text) {
        quoted ^= c == '"';
        if (c == separator && !quoted)
            names.emplace_back();
        else if (c != '"')
            names.back() += c;
    }
    return names;
}

TableName qualified(std::string_view text) {
    const auto names = splitNames(text, '.');
    return {names.empty() ? "" : names.back(), names.size() > 1 ? names[0] : ""};
}

TableName objectName(const XmlElement& element) {
    return {unquoted(element["name"]), unquoted(element.child("schema")["name"])};
}

std::string typeText(const XmlElement& type) {
    std::string text = qualified(type["name"]).text();
    const bool sized =
        text.find("char") != std::string::npos || text == "numeric" || text == "decimal" || text.starts_with("bit");
    // Older files give every type a length of 1.
    if (sized && numberIn(type["length"]) > 1)
        text += fmt::format("({}{})", type["length"], numberIn(type["precision"]) > 0 ? "," + type["precision"] : "");
    if (type["with-timezone"] == "true" && (text == "time" || text == "timestamp"))
        text += " with time zone";
    return numberIn(type["dimension"]) > 0 ? text + "[]" : text;
}

std::string filled(std::string pattern, const std::map<std::string, std::string>& names) {
    for (const auto& [token, name] : names) {
        if (const size_t at = pattern.find(token); at != std::string::npos)
            pattern.replace(at, token.size(), name);
    }
    return pattern;
}

struct Link {
    const XmlElement& element;
    DraftTable* giver;    ///< Its columns are copied. In a many-to-many, both tables give.
    DraftTable* receiver; ///< It gets them.

    bool is(std::string_view type) const { return element["type"] == type; }
    bool flag(std::string_view name) const { return element[name] == "true"; }
};

class PgModelerReader {
public:
    Imported read(const XmlElement& root) {
        for (const XmlElement& element : root.children)
            readObject(element);
        std::list<Link> links;
        for (const XmlElement& element : root.children) {
            if (element.name == "relationship")
                readLink(element, links);
        }
        applyInOrder(links);
        for (const XmlElement& element : root.children) {
            if (element.name != "constraint" && element.name != "index")
                continue;
            if (DraftTable* table = builder_.findTable(qualified(element["table"])))
                element.name == "index" ? readIndex(*table, element) : readConstraint(*table, element);
        }
        return builder_.finish();
    }

private:
    void readObject(const XmlElement& element) {
        static const std::set<std::string> reported{"view",     "trigger", "function", "procedure",
                                                    "sequence", "rule",    "policy",   "foreigntable"};
        if (element.name == "table") {
            DraftTable& table = builder_.addTable(objectName(element), element.line);
            const XmlElement& position = element.child("position");
            if (position.exists())
                table.position = {numberIn(position["x"]), numberIn(position["y"])};
            table.comment = element.child("comment").text;
            table.partitioning = element.child("partitioning")["type"];
            readParts(table, element);
        } else if (element.name == "domain") {
            columns_.defineType(objectName(element), columnOf(element));
        } else if (element.name == "usertype" && element["configuration"] == "enumeration") {
            std::vector<std::string> labels = splitNames(element.child("enumeration")["values"], ',');
            for (const XmlElement& child : element.children) {
                if (!child["label"].empty())
                    labels.push_back(child["label"]);
            }
            columns_.defineEnum(objectName(element), std::move(labels));
        } else if (reported.contains(element.name)) {
            builder_.addObject({element.name == "foreigntable" ? "foreign table" : element.name,
                                objectName(element).name, qualified(element["table"]).name, element.line});
        } else if (element.name == "genericsql") {
            builder_.skip(element.line, fmt::format("The SQL in {} is not read", element["name"]));
        }
    }

    Column columnOf(const XmlElement& element) {
        Column column = columns_.make(unquoted(element["name"]), typeText(element.child("type")), element.line);
        column.nullable &= element["not-null"] != "true";
        column.generated |= !element["sequence"].empty() || !element["identity-type"].empty() ||
                            element["default-value"].starts_with("nextval(");
        if (!column.generated && !element["default-value"].empty())
            (element["generated"] == "true" ? column.computedSql : column.defaultSql) = element["default-value"];
        column.comment = element.child("comment").text;
        if (const XmlElement& collation = element.child("collation"); collation.exists())
            setCollation(column, qualified(collation["name"]).name, Dialect::PostgreSql);
        return column;
    }

    /// The columns and constraints of a table, or those that a relationship adds to one.
    void readParts(DraftTable& table, const XmlElement& element) {
        for (const XmlElement& child : element.children) {
            if (child.name == "column")
                addColumn(table, columnOf(child));
            else if (child.name == "constraint")
                readConstraint(table, child);
            else if (child.name == "index")
                readIndex(table, child);
        }
    }

    void readConstraint(DraftTable& table, const XmlElement& element) {
        const auto columns = [&](const char* side) {
            return splitNames(element.childWith("ref-type", side)["names"], ',');
        };
        const std::string& type = element["type"];
        if (type == "pk-constr")
            table.primaryKey = columns("src-columns");
        else if (type == "uq-constr")
            table.indexes.push_back({element["name"], columns("src-columns"), true, {}, element.line});
        else if (type == "ck-constr")
            table.checks.push_back({element["name"], element.child("expression").text});
        else if (type == "fk-constr")
            addKey(table, element, columns("src-columns"), qualified(element["ref-table"]), columns("dst-columns"));
        else
            builder_.skip(element.line,
                          fmt::format("The constraint {} is of a kind that is not kept", element["name"]));
    }

    static void addKey(DraftTable& table, const XmlElement& element, std::vector<std::string> columns, TableName parent,
                       std::vector<std::string> references) {
        table.foreignKeys.push_back({element["name"], std::move(columns), std::move(parent), std::move(references),
                                     actionNamed(element["del-action"]), actionNamed(element["upd-action"]), true,
                                     false, element.line});
    }

    static void readIndex(DraftTable& table, const XmlElement& element) {
        DraftIndex index{.name = element["name"], .line = element.line};
        for (const XmlElement& part : element.children) {
            if (part.child("column").exists())
                index.columns.push_back(unquoted(part.child("column")["name"]));
            index.definition += part.name == "predicate" ? " WHERE " + part.text : part.child("expression").text;
        }
        index.unique = element["unique"] == "true" && index.definition.empty();
        table.indexes.push_back(std::move(index));
    }

    void readLink(const XmlElement& element, std::list<Link>& links) {
        Link link{element, builder_.findTable(qualified(element["src-table"])),
                  builder_.findTable(qualified(element["dst-table"]))};
        if (link.is("relfk") || link.is("reltv"))
            return;
        if (!link.giver || !link.receiver)
            return builder_.skip(element.line, fmt::format("The relationship {} joins no two tables", element["name"]));
        if (link.is("relpart"))
            return builder_.dropTable(*link.giver);
        if (link.is("relgen") || link.is("reldep") ||
            (link.is("rel11") && link.flag("dst-required") && !link.flag("src-required")))
            std::swap(link.giver, link.receiver);
        links.push_back(link);
    }

    /// What a table receives may be passed on, so a link waits for those that change what its giver gives.
    void applyInOrder(std::list<Link>& links) {
        std::map<const DraftTable*, int> columnsToCome;
        std::map<const DraftTable*, int> keysToCome;
        const auto count = [&](const Link& link, int change) {
            if (link.is("relnn") || link.giver == link.receiver)
                return;
            columnsToCome[link.receiver] += change;
            if (link.flag("identifier") || link.element.child("special-pk-cols").exists())
                keysToCome[link.receiver] += change;
        };
        const auto ready = [&](const Link& link) {
            if (link.is("relgen") || link.is("reldep"))
                return columnsToCome[link.giver] == 0;
            return keysToCome[link.giver] == 0 && (!link.is("relnn") || keysToCome[link.receiver] == 0);
        };
        for (const Link& link : links)
            count(link, 1);
        while (!links.empty()) {
            auto next = std::ranges::find_if(links, ready);
            next = next == links.end() ? links.begin() : next;
            apply(*next);
            count(*next, -1);
            links.erase(next);
        }
    }

    void apply(const Link& link) {
        DraftTable& table = link.is("relnn") ? addJunction(link) : *link.receiver;
        const size_t firstNew = table.columns.size();
        if (link.is("relnn")) {
            table.primaryKey = copyKey(link, *link.giver, table, "src-col-pattern", true);
            std::ranges::move(copyKey(link, *link.receiver, table, "dst-col-pattern", true),
                              std::back_inserter(table.primaryKey));
            if (link.flag("single-pk-col")) {
                const std::string& name = link.element["pk-col-pattern"];
                table.primaryKey = {
                    columns_.add(table, filled(name.empty() ? "id" : name, {{"{gt}", table.name.name}}), "serial")
                        .name};
            }
        } else if (link.is("relgen") || link.is("reldep")) {
            for (const Column& column : std::vector(link.giver->columns)) {
                if (!table.findColumn(column.name))
                    addColumn(table, column);
            }
        } else {
            const bool required =
                link.flag("identifier") || link.flag("src-required") || (link.is("rel11") && link.flag("dst-required"));
            const auto columns = copyKey(link, *link.giver, table, "src-col-pattern", required);
            if (link.flag("identifier"))
                table.primaryKey.insert(table.primaryKey.end(), columns.begin(), columns.end());
            if (link.is("rel11"))
                table.indexes.push_back({.columns = columns, .unique = true});
        }
        readParts(table, link.element);
        for (const std::string& index : splitNames(link.element.child("special-pk-cols")["indexes"], ',')) {
            if (const double at = numberIn(index); at >= 0 && at < static_cast<double>(table.columns.size() - firstNew))
                table.primaryKey.push_back(table.columns[firstNew + static_cast<size_t>(at)].name);
        }
    }

    DraftTable& addJunction(const Link& link) {
        const std::string& name = link.element["table-name"];
        return builder_.addTable({name.empty() ? link.element["name"] : name, link.giver->name.schema},
                                 link.element.line);
    }

    /// Gives `table` a column for each of the parent's key, and the foreign key. Returns their names.
    std::vector<std::string> copyKey(const Link& link, DraftTable& parent, DraftTable& table, const char* pattern,
                                     bool required) {
        std::vector<std::string> names;
        const std::vector<std::string> key = parent.primaryKey;
        for (const std::string& part : key) {
            const Column* original = parent.findColumn(part);
            if (!original)
                continue;
            const std::string wanted = filled(link.element[pattern].empty() ? "{sc}_{st}" : link.element[pattern],
                                              {{"{sc}", part},
                                               {"{st}", link.giver->name.name},
                                               {"{dt}", link.receiver->name.name},
                                               {"{gt}", table.name.name}});
            std::string name = wanted;
            for (int n = 1; table.findColumn(name); ++n)
                name = wanted + std::to_string(n);
            const std::string type = original->generated ? typeName(original->type) : original->sourceType;
            addColumn(table, {.name = name,
                              .type = original->type,
                              .sourceType = type,
                              .nullable = !required,
                              .collation = original->collation});
            names.push_back(std::move(name));
        }
        addKey(table, link.element, names, parent.name, key);
        return names;
    }

    SchemaBuilder builder_{Dialect::PostgreSql};
    ColumnMaker columns_{builder_};
};

} // namespace

bool looksLikePgModeler(std::string_view text) {
    return xmlRootName(text) == "dbmodel";
}

Imported readPgModeler(std::string_view text, const std::string& place) {
    return PgModelerReader().read(parseXml(text, place));
}

} // namespace rowsmith
