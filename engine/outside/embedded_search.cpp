#include "engine/outside/search_backend.h"
#include "engine/outside/search_terms.h"
#include "model/sqlite.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>

namespace rowsmith {
namespace {

/// Documents' numbers, ascending and distinct.
using Numbers = std::vector<int64_t>;

void keepDistinct(Numbers& numbers) {
    std::ranges::sort(numbers);
    numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
}

sqlite::Database emptyIndex() {
    sqlite::Database database;
    // A database with no name stays in memory until it outgrows its cache. All fields share one column, and their
    // names lead the terms: FTS5 then needs no positions.
    database.execute("ATTACH '' AS kept;"
                     "PRAGMA kept.cache_size = -262144; PRAGMA kept.journal_mode = MEMORY;"
                     "CREATE TABLE kept.documents (number INTEGER PRIMARY KEY, id TEXT);"
                     "CREATE VIRTUAL TABLE kept.postings USING "
                     "    fts5(terms, content = '', columnsize = 0, detail = none, tokenize = ascii);"
                     "INSERT INTO postings (postings, rank) VALUES ('hashsize', 33554432);"
                     "CREATE VIRTUAL TABLE kept.vocabulary USING fts5vocab(postings, instance);");
    return database;
}

class EmbeddedIndex {
public:
    explicit EmbeddedIndex(DocumentFormat format) : format_(std::move(format)) {}

    const DocumentFormat& format() const { return format_; }
    int64_t size() const { return size_; }

    void fill(int table, const RowSource& rows, const std::string& stage, const Progress& progress) {
        const auto expected = static_cast<double>(std::max<int64_t>(1, rows.rowCount(table)));
        inTransaction([&] {
            rows.forEachRow(table, [&](const Row& row) {
                if (size_ % 4096 == 0)
                    progress.report(stage, std::min(1.0, static_cast<double>(size_) / expected));
                insert(row);
            });
            database_.execute("CREATE INDEX kept.by_id ON documents (id)");
        });
    }

    template <typename Work>
    void inTransaction(const Work& work) {
        const int64_t sizeBefore = size_;
        database_.execute("BEGIN");
        try {
            work();
        } catch (...) {
            size_ = sizeBefore;
            database_.execute("ROLLBACK");
            throw;
        }
        database_.execute("COMMIT");
    }

    void insert(const Row& row) {
        ++size_;
        addDocument_.run(std::array<Value, 2>{++lastNumber_, format_.id(row)});
        addTerms_.run(std::array<Value, 2>{lastNumber_, termsOf(row)});
    }

    void erase(const Row& row) {
        if (const std::optional<Value> number = numberOf(row)) {
            --size_;
            removeDocument_.run(std::array{*number});
            removeTerms_.run(std::array<Value, 2>{*number, termsOf(row)});
        }
    }

    std::optional<Value> numberOf(const Row& row) { return lookUp(findNumber_, format_.id(row)); }
    std::optional<Value> idOf(int64_t number) { return lookUp(findId_, number); }

    Numbers matching(const TermQuery& query) {
        if (query.any.empty())
            return passing(query.all);
        Numbers numbers;
        for (const std::vector<TermTest>& alternative : query.any)
            std::ranges::copy(passing(alternative), std::back_inserter(numbers));
        keepDistinct(numbers);
        return query.all.empty() ? numbers : common(numbers, passing(query.all));
    }

private:
    static std::optional<Value> lookUp(sqlite::Query& query, Value key) {
        query.start(std::array{std::move(key)});
        std::optional<Value> found = query.next() ? std::optional(query.value(0)) : std::nullopt;
        query.start();
        return found;
    }

    static void collect(Numbers& numbers, sqlite::Query& query, const Row& parameters) {
        for (query.start(parameters); query.next();)
            numbers.push_back(std::get<int64_t>(query.value(0)));
    }

    static Numbers common(const Numbers& one, const Numbers& other) {
        Numbers both;
        std::ranges::set_intersection(one, other, std::back_inserter(both));
        return both;
    }

    std::string termsOf(const Row& row) const {
        std::string terms;
        for (const SearchField& field : format_.fields())
            format_.appendTerms(terms, field, row, field.name);
        return terms;
    }

    /// FTS5's query language has no ranges, and is slow with a long OR.
    Numbers passingByItself(const TermTest& test) {
        const std::string& field = format_.fields()[test.field].name;
        Numbers numbers;
        if (test.terms.empty())
            collect(numbers, inRange_, {field + test.from, field + test.before});
        for (const std::string& term : test.terms)
            collect(numbers, match_, {field + term});
        keepDistinct(numbers);
        return numbers;
    }

    Numbers passing(const std::vector<TermTest>& tests) {
        constexpr size_t longestOr = 16;
        std::string expression;
        std::vector<const TermTest*> apart;
        for (const TermTest& test : tests) {
            if (test.terms.empty() || test.terms.size() > longestOr) {
                apart.push_back(&test);
                continue;
            }
            expression += expression.empty() ? "(" : " AND (";
            for (const std::string& term : test.terms) {
                expression.append(format_.fields()[test.field].name).append(term);
                expression += &term == &test.terms.back() ? ")" : " OR ";
            }
        }
        std::optional<Numbers> numbers;
        if (!expression.empty())
            collect(numbers.emplace(), match_, {expression});
        for (const TermTest* test : apart) {
            if (!numbers || !numbers->empty())
                numbers = numbers ? common(*numbers, passingByItself(*test)) : passingByItself(*test);
        }
        if (!numbers)
            collect(numbers.emplace(), everything_, {});
        return std::move(*numbers);
    }

    DocumentFormat format_;
    int64_t size_ = 0;
    int64_t lastNumber_ = 0;
    sqlite::Database database_ = emptyIndex();
    sqlite::Query addDocument_{database_, "INSERT INTO documents VALUES (?, ?)"};
    sqlite::Query addTerms_{database_, "INSERT INTO postings (rowid, terms) VALUES (?, ?)"};
    sqlite::Query removeDocument_{database_, "DELETE FROM documents WHERE number = ?"};
    sqlite::Query removeTerms_{database_, "INSERT INTO postings (postings, rowid, terms) VALUES ('delete', ?, ?)"};
    sqlite::Query findNumber_{database_, "SELECT number FROM documents WHERE id = ?"};
    sqlite::Query findId_{database_, "SELECT id FROM documents WHERE number = ?"};
    sqlite::Query everything_{database_, "SELECT number FROM documents ORDER BY number"};
    sqlite::Query match_{database_, "SELECT rowid FROM postings WHERE postings MATCH ? ORDER BY rowid"};
    sqlite::Query inRange_{database_, "SELECT doc FROM vocabulary WHERE term >= ? AND term < ?"};
};

class EmbeddedCursor : public RowCursor {
public:
    EmbeddedCursor(std::shared_ptr<EmbeddedIndex> index, std::optional<TermQuery> query)
        : index_(std::move(index)), query_(std::move(query)) {}

    bool read(int64_t rows, const Visitor& visit, Cost& cost, const Progress& progress) override {
        if (query_)
            numbers_ = index_->matching(*query_);
        if (query_ || next_ < numbers_.size())
            ++cost.searches;
        query_.reset();
        for (int64_t given = 0; next_ < numbers_.size() && (rows == 0 || given < rows); ++next_) {
            progress.check();
            if (const std::optional<Value> id = index_->idOf(numbers_[next_])) {
                ++given;
                ++cost.searchHits;
                std::optional<Row> row = index_->format().identityOf(std::get<std::string>(*id));
                if (!row)
                    throw InputError("A search index holds a key that does not fit its columns");
                visit(std::move(*row));
            }
        }
        return next_ < numbers_.size();
    }

private:
    std::shared_ptr<EmbeddedIndex> index_;
    std::optional<TermQuery> query_; ///< Until it has run.
    Numbers numbers_;
    size_t next_ = 0;
};

class EmbeddedSearch : public SearchBackend {
public:
    void build(const Schema& schema, const SearchIndexLayout& index, const RowSource& rows,
               const Progress& progress) override {
        indexes_.erase(index.name);
        auto built = std::make_shared<EmbeddedIndex>(DocumentFormat(schema, index));
        built->fill(index.table, rows, fmt::format("Indexing {}", index.name), progress);
        indexes_[index.name] = std::move(built);
    }

    int64_t count(const Schema& schema, const SearchIndexLayout& index) override { return find(schema, index)->size(); }

    std::unique_ptr<RowCursor> search(const Schema& schema, const SearchIndexLayout& index,
                                      const RowCondition& condition) override {
        const auto found = find(schema, index);
        return std::make_unique<EmbeddedCursor>(found, found->format().query(condition));
    }

    std::vector<bool> has(const Schema& schema, const SearchIndexLayout& index, std::span<const Row> rows) override {
        const auto found = find(schema, index);
        std::vector<bool> present;
        for (const Row& row : rows)
            present.push_back(found->numberOf(row).has_value());
        return present;
    }

    void add(const Schema& schema, const SearchIndexLayout& index, std::span<const Row> rows) override {
        const auto found = find(schema, index);
        found->inTransaction([&] {
            for (const Row& row : rows) {
                if (!found->numberOf(row))
                    found->insert(row);
            }
        });
    }

    void remove(const Schema& schema, const SearchIndexLayout& index, std::span<const Row> rows) override {
        const auto found = find(schema, index);
        found->inTransaction([&] {
            for (const Row& row : rows)
                found->erase(row);
        });
    }

private:
    std::shared_ptr<EmbeddedIndex> find(const Schema& schema, const SearchIndexLayout& index) const {
        const auto found = indexes_.find(index.name);
        if (found == indexes_.end())
            throw InputError(fmt::format("The search index {} has not been built", index.name));
        if (found->second->format().signature() != DocumentFormat(schema, index).signature())
            throw InputError(fmt::format("The search index {} was built for other columns", index.name));
        return found->second;
    }

    std::map<std::string, std::shared_ptr<EmbeddedIndex>> indexes_;
};

} // namespace

std::unique_ptr<SearchBackend> makeEmbeddedSearch() {
    return std::make_unique<EmbeddedSearch>();
}

} // namespace rowsmith
