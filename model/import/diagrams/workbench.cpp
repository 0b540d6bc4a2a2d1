#include "model/import/diagrams/column_maker.h"
#include "model/import/diagrams/diagrams.h"
#include "model/import/diagrams/xml.h"
#include "model/import/source_types.h"
#include "model/import/text.h"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <map>
#include <memory>
#include <unordered_map>

// A .mwb file is a zip that holds Workbench's objects as XML: <value> elements with a key, and <link>s to their ids.

namespace rowsmith {
namespace {

using namespace diagram;

constexpr const char* documentName = "document.mwb.xml";

std::string unzipDocument(std::string_view bytes, const std::string& place) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    const std::unique_ptr<zip_t, void (*)(zip_t*)> archive(zip_open_from_source(source, ZIP_RDONLY, nullptr),
                                                           zip_discard);
    if (!archive) {
        zip_source_free(source);
        throw InputError(place, "the zip archive is damaged or cut short");
    }
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen(archive.get(), documentName, 0), zip_fclose);
    if (!file) {
        throw InputError(place, fmt::format("this zip archive is not a MySQL Workbench model ({}: {})", documentName,
                                            zip_strerror(archive.get())));
    }
    std::string text;
    std::string chunk(1 << 16, '\0');
    while (const zip_int64_t count = zip_fread(file.get(), chunk.data(), chunk.size())) {
        if (count < 0)
            throw InputError(place, fmt::format("the zip archive is damaged: {}", zip_file_strerror(file.get())));
        if (text.append(chunk, 0, count).size() > mostFileBytes)
            throw InputError(place,
                             fmt::format("it unzips to more than {} MiB, which is the limit", mostFileBytes >> 20));
    }
    return text;
}

const std::string& textOf(const XmlElement& object, std::string_view key) {
    return object.childWith("key", key).text;
}

bool flagOf(const XmlElement& object, std::string_view key) {
    return textOf(object, key) == "1";
}

/// The collation that an object sets, or the one that it inherits.
std::string collationOf(const std::string& collation, const std::string& characterSet, const std::string& inherited) {
    return !collation.empty() ? collation : characterSet.empty() ? inherited : mySqlCollationOf(characterSet, false);
}

std::string defaultCollationOf(const XmlElement& object, const std::string& inherited) {
    return collationOf(textOf(object, "defaultCollationName"), textOf(object, "defaultCharacterSetName"), inherited);
}

class WorkbenchReader {
public:
    Imported read(const XmlElement& root) {
        gather(root);
        for (const XmlElement* schema : byKind_["db.mysql.Schema"]) {
            for (const XmlElement* table : listOf(*schema, "tables"))
                readTable(*table, *schema);
            for (const XmlElement* view : listOf(*schema, "views"))
                builder_.addObject({"view", textOf(*view, "name")});
            for (const XmlElement* routine : listOf(*schema, "routines"))
                builder_.addObject({textOr(*routine, "routineType", "procedure"), textOf(*routine, "name")});
        }
        for (const auto& [element, table] : tables_) {
            for (const XmlElement* key : listOf(*element, "foreignKeys"))
                readForeignKey(*table, *key);
        }
        readPositions();
        return builder_.finish();
    }

private:
    static std::string textOr(const XmlElement& object, std::string_view key, const char* otherwise) {
        return textOf(object, key).empty() ? otherwise : textOf(object, key);
    }

    void gather(const XmlElement& element) {
        if (element.name == "value" && !element["id"].empty()) {
            byId_[element["id"]] = &element;
            byKind_[element["struct-name"]].push_back(&element);
        }
        for (const XmlElement& child : element.children)
            gather(child);
    }

    /// An object stands in full where it is first mentioned, and as a link elsewhere.
    const XmlElement& resolved(const XmlElement& element) const {
        const auto found = element.name == "link" ? byId_.find(element.text) : byId_.end();
        return found == byId_.end() ? element : *found->second;
    }

    const XmlElement& objectOf(const XmlElement& object, std::string_view key) const {
        return resolved(object.childWith("key", key));
    }

    std::vector<const XmlElement*> listOf(const XmlElement& object, std::string_view key) const {
        std::vector<const XmlElement*> items;
        for (const XmlElement& item : object.childWith("key", key).children)
            items.push_back(&resolved(item));
        return items;
    }

    std::vector<std::string> namesOf(const XmlElement& object, std::string_view key) const {
        std::vector<std::string> names;
        for (const XmlElement* item : listOf(object, key))
            names.push_back(textOf(*item, "name"));
        return names;
    }

    std::string typeOf(const XmlElement& column) const {
        const auto lastPart = [](const std::string& id) { return id.substr(id.rfind('.') + 1); };
        const XmlElement& userType = objectOf(column, "userType");
        std::string type = lastPart(textOf(column, "simpleType"));
        if (type.empty())
            type = textOr(userType, "sqlDefinition", lastPart(userType.text).c_str());
        // The types that take fractions of a second are datetime_f and so on.
        if (type.ends_with("_f"))
            type.resize(type.size() - 2);
        const auto given = [&](std::string_view key) {
            return !textOf(column, key).empty() && textOf(column, key) != "-1";
        };
        if (type.find('(') == std::string::npos) {
            if (given("datatypeExplicitParams"))
                type += textOf(column, "datatypeExplicitParams");
            else if (given("precision") && given("scale"))
                type += fmt::format("({},{})", textOf(column, "precision"), textOf(column, "scale"));
            else if (given("precision") || given("length"))
                type += fmt::format("({})", textOf(column, given("precision") ? "precision" : "length"));
        }
        for (const XmlElement* flag : listOf(column, "flags"))
            type += " " + asciiLower(flag->text);
        return type;
    }

    void readTable(const XmlElement& element, const XmlElement& schema) {
        if (tables_.contains(&element))
            return;
        DraftTable& table = builder_.addTable({textOf(element, "name"), textOf(schema, "name")});
        tables_[&element] = &table;
        table.comment = textOf(element, "comment");
        if (!textOf(element, "partitionType").empty())
            table.partitioning =
                fmt::format("{} ({})", textOf(element, "partitionType"), textOf(element, "partitionExpression"));
        const std::string collation = defaultCollationOf(element, defaultCollationOf(schema, {}));
        for (const XmlElement* column : listOf(element, "columns"))
            readColumn(table, *column, collation);
        for (const XmlElement* index : listOf(element, "indices")) {
            std::vector<std::string> columns;
            for (const XmlElement* part : listOf(*index, "columns"))
                columns.push_back(textOf(objectOf(*part, "referencedColumn"), "name"));
            const std::string& kind = textOf(*index, "indexType");
            if (kind == "PRIMARY" || flagOf(*index, "isPrimary"))
                table.primaryKey = std::move(columns);
            else
                table.indexes.push_back({textOf(*index, "name"), std::move(columns), kind == "UNIQUE"});
        }
        for (const std::string& trigger : namesOf(element, "triggers"))
            builder_.addObject({"trigger", trigger, table.name.name});
    }

    void readColumn(DraftTable& table, const XmlElement& element, const std::string& tableCollation) {
        Column& column = columns_.add(table, textOf(element, "name"), typeOf(element));
        column.nullable = !flagOf(element, "isNotNull");
        column.generated = flagOf(element, "autoIncrement");
        column.comment = textOf(element, "comment");
        const std::string& value = textOf(element, "defaultValue");
        column.defaultSql = value.substr(0, asciiLower(value).find(" on update "));
        if (flagOf(element, "generated"))
            column.computedSql = textOf(element, "expression");
        std::string collation =
            collationOf(textOf(element, "collationName"), textOf(element, "characterSetName"), tableCollation);
        if (column.sourceType.ends_with(" binary"))
            collation = (collation.empty() ? "utf8mb4" : collation.substr(0, collation.find('_'))) + "_bin";
        setCollation(column, collation, Dialect::MySql);
    }

    void readForeignKey(DraftTable& table, const XmlElement& element) {
        const auto parent = tables_.find(&objectOf(element, "referencedTable"));
        if (parent == tables_.end())
            return builder_.skip(0, fmt::format("The foreign key {} of {} refers to no table", textOf(element, "name"),
                                                table.name.name));
        table.foreignKeys.push_back({textOf(element, "name"), namesOf(element, "columns"), parent->second->name,
                                     namesOf(element, "referencedColumns"), actionNamed(textOf(element, "deleteRule")),
                                     actionNamed(textOf(element, "updateRule")), !flagOf(element, "modelOnly")});
    }

    /// Each diagram goes below the one before, and a table stays where it is first drawn.
    void readPositions() {
        double top = 0;
        for (const XmlElement* diagram : byKind_["workbench.physical.Diagram"]) {
            double bottom = top;
            for (const XmlElement* figure : listOf(*diagram, "figures")) {
                const auto table = tables_.find(&objectOf(*figure, "table"));
                if (table == tables_.end() || table->second->position)
                    continue;
                const XmlElement& layer = objectOf(*figure, "layer");
                const auto along = [&](const char* key) {
                    return numberIn(textOf(*figure, key)) + numberIn(textOf(layer, key));
                };
                table->second->position = {along("left"), top + along("top")};
                bottom = std::max(bottom, top + along("top") + numberIn(textOf(*figure, "height")) + 100);
            }
            top = bottom;
        }
    }

    SchemaBuilder builder_{Dialect::MySql};
    ColumnMaker columns_{builder_};
    std::unordered_map<std::string, const XmlElement*> byId_;
    std::unordered_map<std::string, std::vector<const XmlElement*>> byKind_;
    std::map<const XmlElement*, DraftTable*> tables_;
};

} // namespace

bool looksLikeWorkbenchXml(std::string_view text) {
    return text.find("grt_format") != std::string_view::npos && xmlRootName(text) == "data";
}

Imported readWorkbenchXml(std::string_view text, const std::string& place) {
    return WorkbenchReader().read(parseXml(text, place));
}

bool looksLikeWorkbench(std::string_view bytes) {
    return bytes.starts_with("PK\3\4");
}

Imported readWorkbench(std::string_view bytes, const std::string& place) {
    const std::string inside = fmt::format("{} in {}", documentName, place);
    return readWorkbenchXml(decodeText(unzipDocument(bytes, place), inside), inside);
}

} // namespace rowsmith
