#include "engine/load/sample_store.h"
#include "engine/move/indexed_rows.h"
#include "model/index_list.h"
#include "tests/support/random_database.h"
#include "tests/support/random_design.h"

#include <QTest>
#include <fmt/core.h>

#include <set>

using namespace rowsmith;
using namespace rowsmith::testing;

class IndexedRowsTest : public QObject {
    Q_OBJECT

private slots:
    void anyDesignGivesEachRowOnce() {
        int indexes = 0;
        for (uint64_t seed = 1; seed <= 100; ++seed) {
            const Database database = randomDatabase(seed, {});
            const Project project{.schema = database.schema};
            Design design = randomDesign(project.schema, seed);
            addRandomOutside(design, project.schema, seed);
            const Analysis analysis = analyse(prepareScenario(project), std::move(design));
            SampleStore store(std::make_shared<const Sample>(project.schema, database.rows), 3);
            store.loadAll(analysis);
            EngineBackend backend = store.backend();
            const Progress none;
            for (const SearchIndexLayout& index : analysis.layout.searchIndexes) {
                std::vector<int> columns = database.schema.tables[index.table].identity();
                addOnce(columns, index.columns);
                const auto contents = [&](const RowSource& source) {
                    std::multiset<Row> rows;
                    source.forEachRow(index.table,
                                      [&](const Row& row) { rows.insert(rowsmith::project(row, columns)); });
                    return rows;
                };
                const auto stored = indexedRows(analysis, index, &backend, backend.outside.relational, none);
                QVERIFY2(contents(*stored) == contents(store.sample()), fmt::format("seed {}", seed).c_str());
                ++indexes;
            }
        }
        QVERIFY(indexes > 50);
    }
};

QTEST_GUILESS_MAIN(IndexedRowsTest)
#include "indexed_rows_test.moc"
