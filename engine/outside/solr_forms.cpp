#include "engine/outside/solr_forms.h"

#include "model/wording.h"

#include <fmt/core.h>

namespace rowsmith {
namespace {

constexpr std::string_view schemaForm = R"(<?xml version="1.0" encoding="UTF-8"?>
<!-- Rowsmith fills and replaces only cores whose schema has this name. -->
<schema name="{}" version="1.6">
  <!-- The client makes every term, so nothing is analysed. Only ids come back, so nothing is stored. -->
  <fieldType name="term" class="solr.StrField" stored="false" docValues="false"/>
  <fieldType name="terms" class="solr.TextField" stored="false" omitNorms="true" omitTermFreqAndPositions="true">
    <analyzer><tokenizer class="solr.WhitespaceTokenizerFactory"/></analyzer>
  </fieldType>
  <fieldType name="number" class="solr.LongPointField" indexed="false" stored="false" docValues="true"/>

  <uniqueKey>id</uniqueKey>
  <field name="id" type="term" docValues="true" required="true"/>
  <field name="_version_" type="number"/>
  <field name="seal_s" type="term"/>
{}  <dynamicField name="*_s" type="term"/>
  <dynamicField name="*_ws" type="terms"/>
</schema>
)";

constexpr std::string_view configuration = R"(<?xml version="1.0" encoding="UTF-8"?>
<config>
  <luceneMatchVersion>9.0</luceneMatchVersion>
  <schemaFactory class="ClassicIndexSchemaFactory"/>
  <updateHandler class="solr.DirectUpdateHandler2">
    <updateLog/>
    <!-- Keeps the log short. A write asks for its own commit, so that the next search sees it. -->
    <autoCommit>
      <maxTime>60000</maxTime>
      <openSearcher>false</openSearcher>
    </autoCommit>
  </updateHandler>
  <requestHandler name="/select" class="solr.SearchHandler"/>
</config>
)";

std::string clauseOf(const DocumentFormat& format, const TermTest& test) {
    const std::string field = solrFieldName(format.fields()[test.field]);
    if (test.terms.empty())
        return fmt::format("+{}:[{} TO {}}}", field, test.from, test.before);
    if (test.terms.size() == 1)
        return fmt::format("+{}:{}", field, test.terms.front());
    // One clause, however many terms it has.
    return fmt::format("+{{!terms f={} v={}}}", field, joined(test.terms, ","));
}

std::vector<std::string> clausesOf(const DocumentFormat& format, const std::vector<TermTest>& tests) {
    std::vector<std::string> clauses;
    clauses.reserve(tests.size());
    for (const TermTest& test : tests)
        clauses.push_back(clauseOf(format, test));
    return clauses;
}

} // namespace

std::string solrFieldName(const SearchField& field) {
    return field.name + (field.grams ? "_ws" : "_s");
}

void appendSolrDocument(std::string& out, const DocumentFormat& format, const Row& row) {
    out.append(R"({"id":")").append(format.id(row)) += '"';
    for (const SearchField& field : format.fields()) {
        const size_t start = out.size();
        out.append(",\"").append(solrFieldName(field)).append("\":\"");
        format.appendTerms(out, field, row);
        if (out.back() == ' ')
            out.back() = '"';
        else
            out.resize(start);
    }
    out += '}';
}

std::string solrSeal(const DocumentFormat& format, std::string_view build) {
    return fmt::format(R"({{"id":"{}{}-{}","seal_s":"whole"}})", solrSealStart, format.signature(), build);
}

std::string solrQuery(const DocumentFormat& format, const TermQuery& query) {
    std::vector<std::string> clauses = clausesOf(format, query.all);
    std::vector<std::string> alternatives;
    alternatives.reserve(query.any.size());
    for (const std::vector<TermTest>& alternative : query.any)
        alternatives.push_back(fmt::format("({})", joined(clausesOf(format, alternative), " ")));
    if (!alternatives.empty())
        clauses.push_back(fmt::format("+({})", joined(alternatives, " OR ")));
    return clauses.empty() ? "*:*" : fmt::format("{} OR ({})", solrSealQuery, joined(clauses, " "));
}

std::vector<SolrFile> solrConfigSet(const std::vector<SearchField>& fields) {
    std::string declared;
    for (const SearchField& field : fields)
        declared +=
            fmt::format("  <field name=\"{}\" type=\"{}\"/>\n", solrFieldName(field), field.grams ? "terms" : "term");
    return {{"schema.xml", fmt::format(schemaForm, solrSchemaName, declared)},
            {"solrconfig.xml", std::string(configuration)}};
}

} // namespace rowsmith
