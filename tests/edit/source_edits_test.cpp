#include "app/actions/import_project.h"
#include "app/actions/source_changes.h"
#include "model/edit/source_edits.h"
#include "model/facts.h"
#include "model/file/design_json.h"
#include "model/file/files.h"
#include "model/file/project_file.h"
#include "model/import/data_rows.h"
#include "model/layout/layout.h"
#include "model/row_file.h"
#include "model/sqlite.h"
#include "model/table_finder.h"
#include "rules/patterns/strategies.h"
#include "rules/source/key_suggestions.h"
#include "tests/diagrams/outline.h"
#include "tests/file/expect.h"

#include <QTemporaryDir>
#include <QTest>

#include <random>

using namespace rowsmith;

namespace {

enum { Readers, Books, Loans };

const std::string librarySql = R"(
    CREATE TABLE readers (id int PRIMARY KEY, name text NOT NULL, town text);
    CREATE TABLE books (id int PRIMARY KEY, name text);
    CREATE TABLE loans (id int PRIMARY KEY, reader_id int NOT NULL REFERENCES readers, book_id int REFERENCES books,
                        approver int);
)";

const std::string libraryRows = R"(
    INSERT INTO readers VALUES (1, 'Ada', 'Bath'), (2, 'Ada', NULL);
    INSERT INTO loans VALUES (1, 1, NULL, 9);
)";

const std::string indexedSql = "CREATE TABLE t (id int PRIMARY KEY, x int, a int, b int); CREATE INDEX i ON t (a, b);";
const std::string indexedRows = "INSERT INTO t VALUES (1, 1, 1, 1), (2, 1, 1, 2), (3, 1, 1, 2);";

const char* const nestedDesign = R"({"name": "nested", "htables": [
    {"name": "by_name", "root": "loans", "key": ["readers.name", "id"], "families": [{"name": "d", "members": [
        {"table": "loans"}, {"table": "readers", "as": "copy", "columns": ["name"]}]}]},
    {"name": "people", "root": "readers", "families": [{"name": "d", "members": [
        {"table": "books", "as": "nested", "via": [["loans.reader_id"], ["book_id"]], "columns": ["name"]}]}]}],
    "omitted": [{"table": "readers", "column": "town"}]})";

QStringList suggestionsFor(const Project& project) {
    QStringList titles;
    for (const KeySuggestion& suggestion : suggestForeignKeys(project))
        titles << suggestion.title.c_str();
    return titles;
}

Project renameColumn(const Project& project, int table, int index, const std::string& name) {
    Column column = project.schema->tables[table].columns[index];
    column.name = name;
    return settleSourceEdit(project, changeColumn(project, table, index, column));
}

} // namespace

class SourceEditsTest : public QObject {
    Q_OBJECT

    Project imported(const std::string& text) {
        const QString rows = folder_.filePath(QString::number(++files_));
        return importProject({.text = text, .options = {.rowFile = rows.toStdString()}});
    }

    Project library(const std::string& rows = {}) {
        Project project = imported(librarySql + rows);
        project.setDesign(parseDesign(nestedDesign));
        project.workload = Workload{{{"q", "SELECT r.name, books.name FROM readers r JOIN loans ON r.id = reader_id "
                                           "JOIN books ON books.id = book_id WHERE r.name = 'name'"}}};
        return project;
    }

    QTemporaryDir folder_;
    int files_ = 0;

private slots:
    void recognisesRelationships() {
        const Schema schema = *imported(librarySql + R"(
            CREATE TABLE cards (reader_id int PRIMARY KEY REFERENCES readers);
            CREATE TABLE wishes (a int REFERENCES readers, b int REFERENCES books, PRIMARY KEY (a, b));)")
                                   .schema;
        QVERIFY((relationshipOf(schema, Loans, 0) == Relationship{Loans, 0, Readers}));
        QCOMPARE(relationshipOf(schema, Loans, 1).parentEnd, Cardinality::ZeroOrOne);
        QVERIFY((relationshipOf(schema, 3, 0) ==
                 Relationship{3, 0, Readers, Cardinality::ZeroOrOne, Cardinality::One, true}));
        QVERIFY(junctionKeys(schema.tables[4]) && !junctionKeys(schema.tables[Loans]));
    }

    void renamesLoseNothing() {
        const Project before = library(libraryRows);
        QVERIFY(resolveLayout(before.schema, before.design()).problems.empty());
        Project project = settleSourceEdit(before, renameTable(before, Readers, "members"));
        project = renameColumn(renameColumn(project, Readers, 1, "full name"), Loans, 1, "member_id");
        project = settleSourceEdit(project, renameTable(project, Loans, "lendings"));

        QVERIFY(newMisfits(before, project).empty());
        QCOMPARE(project.design().htables[0].key.parts[0].column, "members.full name");
        QVERIFY((project.design().htables[1].families[0].members[0].via == Path{{"lendings.member_id"}, {"book_id"}}));
        QCOMPARE(project.design().omitted[0].table, "members");
        QVERIFY(*project.designs[0] == mirrorDesign(*project.schema));
        QVERIFY(project.positions->at("members") == before.positions->at("readers"));
        QCOMPARE(project.workload->statements[0].sql.c_str(),
                 "SELECT r.\"full name\", books.name FROM members r JOIN lendings ON r.id = member_id "
                 "JOIN books ON books.id = book_id WHERE r.\"full name\" = 'name'");

        // A new column with the old name must not get the old one's values.
        project = addColumn(project, Readers, {"name"});
        std::vector<Row> rows;
        RowFile(project.rowFile, *project.schema).forEachRow(Readers, [&](const Row& row) { rows.push_back(row); });
        QVERIFY((rows.at(0) == Row{int64_t{1}, "Ada", "Bath", {}}));
    }

    void measuredCombinationsFollowARemovedColumn() {
        const Project project = imported(indexedSql + indexedRows);
        QVERIFY(
            (removeColumn(project, 0, 1).schema->tables[0].combinations == std::vector<CombinationFact>{{{1, 2}, 2}}));
        QVERIFY(removeColumn(project, 0, 2).schema->tables[0].combinations.empty());
    }

    void newDataFillsWhatWasRenamedOrAdded() {
        Project project = renameColumn(renameTable(imported(indexedSql), 0, "u"), 0, 1, "y");
        project = addColumn(project, 0, {"note"});
        const std::filesystem::path data = folder_.filePath("u.csv").toStdString();
        const std::filesystem::path file = folder_.filePath("u.sqlite").toStdString();
        writeFile(data, "id,y,a,b,note\n1,2,3,4,five\n");
        Schema schema = *project.schema;
        importData(schema, {.data = data, .rowFile = file}, RowLoader::Fit::Bend, {});
        QCOMPARE(schema.tables[0].rows, 1);
        std::vector<Row> rows;
        RowFile(file, schema).forEachRow(0, [&](const Row& row) { rows.push_back(row); });
        QVERIFY((rows.at(0) == Row{int64_t{1}, int64_t{2}, int64_t{3}, int64_t{4}, "five"}));
    }

    void dataKeepsTheNamesThatWereImported() {
        const Project project = renameColumn(renameTable(imported(indexedSql), 0, "u"), 0, 1, "y");
        const std::filesystem::path file = folder_.filePath("old.sqlite").toStdString();
        const std::filesystem::path database = folder_.filePath("source.db").toStdString();
        const std::string dump = indexedSql + "INSERT INTO t (id, x, a, b) VALUES (1, 2, 3, 4);";
        sqlite::Database(database, sqlite::Database::Mode::Write).execute(dump);
        writeFile(database.parent_path() / "t.csv", "id,x,a,b\n1,2,3,4\n");
        writeFile(database.parent_path() / "dump.sql", dump);
        for (const char* name : {"source.db", "t.csv", "dump.sql"}) {
            Schema schema = *project.schema;
            importData(schema, {.data = database.parent_path() / name, .rowFile = file}, RowLoader::Fit::Bend, {});
            std::vector<Row> rows;
            RowFile(file, schema).forEachRow(0, [&](const Row& row) { rows.push_back(row); });
            QVERIFY2((rows == std::vector<Row>{Row{int64_t{1}, int64_t{2}, int64_t{3}, int64_t{4}}}), name);
        }
    }

    void aNameThatHasPassedOnIsReadRightlyOrRefused() {
        const std::filesystem::path data = folder_.filePath("t.csv").toStdString();
        const std::filesystem::path file = folder_.filePath("passed.sqlite").toStdString();
        const auto firstRow = [&](const Project& project, const std::string& header) {
            writeFile(data, header + "\n1,2,3,4\n");
            Schema schema = *project.schema;
            importData(schema, {.data = data, .rowFile = file}, RowLoader::Fit::Bend, {});
            Row first;
            RowFile(file, schema).forEachRow(0, [&](const Row& row) { first = row; });
            return first;
        };
        const Project chained = renameColumn(renameColumn(imported(indexedSql), 0, 2, "c"), 0, 3, "a");
        const Row whole{int64_t{1}, int64_t{2}, int64_t{3}, int64_t{4}};
        QVERIFY(firstRow(chained, "id,x,a,b") == whole && firstRow(chained, "id,x,c,a") == whole);
        QVERIFY_THROWS_EXCEPTION(InputError, firstRow(renameColumn(chained, 0, 2, "b"), "id,x,a,b"));
        const Project two = imported(indexedSql + "CREATE TABLE u (id int PRIMARY KEY, x int, a int, b int);");
        QVERIFY_THROWS_EXCEPTION(InputError, firstRow(renameTable(renameTable(two, 0, "v"), 1, "t"), "id,x,a,b"));
    }

    void aNewRowCountScalesWhatWasMeasured() {
        const Project project = imported(indexedSql + indexedRows);
        Schema resized = *project.schema;
        resizeTable(resized, 0, 3000);
        QVERIFY(*setRowCount(project, 0, 3000).schema == resized);
        QCOMPARE(resized.tables[0].columns[0].facts.distinct, 3000);
    }

    void removalsRenumberAndFlag() {
        const Project before = library();
        const Project project = settleSourceEdit(before, removeColumn(removeTable(before, Readers), 1, 0));
        COMPARE_OUTLINE(
            *project.schema,
            "books: *id integer, name text?\n"
            "loans: reader_id integer, book_id integer?, approver integer? > books(book_id; one-to-many)\n");
        QVERIFY(project.design() == before.design());
        const std::vector<Misfit> misfits = newMisfits(before, project);
        QVERIFY(std::ranges::count(misfits, "design nested, HTable by_name", &Misfit::subject) > 0);
        QCOMPARE(misfits.back().subject, "statement q");
    }

    void aSecondWayDoesNotBreakADesign() {
        const Project before = library();
        const Project project = addForeignKey(before, Loans, {.columns = {3}, .table = Readers});
        QVERIFY(newMisfits(before, project).empty());
        QVERIFY((project.design().htables[0].families[0].members[1].via == Path{{"reader_id"}}));
    }

    void refusesWhatCannotBeTrue() {
        const Project project = library(libraryRows);
        const auto refusal = [&](const auto& edit) { return refusalOf([&] { settleSourceEdit(project, edit()); }); };
        VERIFY_CONTAINS(refusal([&] { return renameTable(project, Books, "LOANS"); }), "already a table");
        VERIFY_CONTAINS(refusal([&] { return addForeignKey(project, Books, {"", {1}, Readers, {1}}); }),
                        "is not a key");
        VERIFY_CONTAINS(refusal([&] { return addForeignKey(project, Books, {"", {1}, Readers}); }), "cannot be equal");
        VERIFY_CONTAINS(refusal([&] { return setPrimaryKey(project, Readers, {1}); }), "repeat values");
        VERIFY_CONTAINS(refusal([&] { return setPrimaryKey(project, Readers, {2}); }), "must allow NULL");
        const Column number = withType(project.schema->tables[Readers].columns[1], "int", Dialect::Generic);
        VERIFY_CONTAINS(refusal([&] { return changeColumn(project, Readers, 1, number); }), "do not fit");
        const Project orphaned = settleSourceEdit(project, addForeignKey(project, Loans, {"", {3}, Readers}));
        QVERIFY(!orphaned.schema->tables[Loans].foreignKeys.back().enforced);
    }

    void linesBecomeColumnsAndJunctions() {
        const std::string diagram = "erDiagram\n books { int id PK }\n tags { text code PK }\n"
                                    "books }o--o{ tags : has\n books ||--o| covers : has";
        const Project drawn = imported(diagram);
        const Project project = makeJunction(addReferringColumns(drawn, 2, 0), 0, 0);
        COMPARE_OUTLINE(*project.schema,
                        "books: *id integer\ntags: *code text\ncovers: book_id integer > books(book_id; one-to-one)\n"
                        "books_tags: *book_id integer, *tag_code text > books(book_id; one-to-many) > tags(tag_code; "
                        "one-to-many)\n");
        QVERIFY(project.positions->contains("books_tags"));
        QVERIFY(reimport(project, drawn).changes.empty());
    }

    void randomEditsLeaveAProjectThatSaves() {
        std::mt19937 random(1);
        int made = 0;
        for (int round = 0; round < 20; ++round) {
            Project project = library();
            for (int step = 0; step < 30 && !project.schema->tables.empty(); ++step) {
                const auto& tables = project.schema->tables;
                const int table = random() % tables.size();
                const int other = random() % tables.size();
                const int column = random() % std::max<size_t>(tables[table].columns.size(), 1);
                const std::string name = "n" + std::to_string(random() % 9);
                const std::vector<std::function<Project()>> edits{
                    [&] { return addColumn(project, table, {name, {TypeKind::Integer}}); },
                    [&] { return addTable(project, {.name = name, .columns = {{"id"}}, .primaryKey = {0}}); },
                    [&] { return renameTable(project, table, name); },
                    [&] { return removeTable(project, table); },
                    [&] { return addReferringColumns(project, table, other); },
                    [&] { return renameColumn(project, table, column, name); },
                    [&] { return removeColumn(project, table, column); },
                    [&] { return setPrimaryKey(project, table, {column}); },
                    [&] { return addForeignKey(project, table, {"", {column}, other}); }};
                const size_t kind = tables[table].columns.empty() ? 0 : random() % edits.size();
                const Project before = project;
                made += refusalOf([&] { project = edits[kind](); }).startsWith("(nothing") ? 1 : 0;
                QVERIFY(parseProject(projectText(project), "p") == project);
                QCOMPARE(project.positions->size(), project.schema->tables.size());
                if (kind == 2 || kind == 5)
                    QCOMPARE(resolveLayout(project.schema, project.design()).problems.size(),
                             resolveLayout(before.schema, before.design()).problems.size());
                for (const Relationship& line : relationships(*project.schema))
                    QVERIFY(project.schema->tables[line.parent].isUnique(
                        project.schema->tables[line.child].foreignKeys[line.key].references, true));
            }
        }
        QVERIFY(made > 300);
    }

    void suggestsKeysFromNamesAndJoins() {
        Project project = imported(R"(
            CREATE TABLE categories (id int PRIMARY KEY, parent_id int);
            CREATE TABLE Users (UserID int PRIMARY KEY);
            CREATE TABLE items (id int PRIMARY KEY, category int, seller int, buyerUserId int, category_id date);
            CREATE TABLE depot (d_id int PRIMARY KEY, d_name text, d_town text);
            CREATE TABLE bay (b_d_id int, b_id int, b_size int, PRIMARY KEY (b_d_id, b_id));
            CREATE TABLE crate (c_id int PRIMARY KEY, c_b_id int, c_d_id int);
            CREATE TABLE old_tags (id int PRIMARY KEY); CREATE TABLE new_tags (id int PRIMARY KEY);
            CREATE TABLE notes (id int PRIMARY KEY, note int, tag_id int);)");
        project.workload = Workload{{{"sold", "SELECT * FROM items JOIN Users ON seller = UserID"}}};
        QCOMPARE(suggestionsFor(project),
                 (QStringList{"categories (parent_id) refers to categories (id)",
                              "items (category) refers to categories (id)", "items (seller) refers to Users (UserID)",
                              "items (buyerUserId) refers to Users (UserID)", "bay (b_d_id) refers to depot (d_id)",
                              "crate (c_d_id, c_b_id) refers to bay (b_d_id, b_id)"}));
        for (const KeySuggestion& suggestion : suggestForeignKeys(project))
            project = addForeignKey(project, suggestion.table, suggestion.key);
        QCOMPARE(suggestionsFor(project), QStringList());
    }

    void rowsOverruleNames() {
        const std::string sql = "CREATE TABLE shops (id int PRIMARY KEY); CREATE TABLE sales (shop_id int);"
                                "INSERT INTO shops VALUES (1), (2); INSERT INTO sales VALUES ";
        QCOMPARE(suggestionsFor(imported(sql + "(1), (2), (7);")).size(), 1);
        QCOMPARE(suggestionsFor(imported(sql + "(1), (8), (7);")).size(), 0);
    }

    void importingAgainKeepsTheWork() {
        Project project = setRowCount(library(libraryRows), Readers, 5e6);
        project = settleSourceEdit(project, renameTable(project, Books, "titles"));
        project = settleSourceEdit(project, addForeignKey(project, Loans, {"", {3}, Readers}));
        const QString newer =
            QString::fromStdString(librarySql + libraryRows).replace("name text NOT NULL", "surname text") +
            "CREATE TABLE fines (loan_id int REFERENCES loans); INSERT INTO loans VALUES (2, 1, NULL, 1);";
        const Reimport result = reimport(project, imported(newer.toStdString()));

        using enum SchemaChange::Kind;
        QVERIFY((result.changes == std::vector<SchemaChange>{{Added, "readers", "column surname: text"},
                                                             {Removed, "readers", "column name"},
                                                             {Added, "fines", "the table, with 1 column"}}));
        QCOMPARE(result.project.schema->tables[Readers].rows, 5e6);
        QCOMPARE(result.project.schema->tables[Loans].rows, 2);
        QVERIFY(result.project.positions->at("titles") == project.positions->at("titles"));
        QVERIFY(result.project.design() == project.design() && result.project.workload == project.workload);
        QCOMPARE(result.project.designs[0]->htables.size(), 4U);
        QCOMPARE(result.misfits.front().subject, "design nested, HTable by_name");
        QCOMPARE(result.misfits.back().subject, "statement q");
    }

    void importingAgainKeepsMeasuredCombinations() {
        const Project moved = imported("CREATE TABLE t (b int, a int, id int PRIMARY KEY, x int);");
        const Reimport result = reimport(imported(indexedSql + indexedRows), moved);
        QVERIFY((result.project.schema->tables[0].combinations == std::vector<CombinationFact>{{{0, 1}, 2}}));
    }

    void findsAmongManyTablesInAnyLetterCase() {
        Schema schema;
        for (int i = 0; i < 200; ++i)
            schema.tables.push_back({"Table" + std::to_string(i)});
        const TableFinder tables(schema);
        for (int i = 0; i < 200; ++i) {
            QCOMPARE(tables.find("tABLE" + std::to_string(i)), i);
            QVERIFY(!tables.find("other"));
        }
    }

    void oldRowsStayOnlyWhileTheyFit() {
        const Project project = library(libraryRows);
        QCOMPARE(reimport(project, imported(librarySql)).project.rowFile, project.rowFile);
        const Reimport stricter = reimport(project, imported(librarySql + "ALTER TABLE readers ADD age int NOT NULL;"));
        QVERIFY(stricter.project.rowFile.empty());
        QCOMPARE(stricter.misfits.at(0).subject, "the sample");
    }
};

QTEST_GUILESS_MAIN(SourceEditsTest)
#include "source_edits_test.moc"
