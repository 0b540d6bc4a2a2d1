#include "engine/remote/solr/solr_search.h"

#include "engine/outside/solr_forms.h"
#include "engine/remote/solr/scratch_cores.h"
#include "engine/remote/solr/solr_cores.h"
#include "engine/remote/solr/solr_cursor.h"
#include "model/wording.h"

#include <QJsonArray>
#include <QUuid>
#include <fmt/core.h>
#include <unistd.h>

#include <deque>
#include <future>
#include <unordered_set>

namespace rowsmith {
namespace {

constexpr size_t batchBytes = size_t{2} << 20;

std::string newWord() {
    return QUuid::createUuid().toString(QUuid::Id128).left(12).toStdString();
}

/// Gathers JSON values, and hands them over as arrays of a size that suits one request.
class Batches {
public:
    using Sender = std::function<void(std::string array)>;

    explicit Batches(Sender send) : send_(std::move(send)) {}

    /// The text to append one value to.
    std::string& next() {
        if (array_.size() >= batchBytes) {
            send_(rest());
            array_.clear();
        }
        return array_ += array_.empty() ? '[' : ',';
    }

    /// What has not been handed over. It is empty only if there were no values at all.
    std::string rest() const { return array_.empty() ? "[]" : array_ + ']'; }

private:
    Sender send_;
    std::string array_;
};

/// Sends documents over several connections, since Solr indexes each request in one thread. Returns how many.
int64_t sendAll(const SolrAddress& address, const std::string& core, const DocumentFormat& format, int table,
                const RowSource& rows, const Progress& progress) {
    constexpr size_t connections = 4;
    std::deque<std::future<void>> underWay;
    const auto awaitOldest = [&] {
        underWay.front().get();
        underWay.pop_front();
    };
    const auto send = [&](std::string array) {
        if (underWay.size() == connections)
            awaitOldest();
        underWay.push_back(std::async(std::launch::async, [&, array = std::move(array)] {
            // The core is empty, so there is no earlier document to look for.
            SolrConnection(address, progress.stop).send(core + "/update", {{"overwrite", "false"}}, array);
        }));
    };
    Batches batches(send);
    const auto expected = static_cast<double>(std::max<int64_t>(1, rows.rowCount(table)));
    int64_t sent = 0;
    rows.forEachRow(table, [&](const Row& row) {
        if (sent % 4096 == 0)
            progress.report("Sending documents to Solr", std::min(1.0, static_cast<double>(sent) / expected));
        appendSolrDocument(batches.next(), format, row);
        ++sent;
    });
    send(batches.rest());
    while (!underWay.empty())
        awaitOldest();
    return sent;
}

} // namespace

SolrSearch::SolrSearch(SolrAddress address, std::stop_token stop, Cores cores)
    : solr_(std::make_unique<SolrConnection>(std::move(address), std::move(stop))),
      prefix_(cores == Cores::Scratch ? scratchPrefix(getpid()) + newWord() + '_' : "") {}

SolrSearch::~SolrSearch() {
    if (scratchCores_.empty())
        return;
    try {
        // A connection of its own, which a stop does not cut short.
        SolrAddress address = solr_->address();
        address.timeout = std::min<std::chrono::milliseconds>(address.timeout, std::chrono::seconds(30));
        SolrConnection solr(address);
        for (const std::string& core : scratchCores_)
            dropCore(solr, core);
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): with Solr gone, nothing more can be done.
    }
}

SolrSearch::State SolrSearch::state(const Schema& schema, const SearchIndexLayout& index) {
    if (const CoreOwner owner = coreOwner(*solr_, coreOf(index)); owner != CoreOwner::Rowsmith)
        return owner == CoreOwner::Nobody ? State::Absent : State::NotOurs;
    const std::string seal = sealOf(solrPage(*solr_, coreOf(index), solrSealQuery, 1));
    if (seal.empty())
        return State::HalfBuilt;
    return isSealOf(seal, DocumentFormat(schema, index)) ? State::Whole : State::OtherColumns;
}

void SolrSearch::requireWhole(const DocumentFormat& format, const SearchIndexLayout& index) {
    requireSeal(*solr_, coreOf(index), sealOf(solrPage(*solr_, coreOf(index), solrSealQuery, 1)), format);
}

void SolrSearch::unseal(const SearchIndexLayout& index) {
    const std::string core = coreOf(index);
    const CoreOwner owner = coreOwner(*solr_, core);
    if (owner == CoreOwner::Another)
        solr_->fail(fmt::format("has a core {} that Rowsmith did not make. Give the search index another name", core));
    if (!prefix_.empty()) {
        if (scratchCores_.empty())
            dropAbandonedCores(*solr_);
        scratchCores_.insert(core);
    }
    if (owner == CoreOwner::Nobody)
        createCore(*solr_, core);
    else
        solr_->send(core + "/update", {{"commit", "true"}},
                    fmt::format(R"({{"delete":{{"query":"{}"}}}})", solrSealQuery));
}

void SolrSearch::build(const Schema& schema, const SearchIndexLayout& index, const RowSource& rows,
                       const Progress& progress) {
    const DocumentFormat format(schema, index);
    const std::string core = coreOf(index);
    const std::string update = core + "/update";
    progress.report("Preparing Solr", 0);
    unseal(index);
    solr_->send(update, {}, R"({"delete":{"query":"*:*"}})");
    const int64_t sent = sendAll(solr_->address(), core, format, index.table, rows, progress);
    progress.report("Waiting for Solr to commit", 0);
    solr_->send(update, {{"commit", "true"}}, "[]");
    if (const int64_t held = solrPage(*solr_, core, "*:*", 1).found; held != sent)
        solr_->fail(fmt::format("holds {} documents in {}, but {} were sent. Fill the index again", held, core, sent));
    solr_->send(update, {{"commit", "true"}}, fmt::format("[{}]", solrSeal(format, newWord())));
}

int64_t SolrSearch::count(const Schema& schema, const SearchIndexLayout& index) {
    const std::string core = coreOf(index);
    const DocumentFormat format(schema, index);
    requireWhole(format, index);
    try {
        // It changes no document, but lets the count see what any client has removed in the last second.
        solr_->send(core + "/update", {{"softCommit", "true"}}, "[]");
    } catch (const SolrError& error) {
        if (!error.deniesAccess())
            throw;
    }
    const SolrPage page = solrPage(*solr_, core, "*:*", 1);
    requireSeal(*solr_, core, sealOf(page), format);
    return page.found - 1;
}

std::unique_ptr<RowCursor> SolrSearch::search(const Schema& schema, const SearchIndexLayout& index,
                                              const RowCondition& condition) {
    const DocumentFormat format(schema, index);
    return makeSolrCursor(*solr_, coreOf(index), format, format.query(condition));
}

std::vector<bool> SolrSearch::has(const Schema& schema, const SearchIndexLayout& index, std::span<const Row> rows) {
    constexpr size_t batchRows = 5000;
    const DocumentFormat format(schema, index);
    requireWhole(format, index);
    std::vector<bool> present;
    while (present.size() < rows.size()) {
        std::vector<std::string> ids;
        for (const Row& row : rows.subspan(present.size(), std::min(batchRows, rows.size() - present.size())))
            ids.push_back(format.id(row));
        // The real-time get also knows of changes that searches do not see yet.
        const QJsonObject answer =
            solr_->ask(coreOf(index) + "/get", {{"ids", joined(ids, ",")}, {"fl", "id"}, {"omitHeader", "false"}});
        const QJsonValue documents = answer["response"]["docs"];
        if (!documents.isArray() || answer["response"]["numFound"] != QJsonValue(documents.toArray().size()))
            solr_->fail(fmt::format("did not say which documents {} has", coreOf(index)));
        std::unordered_set<std::string> found;
        for (const auto document : documents.toArray())
            found.insert(document.toObject().value("id").toString().toStdString());
        for (const std::string& id : ids)
            present.push_back(found.contains(id));
    }
    return present;
}

void SolrSearch::add(const Schema& schema, const SearchIndexLayout& index, std::span<const Row> rows) {
    const DocumentFormat format(schema, index);
    const std::string update = coreOf(index) + "/update";
    requireWhole(format, index);
    Batches batches([&](const std::string& array) { solr_->send(update, {}, array); });
    for (const Row& row : rows)
        appendSolrDocument(batches.next(), format, row);
    // After a soft commit, a Solr that restarts would answer without these documents until it had replayed its log.
    solr_->send(update, {{"commit", "true"}}, batches.rest());
}

void SolrSearch::remove(const Schema& schema, const SearchIndexLayout& index, std::span<const Row> rows) {
    const DocumentFormat format(schema, index);
    requireWhole(format, index);
    const auto send = [&](const std::string& ids) {
        solr_->send(coreOf(index) + "/update", {{"commitWithin", "1000"}}, fmt::format(R"({{"delete":{}}})", ids));
    };
    Batches batches(send);
    for (const Row& row : rows)
        batches.next() += fmt::format(R"("{}")", format.id(row));
    send(batches.rest());
}

} // namespace rowsmith
