#include "app/export/export.h"
#include "app/export/staged_folder.h"
#include "engine/outside/solr_forms.h"
#include "model/file/files.h"
#include "model/wording.h"

#include <fmt/core.h>

namespace rowsmith {
namespace {

constexpr const char* nothing = "The design has no search index, so there is nothing for Solr.";

constexpr std::string_view introduction = R"(Solr config sets, one folder for each search index

"rowsmith index" and "rowsmith deploy" make their cores themselves. Use these where they may not, or to choose
shards and replicas yourself. Keep the schema's name: Rowsmith fills no core that has another.

    solr create -c NAME -d FOLDER/NAME
    rowsmith index PROJECT --search http://HOST:8983/solr

A document stands for one version of a row, and holds only terms: "x" and some bytes in hexadecimal. A value field
has one term, whose bytes sort as SQL sorts the values. A grams field has one for the three characters from each place
in the text, in capitals and without accents. The id is the row's key and a digest of the indexed values. One more
document, the seal, says that the index is whole. Rowsmith's docs/search.md has the exact format and the queries.
)";

std::string describe(const Schema& schema, const SearchIndexLayout& index, const DocumentFormat& format) {
    const Table& table = schema.tables[index.table];
    std::string text = fmt::format("\n{}, of the table {}\n    {:12}{}\n", index.name, table.name, "id",
                                   joined(table.columnNames(table.identity())));
    for (const SearchField& field : format.fields())
        text += fmt::format("    {:12}{}, for {}\n", solrFieldName(field), table.column(field.column).name,
                            field.grams ? "keywords" : "=, IN, ranges and starts");
    return text;
}

std::vector<SolrFile> filesOf(const ExportJob& job) {
    const Layout& layout = job.analysis.layout;
    if (layout.searchIndexes.empty())
        return {{"README.txt", std::string(nothing) + '\n'}};
    std::vector<SolrFile> files{{"README.txt", std::string(introduction)}};
    for (const SearchIndexLayout& index : layout.searchIndexes) {
        const DocumentFormat format(*layout.schema, index);
        files.front().content += describe(*layout.schema, index, format);
        for (SolrFile& file : solrConfigSet(format.fields()))
            files.push_back({fmt::format("{}/conf/{}", index.name, file.name), std::move(file.content)});
    }
    return files;
}

ExportSummary write(const ExportJob& job, const std::filesystem::path& path) {
    const std::vector<SolrFile> files = filesOf(job);
    StagedFolder folder(path);
    for (const SolrFile& file : files) {
        std::error_code shownByWriteFile;
        std::filesystem::create_directories((folder.path() / file.name).parent_path(), shownByWriteFile);
        writeFile(folder.path() / file.name, file.content);
    }
    job.progress.check();
    folder.commit();
    return {{files.size() == 1 ? nothing : "README.txt says how to make the cores, and what each field holds."}};
}

std::string preview(const ExportJob& job) {
    std::string text;
    for (const SolrFile& file : filesOf(job))
        text += fmt::format("==== {}\n{}\n", file.name, file.content);
    return text;
}

} // namespace

ExportFormat solrFormat() {
    return {.name = "solr",
            .title = "Solr schema",
            .description = "A Solr config set for each search index, with a note on how rows become documents.",
            .needsNoErrors = true,
            .write = write,
            .preview = preview};
}

} // namespace rowsmith
