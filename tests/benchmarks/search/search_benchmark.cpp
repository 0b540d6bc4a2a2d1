// The steps of the script "run" that need the library. Each figure is a line: NAME MILLISECONDS [ROWS].
// Usage: search_benchmark rows COUNT SQLITE_FILE
//        search_benchmark read|transfer|query|stress|insert|fts5 COUNT PROJECT GATEWAY SOLR

#include "engine/move/indexed_rows.h"
#include "engine/remote/indexing.h"
#include "engine/remote/on_cluster.h"
#include "model/file/project_file.h"
#include "model/keywords.h"
#include "model/sqlite.h"
#include "tests/benchmarks/search/directory.h"

#include <QCoreApplication>
#include <QElapsedTimer>

#include <algorithm>
#include <atomic>
#include <set>
#include <thread>

using namespace rowsmith;

namespace {

constexpr std::string_view question = "SELECT * FROM shop WHERE province = :province AND name LIKE :pattern";

template <typename Work>
double timeOf(const Work& work) {
    QElapsedTimer clock;
    clock.start();
    work();
    return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

double quantile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    return values[static_cast<size_t>(share * static_cast<double>(values.size() - 1))];
}

void print(std::string_view name, double ms, double rows = 0) {
    fmt::print("{} {:.3f} {:.0f}\n", name, ms, rows);
}

void writeRows(int64_t count, const std::string& file) {
    sqlite::Database database(file, sqlite::Database::Mode::Write);
    database.execute("PRAGMA journal_mode = OFF; BEGIN");
    sqlite::Query insert(database, "INSERT INTO shop VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
    for (int64_t id = 1; id <= count; ++id)
        insert.run(directory::shop(id));
    database.execute("COMMIT");
}

class Bench {
public:
    Bench(int64_t count, const std::string& file, const std::string& gateway, const std::string& solr)
        : count_(count), project_(loadProject(file)),
          analysis_(analyse(prepareScenario(project_), project_.designs[project_.currentDesign])),
          gateway_(parseClusterUrl(gateway)), solr_(parseSolrUrl(solr)), answers_(directory::questions) {
        for (int64_t id = 1; id <= count; ++id) {
            const auto [first, second] = directory::questionsOf(id);
            ++answers_[first];
            ++answers_[second];
        }
    }

    void read() const {
        Cluster cluster(gateway_);
        int64_t rows = 0;
        const double ms = timeOf([&] {
            for (const auto scanner = cluster.scan(analysis_.layout.htables[0].name, {}); !scanner->next().empty();)
                ++rows;
        });
        require(rows == count_, "the scan lost rows");
        print("read", ms, static_cast<double>(rows));
    }

    void transfer() const {
        Indexing done;
        const double ms = timeOf(
            [&] { done = fillIndexes(project_, analysis_, {solr_}, {.from = gateway_, .replace = {index().name}}); });
        require(done.indexes.front().documents == count_, "Solr lacks documents");
        print("solr-transfer", ms, static_cast<double>(count_));
    }

    void fts5() const {
        Cluster cluster(gateway_);
        const auto search = makeEmbeddedSearch();
        const Progress none;
        const auto rows = indexedRows(analysis_, index(), &cluster, nullptr, none);
        print("fts5-transfer", timeOf([&] { search->build(analysis_.schema(), index(), *rows, none); }),
              static_cast<double>(count_));
        query("fts5", *search);
        insert("fts5", *search);
    }

    /// Each timed question is asked once, after others have warmed the servers.
    void query(const std::string& name, SearchBackend& search) const {
        constexpr int warming = 500;
        constexpr int timed = 101;
        Cluster cluster(gateway_);
        cluster.outside.search = &search;
        const Plan plan = searchPlan(std::string(question));
        std::vector<double> whole;
        std::vector<double> inHBase;
        std::vector<double> searching;
        std::vector<double> rows;
        for (int turn = warming + timed - 1; turn >= 0; --turn) {
            const int number = turn * 7919 % directory::questions;
            const double before = cluster.waitedMs();
            Outcome outcome;
            const double ms = timeOf([&] { outcome = execute(analysis_, plan, parameters(number), cluster); });
            check(number, outcome.rows, answers_[number]);
            if (turn >= timed)
                continue;
            whole.push_back(ms);
            inHBase.push_back(cluster.waitedMs() - before);
            rows.push_back(static_cast<double>(outcome.rows.size()));
            searching.push_back(searchMs(search, looseText(directory::keyword(number)), directory::province(number)));
        }
        print(name + "-query", quantile(whole, 0.5), quantile(rows, 0.5));
        print(name + "-query-p95", quantile(whole, 0.95));
        print(name + "-food-in-ny", whole.back(), rows.back());
        print(name + "-multi-get", quantile(inHBase, 0.5));
        print(name + "-search", quantile(searching, 0.5));
        std::ranges::generate(searching, [&] { return searchMs(search, "QQQ", "NY"); });
        print(name + "-empty-search", quantile(searching, 0.5));
    }

    /// One row at a time, with the index's upkeep. The rows are deleted again.
    void insert(const std::string& name, SearchBackend& search) const {
        constexpr int rows = 101;
        Cluster cluster(gateway_);
        cluster.outside.search = &search;
        const Plan add = planOf("INSERT INTO shop VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
        std::vector<double> times;
        for (int64_t id = count_ + 1; id <= count_ + rows; ++id)
            times.push_back(timeOf([&] { execute(analysis_, add, directory::shop(id), cluster); }));
        execute(analysis_, planOf("DELETE FROM shop WHERE id > ?"), {count_}, cluster);
        require(search.count(analysis_.schema(), index()) == count_, "the index is out of step");
        print(name + "-insert", quantile(times, 0.5));
    }

    void stress() const {
        constexpr int threads = 20;
        constexpr int each = directory::questions / threads;
        constexpr int64_t limit = 10;
        const Plan plan = searchPlan(fmt::format("{} LIMIT {}", question, limit));
        std::vector<double> times(directory::questions);
        std::atomic<int> failures = 0;
        const auto work = [&](int first) {
            SolrSearch search(solr_);
            Cluster cluster(gateway_);
            cluster.outside.search = &search;
            for (int number = first; number < first + each; ++number) {
                try {
                    Outcome outcome;
                    times[number] = timeOf([&] { outcome = execute(analysis_, plan, parameters(number), cluster); });
                    check(number, outcome.rows, std::min(limit, answers_[number]));
                } catch (const std::exception& error) {
                    ++failures;
                    fmt::print(stderr, "{}\n", error.what());
                }
            }
        };
        const double ms = timeOf([&] {
            std::vector<std::jthread> crew(threads);
            for (int thread = 0; thread < threads; ++thread)
                crew[thread] = std::jthread(work, thread * each);
        });
        print("stress", ms, directory::questions - failures);
        print("stress-median", quantile(times, 0.5));
        print("stress-p99", quantile(times, 0.99));
        print("stress-worst", quantile(times, 1));
        require(failures == 0, "queries failed");
    }

private:
    static void require(bool holds, const char* fault) {
        if (!holds)
            throw std::runtime_error(fault);
    }

    static Row parameters(int number) { return {directory::province(number), '%' + directory::keyword(number) + '%'}; }

    static void check(int number, const std::vector<Row>& rows, int64_t expected) {
        std::set<int64_t> ids;
        for (const Row& row : rows) {
            const int64_t id = std::get<int64_t>(row.front());
            const auto [first, second] = directory::questionsOf(id);
            require((number == first || number == second) && row == directory::shop(id), "an answer has a wrong row");
            ids.insert(id);
        }
        require(std::ssize(ids) == expected && ids.size() == rows.size(), "an answer has too few or too many rows");
    }

    const SearchIndexLayout& index() const { return analysis_.layout.searchIndexes.front(); }
    Plan planOf(const std::string& sql) const {
        return planStatement(analysis_, prepareStatement(analysis_.schema(), sql));
    }

    Plan searchPlan(const std::string& sql) const {
        Plan plan = planOf(sql);
        require(plan.error.empty() && plan.read.accesses.front().kind == AccessKind::Search,
                "the plan does not search");
        return plan;
    }

    double searchMs(SearchBackend& search, const std::string& keyword, const std::string& province) const {
        const RowCondition condition{{{1, Comparison::Contains, {keyword}}, {2, Comparison::Equal, {province}}}};
        Cost cost;
        return timeOf(
            [&] { search.search(analysis_.schema(), index(), condition)->read(0, [](const Row&) {}, cost, {}); });
    }

    int64_t count_;
    Project project_;
    Analysis analysis_;
    ClusterAddress gateway_;
    SolrAddress solr_;
    std::vector<int64_t> answers_; ///< For each question, how many shops answer it.
};

void runStep(const std::vector<std::string>& words) {
    const std::string& step = words.at(1);
    if (step == "rows")
        return writeRows(std::stoll(words.at(2)), words.at(3));
    const Bench bench(std::stoll(words.at(2)), words.at(3), words.at(4), words.at(5));
    SolrSearch solr(parseSolrUrl(words.at(5)));
    if (step == "read")
        bench.read();
    else if (step == "transfer")
        bench.transfer();
    else if (step == "query")
        bench.query("solr", solr);
    else if (step == "stress")
        bench.stress();
    else if (step == "insert")
        bench.insert("solr", solr);
    else if (step == "fts5")
        bench.fts5();
    else
        throw std::runtime_error("There is no step " + step);
}

} // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    try {
        runStep({argv, argv + argc});
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
