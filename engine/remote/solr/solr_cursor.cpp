#include "engine/remote/solr/solr_cursor.h"

#include "engine/outside/solr_forms.h"

#include <QJsonArray>
#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

// Solr sets memory aside for a whole page, and searches anew for each.
constexpr int64_t firstPageRows = 10'000;
constexpr int64_t mostPageRows = 100'000;

class SolrCursor : public RowCursor {
public:
    SolrCursor(SolrConnection& solr, std::string core, DocumentFormat format, const std::optional<TermQuery>& query)
        : solr_(solr), core_(std::move(core)), format_(std::move(format)),
          query_(query ? solrQuery(format_, *query) : ""), more_(query.has_value()) {}

    bool read(int64_t rows, const Visitor& visit, Cost& cost, const Progress& progress) override {
        for (int64_t left = rows == 0 ? INT64_MAX : rows; more_ && left > 0;) {
            progress.check();
            const std::vector<std::string> ids = nextIds(std::min(left, seal_.empty() ? firstPageRows : mostPageRows));
            ++cost.searches;
            for (const std::string& id : ids) {
                std::optional<Row> row = format_.identityOf(id);
                if (!row)
                    solr_.fail(fmt::format("has a document in {} that stands for no row of its table", core_));
                ++cost.searchHits;
                visit(std::move(*row));
            }
            left -= std::ssize(ids);
        }
        return more_;
    }

private:
    std::vector<std::string> nextIds(int64_t rows) {
        const bool first = seal_.empty();
        const int64_t asked = rows + (first ? 1 : 0);
        SolrPage page = solrPage(solr_, core_, query_, asked, mark_);
        if (!page.ids.empty() && page.ids.front() <= lastId_)
            solr_.fail(fmt::format("went back to documents of {} that it had given", core_));
        seen_ += std::ssize(page.ids);
        fewestFound_ = std::min(fewestFound_, page.found);
        more_ = std::ssize(page.ids) == asked && !(first && page.found == asked);
        if (!more_ && seen_ < fewestFound_)
            solr_.fail(fmt::format("counted {} matches in {} but gave only {}. If the index is being written to, try "
                                   "again",
                                   fewestFound_, core_, seen_));
        mark_ = page.nextMark;
        lastId_ = page.ids.empty() ? lastId_ : page.ids.back();
        if (first) {
            seal_ = sealOf(page);
            requireSeal(solr_, core_, seal_, format_);
            page.ids.erase(page.ids.begin());
        } else if (!more_ && sealOf(solrPage(solr_, core_, solrSealQuery, 1)) != seal_) {
            solr_.fail(fmt::format("had the index {} built again during a search", core_));
        }
        return std::move(page.ids);
    }

    SolrConnection& solr_;
    std::string core_;
    DocumentFormat format_;
    std::string query_;
    bool more_;
    std::string mark_ = "*";
    std::string seal_;
    std::string lastId_;
    int64_t seen_ = 0;
    int64_t fewestFound_ = INT64_MAX;
};

} // namespace

SolrPage solrPage(SolrConnection& solr, const std::string& core, std::string_view query, int64_t rows,
                  const std::string& mark) {
    QJsonObject answer;
    try {
        answer = solr.ask(core + "/select", {{"q", std::string(query)},
                                             {"fl", "id"},
                                             {"sort", "id asc"},
                                             {"rows", std::to_string(rows)},
                                             {"cursorMark", mark},
                                             {"echoParams", "none"},
                                             {"shards.tolerant", "requireZkConnected"}});
    } catch (const SolrError& error) {
        // Solr answers a POST to a core that it does not have with 405.
        if (error.status == 404 || error.status == 405)
            solr.fail(fmt::format("has no index {}. Fill it with \"rowsmith index\", or deploy the design", core));
        throw;
    }
    const QJsonObject response = answer.value("response").toObject();
    SolrPage page{.found = response["numFound"].toInteger(-1),
                  .nextMark = answer.value("nextCursorMark").toString().toStdString()};
    for (const auto document : response["docs"].toArray())
        page.ids.push_back(document.toObject().value("id").toString().toStdString());
    const int64_t due = std::min(rows, page.found);
    const bool rightSize = mark == "*" ? std::ssize(page.ids) == due : std::ssize(page.ids) <= due;
    if (!rightSize || !response["docs"].isArray() || !response["numFoundExact"].toBool(true) || page.nextMark.empty() ||
        std::ranges::adjacent_find(page.ids, std::greater_equal()) != page.ids.end())
        solr.fail(fmt::format("answered a search of {} with something other than a whole page of its ids", core));
    return page;
}

std::string sealOf(const SolrPage& page) {
    return !page.ids.empty() && page.ids.front().starts_with(solrSealStart) ? page.ids.front() : "";
}

bool isSealOf(std::string_view seal, const DocumentFormat& format) {
    return seal.starts_with(fmt::format("{}{}-", solrSealStart, format.signature()));
}

void requireSeal(const SolrConnection& solr, const std::string& core, std::string_view seal,
                 const DocumentFormat& format) {
    if (!isSealOf(seal, format))
        solr.fail(fmt::format("has an index {} that {}. Fill it with \"rowsmith index\"", core,
                              seal.empty() ? "is not fully built" : "was built for other columns"));
}

std::unique_ptr<RowCursor> makeSolrCursor(SolrConnection& solr, std::string core, DocumentFormat format,
                                          const std::optional<TermQuery>& query) {
    return std::make_unique<SolrCursor>(solr, std::move(core), std::move(format), query);
}

} // namespace rowsmith
