#include "app/export/shell_export.h"

#include "app/export/export.h"
#include "engine/move/production_tables.h"
#include "model/layout/row_key.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

bool isPlain(char byte) {
    return byte >= ' ' && byte <= '~' && byte != '\'' && byte != '"' && byte != '\\' && byte != '#';
}

/// Escaped byte by byte. Ruby reads the escapes in double quotes, and HBase those of a split point in single ones.
std::string escaped(std::string_view bytes) {
    std::string text;
    for (const char byte : bytes)
        text += isPlain(byte) ? std::string(1, byte) : fmt::format("\\x{:02X}", static_cast<unsigned char>(byte));
    return text;
}

std::string rubyText(std::string_view text) {
    return fmt::format("{0}{1}{0}", std::ranges::all_of(text, isPlain) ? '\'' : '"', escaped(text));
}

std::string familyText(const lsm::FamilyDescriptor& family) {
    std::string text =
        fmt::format("{{NAME => {}, VERSIONS => {}, TTL => {}, BLOOMFILTER => '{}', COMPRESSION => '{}',\n"
                    "   DATA_BLOCK_ENCODING => '{}', BLOCKSIZE => {}",
                    rubyText(family.name), family.versions,
                    family.ttlSeconds == lsm::ttlForever ? "'FOREVER'" : std::to_string(family.ttlSeconds),
                    nameOf(family.bloom), nameOf(family.compression), nameOf(family.encoding), family.blockSize);
    if (family.mob)
        text += fmt::format(", IS_MOB => true, MOB_THRESHOLD => {}", family.mobThreshold);
    return text + '}';
}

std::string createText(const lsm::TableDescriptor& table) {
    std::vector<std::string> parts{"create " + rubyText(table.name)};
    for (const lsm::FamilyDescriptor& family : table.families)
        parts.push_back(familyText(family));
    if (table.maxFileSize != lsm::TableDescriptor{}.maxFileSize)
        parts.push_back(fmt::format("MAX_FILESIZE => '{}'", table.maxFileSize));
    std::vector<std::string> splits;
    splits.reserve(table.splits.size());
    for (const std::string& split : table.splits)
        splits.push_back(fmt::format("    '{}'", escaped(split)));
    if (!splits.empty())
        parts.push_back(fmt::format("SPLITS => [\n{}]", joined(splits, ",\n")));
    return joined(parts, ",\n  ") + '\n';
}

} // namespace

std::vector<std::string> outsideNotes(const Layout& layout) {
    std::vector<std::string> notes;
    std::vector<std::string> names;
    names.reserve(layout.relational.size());
    for (const int table : layout.relational)
        names.push_back(layout.schema->tables[table].name);
    if (!names.empty())
        notes.push_back(fmt::format("The SQL database keeps {}.", listed(names)));
    names.resize(layout.searchIndexes.size());
    std::ranges::transform(layout.searchIndexes, names.begin(), &SearchIndexLayout::name);
    if (!names.empty())
        notes.push_back(fmt::format("Solr needs {} too: fill {} with rowsmith index.", listed(names),
                                    names.size() == 1 ? "it" : "them"));
    return notes;
}

std::string shellScript(std::string_view designName, const Layout& layout,
                        const std::vector<lsm::TableDescriptor>& tables) {
    std::vector<std::string> names;
    for (const lsm::TableDescriptor& table : tables) {
        const TableName name = splitTableName(table.name);
        if (table.name != sequenceTable)
            names.push_back(rubyText(name.space == "default" ? name.table : table.name));
    }
    std::string notes;
    for (const std::string& note : outsideNotes(layout))
        notes += "# " + escaped(note) + '\n';
    std::string text = fmt::format("# Creates the tables of the Rowsmith design {}.\n"
                                   "# Run it with: hbase shell -n THIS_FILE\n{}\n"
                                   "present = list\n"
                                   "taken = present & [\n  {}]\n"
                                   "unless taken.empty?\n"
                                   "  warn \"Nothing was created, because these tables exist: #{{taken.join(', ')}}\"\n"
                                   "  exit 1\n"
                                   "end\n",
                                   rubyText(designName), notes, joined(names, ",\n  "));
    for (const std::string& space : namespacesOf(tables))
        text +=
            fmt::format("\ncreate_namespace {0} unless @shell.admin.list_namespace.include?({0})\n", rubyText(space));
    for (const lsm::TableDescriptor& table : tables) {
        if (table.name == sequenceTable)
            text += fmt::format("\n# Counters that hand out ids. Designs share this table.\n"
                                "unless present.include?({})\n{}end\n",
                                rubyText(table.name), createText(table));
        else
            text += '\n' + createText(table);
    }
    return text + "\nexit\n";
}

ExportFormat shellFormat() {
    return {.name = "shell",
            .title = "HBase shell script",
            .description = "Creates the namespaces and tables, with every setting and split point.",
            .suffix = "rb",
            .readsRows = true,
            .content = [](const ExportJob& job) {
                const auto tables = productionTables(job.project, job.analysis, job.options.rows, job.progress);
                for (const lsm::TableDescriptor& table : tables)
                    requireLegal(table);
                return shellScript(job.project.design().name, job.analysis.layout, tables);
            }};
}

} // namespace rowsmith
