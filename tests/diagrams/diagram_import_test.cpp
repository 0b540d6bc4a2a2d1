#include "model/import/diagrams/diagrams.h"
#include "model/import/text.h"
#include "tests/diagrams/outline.h"
#include "tests/file/expect.h"

#include <QTemporaryDir>
#include <QTest>
#include <zip.h>

#include <fstream>
#include <random>

using namespace rowsmith;

namespace {

const std::array textSamples{"library.dbml", "library.prisma", "library.md", "library.puml",
                             "library.dbm",  "library.drawio", "chen.drawio"};

std::string pathOf(const std::string& name) {
    return ROWSMITH_SOURCE_DIR "/tests/diagrams/samples/" + name;
}

Imported sample(const std::string& name) {
    return readDiagramFile(pathOf(name)).value();
}

Schema pasted(const std::string& text) {
    return readDiagramText(text, "text").value().schema;
}

std::vector<int> skippedLines(const Schema& schema) {
    std::vector<int> lines(schema.skipped.size());
    std::ranges::transform(schema.skipped, lines.begin(), &Skipped::line);
    return lines;
}

std::string zipped(const char* name, const std::string& content) {
    const QTemporaryDir folder;
    const std::string file = folder.filePath("model.mwb").toStdString();
    zip_t* archive = zip_open(file.c_str(), ZIP_CREATE, nullptr);
    zip_file_add(archive, name, zip_source_buffer(archive, content.data(), content.size(), 0), 0);
    zip_close(archive);
    return readFileBytes(file);
}

} // namespace

class DiagramImportTest : public QObject {
    Q_OBJECT

private slots:
    void dbml() {
        const Schema schema = sample("library.dbml").schema;
        COMPARE_OUTLINE(
            schema,
            "readers: changed timestamp?, *id bigint, e mail text(80), note text?, tags text?, created timestamp\n"
            "cards: reader_id bigint?, state text?, fee decimal(6,2)? > readers(reader_id; one-to-one)\n"
            "books: *isbn text(13), *copy integer > readers(; many-to-many)\n"
            "loans: reader_id bigint, isbn text(13)?, copy integer? > readers(reader_id; one-to-many) > books(isbn, "
            "copy; one-to-many)\n");
        QCOMPARE(schema.dialect, Dialect::PostgreSql);
        QCOMPARE(schema.tables[0].comment, "Who's lending");
        QCOMPARE(schema.tables[1].columns[1].type.labels, (std::vector<std::string>{"valid", "lost"}));
        QCOMPARE(schema.tables[1].columns[1].defaultSql, "'lost'");
        QCOMPARE(schema.tables[1].columns[2].defaultSql, "-1.5");
        QCOMPARE(schema.tables[2].comment, "On the shelves");
        QVERIFY(!schema.tables[2].indexes.at(0).unique);
        QCOMPARE(schema.tables[3].foreignKeys[1].onDelete, ReferentialAction::SetNull);
        QCOMPARE(skippedLines(schema), (std::vector{43, 49}));
    }

    void aSlipInDbmlCostsOneTable() {
        COMPARE_OUTLINE(pasted("Table a {\n id int [pk\n}\nTable b {\n id int\n}"), "a: *id integer\nb: id integer?\n");
        const Schema unclosed = pasted("Table a {\n id int\n\nTable b {\n id int\n}\nTable c {\n id int\n}");
        COMPARE_OUTLINE(unclosed, "a: id integer?\nb: id integer?\nc: id integer?\n");
        QCOMPARE(skippedLines(unclosed), std::vector{1});
    }

    void prisma() {
        const Schema schema = sample("library.prisma").schema;
        COMPARE_OUTLINE(schema, "readers: *id decimal(20,0), e_mail text(80), state text > Book(; many-to-many)\n"
                                "Book: *isbn text(191), *copy_no integer, price decimal(6,2)?\n"
                                "Loan: readerId decimal(20,0), isbn text(191)?, copy integer?, due timestamp > "
                                "readers(readerId; one-to-many) > Book(isbn, copy; one-to-many)\n");
        QCOMPARE(schema.tables[0].comment, "Who lends");
        QCOMPARE(schema.tables[0].columns[1].collation.letterCase, Collation::Case::Blind);
        QCOMPARE(schema.tables[0].columns[2].defaultSql, "'valid'");
        QCOMPARE(schema.tables[2].identity(), (std::vector{0, 3}));
        QVERIFY(!schema.tables[2].foreignKeys[0].enforced);
        QVERIFY(schema.skipped.empty());
    }

    void mermaidInMarkdown() {
        const Schema schema = sample("library.md").schema;
        COMPARE_OUTLINE(schema, "READER: *id integer, email text(80), born date?\n"
                                "BOOK-LOAN: approver_id integer?, *reader_id integer, fee decimal(6,2)? > "
                                "READER(reader_id; one-to-one) > READER(approver_id; one-to-many)\n"
                                "CARD: *number integer, owner integer > READER(owner; one-to-one)\n"
                                "BOOK: *isbn text > READER(; many-to-many)\n"
                                "SHELF: > BOOK(; one-to-one)\n");
        QCOMPARE(skippedLines(schema), std::vector{35});
    }

    void mermaidWithNamesBeforeTypes() {
        COMPARE_OUTLINE(pasted("erDiagram\n a {\n a_id int\n size int\n}\n b {\n a_id int\n}\n a ||--o{ b : \"\""),
                        "a: a_id integer?, size integer?\nb: a_id integer > a(a_id; one-to-many)\n");
    }

    void anAmbiguousLineStaysBare() {
        const std::string tables = "erDiagram\n city { int id PK }\n trip { int from_city_id FK int to_city_id FK }\n";
        const std::string line = "city ||--o{ trip : has\n";
        QVERIFY(pasted(tables + line).tables[1].foreignKeys.at(0).columns.empty());
        VERIFY_CONTAINS(outlineOf(pasted(tables + line + line)),
                        "> city(from_city_id; one-to-many) > city(to_city_id;");
    }

    void plantUml() {
        const Schema schema = sample("library.puml").schema;
        COMPARE_OUTLINE(schema, "readers: *id bigint, email text(80)?, standing text\n"
                                "books: *isbn text(13), *copy integer, title text?\n"
                                "loans: *number integer, lent_to bigint, isbn text(13)?, copy integer? > "
                                "readers(lent_to; one-to-many) > books(isbn, copy; one-to-many)\n");
        QVERIFY(schema.tables[0].columns[0].generated);
        QCOMPARE(schema.tables[0].columns[2].type.labels.size(), 2U);
        QCOMPARE(skippedLines(schema), (std::vector{2, 36}));
    }

    void plantUmlInOtherStyles() {
        COMPARE_OUTLINE(pasted("@startuml\nclass a {\n int id\n String name\n}\na <|-- b\n@enduml"),
                        "a: id integer?, name text?\nb: > a(; one-to-one)\n");
        COMPARE_OUTLINE(pasted("@startchen\nentity A {\n No : INTEGER <<key>>\n}\nentity B {\n}\nrelationship R "
                               "{\n}\nR -1- A\nR =N= B\n@endchen"),
                        "A: *No integer\nB: > A(; one-to-many)\n");
        COMPARE_OUTLINE(pasted("@startuml\nentity a {\n pk : int\n unique : boolean\n unique_code : text\n}\n@enduml"),
                        "a: pk integer?, unique boolean?, unique_code text?\n");
    }

    void pgModelerMakesWhatRelationshipsImply() {
        const Imported imported = sample("library.dbm");
        COMPARE_OUTLINE(imported.schema,
                        "Readers: *id bigint, seen timestamp?\n"
                        "cards: state text?, *reader bigint > Readers(reader; one-to-one)\n"
                        "fines: sum decimal(6,2)?, cards_reader bigint? > cards(cards_reader; one-to-many)\n"
                        "old_fines: sum decimal(6,2)?, cards_reader bigint?\n"
                        "friends: *id bigint, *id1 bigint > Readers(id; one-to-many) > Readers(id1; one-to-many)\n");
        QVERIFY(imported.schema.tables[0].columns[1].type.zoned);
        QVERIFY(!imported.schema.tables[1].columns[1].generated);
        QVERIFY((imported.positions.at("cards") == Position{400, 60}));
    }

    void workbench() {
        const std::string bytes = zipped("document.mwb.xml", readFileBytes(pathOf("library.mwb.xml")));
        const Imported imported = readWorkbench(bytes, "m");
        COMPARE_OUTLINE(imported.schema,
                        "loans: reader_id integer?, fee decimal(6,2)? > readers(reader_id; one-to-many)\n"
                        "readers: *id integer, email text(80)\n");
        QVERIFY(!imported.schema.tables[0].foreignKeys[0].enforced);
        QCOMPARE(imported.schema.tables[1].columns[1].collation.name, "utf8mb4_bin");
        QVERIFY((imported.positions.at("readers") == Position{110, 205}));
        VERIFY_CONTAINS(refusalOf([&] { readWorkbench(bytes.substr(0, 200), "m"); }), "damaged or cut short");
        VERIFY_CONTAINS(refusalOf([] { readWorkbench(zipped("other", "x"), "m"); }), "not a MySQL Workbench model");
    }

    void drawIo() {
        const Imported imported = sample("library.drawio");
        COMPARE_OUTLINE(imported.schema, "readers: *id bigint, Joining Date date\n"
                                         "loans: *number integer, lent_to bigint, isbn text(13)? > readers(lent_to; "
                                         "one-to-many) > books(isbn; one-to-many)\n"
                                         "books: *isbn text(13), title text?\n");
        QVERIFY((imported.positions.at("readers") == Position{120, 130}));
    }

    void drawIoCompressed() {
        const QByteArray zlib =
            qCompress(QByteArray::fromStdString(readFileBytes(pathOf("library.drawio"))).toPercentEncoding());
        const std::string page = zlib.sliced(6).chopped(4).toBase64().toStdString();
        const auto file = [](const std::string& text) { return "<mxfile><diagram>" + text + "</diagram></mxfile>"; };
        QVERIFY(pasted(file(page)) == sample("library.drawio").schema);
        VERIFY_CONTAINS(refusalOf([&] { pasted(file(page.substr(0, 100))); }),
                        "page 1: its compressed data is damaged");
    }

    void drawIoInChenNotation() {
        COMPARE_OUTLINE(sample("chen.drawio").schema,
                        "Reader: *Reader Number text, Street Name text?\n"
                        "Book: > Shelf(; one-to-many)\n"
                        "Shelf:\n"
                        "borrows: Due Date text? > Reader(; one-to-many) > Book(; one-to-many)\n");
    }

    void pastedAndResavedTextReadsTheSame() {
        const QTemporaryDir folder;
        const std::string file = folder.filePath("diagram.txt").toStdString();
        for (const char* name : textSamples) {
            const Schema expected = sample(name).schema;
            const std::string text = readFileBytes(pathOf(name));
            QVERIFY2(pasted(text) == expected, name);
            const QString windows = QChar(QChar::ByteOrderMark) + QString::fromStdString(text).replace("\n", "\r\n");
            std::ofstream(file).write(reinterpret_cast<const char*>(windows.utf16()), 2 * windows.size());
            QVERIFY2(readDiagramFile(file).value().schema == expected, name);
        }
    }

    void noBreakSpacesAreSpaces() {
        for (const char* name : {"library.md", "library.puml"}) {
            const QString text = QString::fromStdString(readFileBytes(pathOf(name))).replace(' ', QChar::Nbsp);
            QVERIFY2(pasted(text.toStdString()) == sample(name).schema, name);
        }
    }

    void leavesSqlAlone() {
        QVERIFY(!readDiagramText("CREATE\nTABLE t\n(a json DEFAULT '{}');", "text"));
        QVERIFY(!readDiagramText("/*\nerDiagram\n*/\nCREATE TABLE t (a int);", "text"));
    }

    void refusesInputBeyondTheLimits() {
        const auto refusal = [](const std::string& text) { return refusalOf([&] { pasted(text); }); };
        VERIFY_CONTAINS(refusal("<!DOCTYPE mxfile [<!ENTITY a 'b'>]><mxfile>&a;</mxfile>"), "declares XML entities");
        VERIFY_CONTAINS(refusal("<dbmodel>" + QString("<a>").repeated(300).toStdString()), "nested more than 200");
        VERIFY_CONTAINS(refusal("<dbmodel>\n<table></dbmodel>"), "text, line 2: this is not valid XML");
        VERIFY_CONTAINS(refusal("Table t {\n" + std::string(500, '(')), "line 2: brackets are nested more than 100");
        std::string doubling = "@startuml\n!define M0 " + std::string(3000, 'x') + "\n";
        for (int i = 1; i < 30; ++i)
            doubling += fmt::format("!define M{0} M{1} M{1}\n", i, i - 1);
        VERIFY_CONTAINS(refusal(doubling + "M29"), "macros expand to more than");
    }

    void damagedTextGivesASoundSchemaOrAMessage() {
        std::mt19937 random(1);
        for (const char* name : textSamples) {
            const std::string whole = readFileBytes(pathOf(name));
            for (int round = 0; round < 100; ++round) {
                std::string text = whole;
                text.replace(random() % text.size(), random() % 20,
                             whole.substr(random() % whole.size(), random() % 20));
                QString outline;
                const QString refusal =
                    refusalOf([&] { outline = outlineOf(readDiagramText(text, "text").value_or(Imported()).schema); });
                QVERIFY2(refusal.startsWith("text, line") || refusal.startsWith("(nothing"), qPrintable(refusal));
            }
        }
    }
};

QTEST_GUILESS_MAIN(DiagramImportTest)
#include "diagram_import_test.moc"
