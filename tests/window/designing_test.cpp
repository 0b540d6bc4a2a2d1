#include "model/file/files.h"
#include "model/file/project_file.h"
#include "tests/window/driver.h"
#include "tests/window/suites.h"

#include <QMimeData>
#include <QTest>

using namespace rowsmith;
using namespace rowsmith::ui;

namespace {

const HTableLayout& htableNamed(Driver& ui, const std::string& name) {
    const auto& htables = ui.document().layout().htables;
    const auto found = std::ranges::find(htables, name, &HTableLayout::name);
    if (found == htables.end())
        throw std::runtime_error("The design has no " + name);
    return *found;
}

QStringList keyOf(Driver& ui, const std::string& name) {
    const HTableLayout& htable = htableNamed(ui, name);
    QStringList parts;
    for (const KeyField& field : htable.nodes[0].key.fields)
        parts << QString::fromStdString(fieldName(ui.document().layout(), htable, 0, field)) +
                     (field.codec.descending ? " desc" : "");
    return parts;
}

QStringList membersOf(Driver& ui, const std::string& name) {
    QStringList members;
    for (const Node& node : htableNamed(ui, name).nodes)
        members << QString::fromStdString(node.alias + " " + std::string(nameOf(node.kind)));
    return members;
}

bool finds(Driver& ui, std::string_view rule) {
    return std::ranges::count(ui.document().assessment()->findings.all, rule, &Finding::rule) > 0;
}

double workloadMs(Driver& ui) {
    return ui.document().assessment()->analysis.workloadMs;
}

constexpr const char* clinic = R"(
    CREATE TABLE visits (id int PRIMARY KEY, patient int NOT NULL);
    CREATE TABLE doses (id int PRIMARY KEY, visit int NOT NULL REFERENCES visits, drug text NOT NULL);
    INSERT INTO visits VALUES (1, 5), (2, 7), (3, 9), (4, 7), (5, 1), (6, 2), (7, 3), (8, 4);
    INSERT INTO doses VALUES (1, 4, 'zinc'), (2, 2, 'iodine'), (3, 1, 'iron'), (4, 2, 'aspirin'), (5, 3, 'zinc');)";

QVariantMap report(Driver& ui) {
    return ui.model("runner").property("report").toMap();
}

QVariantList shownRows(Driver& ui) {
    QVariantList rows;
    for (const QVariant& row : report(ui)["table"].toMap()["rows"].toList())
        rows.append(row.toStringList());
    return rows;
}

/// Those that read HBase.
QStringList shownSteps(Driver& ui) {
    QStringList kinds;
    for (const QVariant& step : report(ui)["steps"].toList())
        kinds << step.toMap()["kind"].toString();
    kinds.removeAll("finish");
    return kinds;
}

} // namespace

class DesigningTest : public QObject {
    Q_OBJECT

private slots:
    void aJoinBecomesOneRangeScan() {
        Bookshop ui;
        const Project mirror = ui.document().project();
        const double before = workloadMs(ui);
        QCOMPARE(ui.document().assessment()->analysis.plans[0].read.accesses[0].kind, AccessKind::FullScan);

        ui.drop(ui.table("order_lines"), "orders", "d");
        QCOMPARE(membersOf(ui, "orders"), (QStringList{"orders root", "order_lines nested"}));
        ui.drop(ui.table("orders", "customer_id"), "orders", "key");
        QCOMPARE(keyOf(ui, "orders"), (QStringList{"customer_id", "id"}));
        const std::vector<Access> accesses = ui.document().assessment()->analysis.plans[0].read.accesses;
        QCOMPARE(accesses.size(), 1U);
        QCOMPARE(accesses[0].kind, AccessKind::RangeScan);
        QVERIFY(workloadMs(ui) < before / 100);
        QVERIFY(ui.document().project().positions == mirror.positions);

        const Project designed = ui.document().project();
        ui.press(Qt::Key_Z, Qt::ControlModifier);
        ui.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(ui.document().project() == mirror);
        ui.press(Qt::Key_Y, Qt::ControlModifier);
        ui.press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(ui.document().project() == designed);
    }

    void fromAScriptToAnExport() {
        Bookshop ui;
        writeFile(ui.path("clinic.sql").toStdString(), clinic);
        ui.press(Qt::Key_O, Qt::ControlModifier);
        ui.type(ui.path("clinic.sql"));
        ui.press(Qt::Key_Return);
        ui.click("QueriesTab");
        ui.click("writeQuery");
        ui.press(Qt::Key_A, Qt::ControlModifier);
        ui.type("SELECT v.id, d.drug FROM visits v JOIN doses d ON d.visit = v.id WHERE v.patient = 7 ORDER BY 1, 2;");
        ui.press(Qt::Key_F5);
        const QVariantList answer{QStringList{"2", "aspirin"}, QStringList{"2", "iodine"}, QStringList{"4", "zinc"}};
        QCOMPARE(shownRows(ui), answer);
        QVERIFY(shownSteps(ui).contains("full scan"));
        const double before = workloadMs(ui);

        ui.drop(ui.table("doses"), "visits", "d");
        ui.drop(ui.table("visits", "patient"), "visits", "key");
        QCOMPARE(shownRows(ui), answer);
        QCOMPARE(shownSteps(ui), QStringList{"range scan"});
        QVERIFY(workloadMs(ui) < before);

        ui.press(Qt::Key_E, Qt::ControlModifier);
        ui.click("JSON description");
        ui.fill("File field", ui.path("clinic.json"));
        ui.click("mainAction");
        QVERIFY(loadProject(ui.path("clinic.json").toStdString()).design() == ui.document().design());
    }

    void aHoveringColumnShowsWhatItWouldChange() {
        Bookshop ui;
        const Project before = ui.document().project();
        ui.carry(ui.table("orders", "customer_id"), "orders", "key");
        QVERIFY(ui.shows("Put customer_id first in the row key of orders"));
        QVERIFY(ui.shows("Workload (estimated): "));
        QVERIFY(ui.shows("Clears: "));
        ui.press(Qt::Key_Escape);
        ui.release();
        QVERIFY(!ui.find("dropPreview"));
        QVERIFY(ui.document().project() == before);
    }

    void aRefusalSaysWhyAndChangesNothing() {
        Bookshop ui;
        const Project before = ui.document().project();
        ui.carry(ui.table("orders", "total"), "customers", "key");
        QVERIFY(ui.shows("has no single orders.total"));
        ui.release();
        QVERIFY(ui.document().project() == before);
    }

    void spaceTriesTheNextWay() {
        Bookshop ui;
        ui.carry(ui.table("orders"), "customers", "new family");
        ui.press(Qt::Key_Space);
        ui.release();
        QCOMPARE(membersOf(ui, "customers"), (QStringList{"customers root", "orders rows"}));
        QCOMPARE(htableNamed(ui, "customers").families.size(), 2U);
    }

    void rulesComeAndGo() {
        Bookshop ui;
        QVERIFY(!finds(ui, "family-count"));
        for (const char* column : {"name", "email", "city"})
            ui.drop(ui.table("customers", column), "customers", "new family");
        ui.drop(ui.table("orders"), "customers", "new family");
        QVERIFY(finds(ui, "family-count"));
        for (int step = 0; step < 4; ++step)
            ui.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!finds(ui, "family-count"));
    }

    void anEmptyDesignFillsByDrops() {
        Bookshop ui;
        ui.click("newDesign");
        ui.click("An empty design");
        QVERIFY(ui.shows("This design has no HTables yet"));
        QVERIFY(finds(ui, "unmapped"));
        ui.drag(ui.table("books"), ui.centreOf("designCanvas"));
        ui.drop(ui.table("authors"), "books", "d");
        QCOMPARE(membersOf(ui, "books").first(2), (QStringList{"books root", "authors copy"}));
        // Authors with no book are held nowhere else.
        QVERIFY(ui.document().layout().htables[0].nodes.back().isHome);
        ui.drag(ui.table("books", "title"), ui.centreOf("designCanvas") + QPoint(0, 150));
        QCOMPARE(keyOf(ui, "books_by_title"), (QStringList{"title", "id"}));
        QCOMPARE(ui.document().project().designs[0]->htables.size(), 6U);
    }

    void anHTableMergesIntoAnother() {
        Bookshop ui;
        ui.drop(ui.htable("order_lines"), "orders", "d");
        QCOMPARE(membersOf(ui, "orders"), (QStringList{"orders root", "order_lines nested"}));
        QCOMPARE(ui.document().design().htables.size(), 5U);
        QCOMPARE(ui.document().assessment()->findings.errors, 0);
    }

    void tablesMoveTogetherAsOneStep() {
        Bookshop ui;
        const Positions before = *ui.document().project().positions;
        ui.click(ui.table("books"));
        ui.click(ui.table("authors"), Qt::ShiftModifier);
        ui.drag(ui.table("books"), ui.table("books") + QPoint(-10, 40));
        const Positions after = *ui.document().project().positions;
        QVERIFY(after.at("books").y > before.at("books").y + 30);
        QCOMPARE(after.at("authors").y - before.at("authors").y, after.at("books").y - before.at("books").y);
        QVERIFY(after.at("orders") == before.at("orders"));
        QCOMPARE(ui.document().undoText(), "move 2 tables");
        ui.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(*ui.document().project().positions == before);
    }

    void aBandSelectsAndTheBackgroundPans() {
        Bookshop ui;
        const QRect canvas = ui.source().mapRectToScene(ui.source().boundingRect()).toRect().adjusted(4, 4, -8, -8);
        ui.drag(canvas.topLeft(), canvas.bottomRight(), Qt::ShiftModifier);
        QCOMPARE(ui.session().selection()->tables().size(), 6U);
        const QPoint before = ui.table("books");
        ui.drag(canvas.topLeft(), canvas.topLeft() + QPoint(30, 24));
        QCOMPARE(ui.table("books"), before + QPoint(30, 24));
        QVERIFY(ui.document().undoText().isEmpty());
    }

    void theKeyboardDoesWhatDragsDo() {
        Bookshop ui;
        ui.press(Qt::Key_F, Qt::ControlModifier);
        ui.type("orders.cust");
        ui.press(Qt::Key_Return);
        ui.press(Qt::Key_M, Qt::ControlModifier);
        ui.type("orders");
        QVERIFY(ui.shows("Workload (estimated): "));
        ui.press(Qt::Key_Return);
        QCOMPARE(keyOf(ui, "orders"), (QStringList{"customer_id", "id"}));
    }

    void theContextMenuAndDeleteRemove() {
        Bookshop ui;
        ui.click(ui.htable("reviews"), {}, Qt::RightButton);
        ui.click("Duplicate");
        QCOMPARE(ui.document().design().htables.size(), 7U);
        ui.click(ui.htable("reviews"));
        ui.press(Qt::Key_Delete);
        QCOMPARE(ui.document().design().htables.back().name, "reviews_2");
        QCOMPARE(ui.document().design().htables.size(), 6U);
    }

    void theKeyEditorReordersAndTurns() {
        Bookshop ui;
        ui.click(ui.htable("order_lines"));
        QVERIFY(ui.shows("Sample keys, as HBase sorts them"));
        ui.drag(ui.centreOf("keyPart0") - QPoint(60, 0), ui.centreOf("keyPart1") - QPoint(60, 0));
        QCOMPARE(keyOf(ui, "order_lines"), (QStringList{"line", "order_id"}));
        ui.click("turnPart1");
        QCOMPARE(keyOf(ui, "order_lines"), (QStringList{"line", "order_id desc"}));
        ui.click("See a row as HBase stores it…");
        QVERIFY(ui.shows("d:quantity"));
        QVERIFY(ui.shows("of overhead"));
    }

    void aFixClearsItsFinding() {
        Bookshop ui;
        const std::string id = ui.document().assessment()->findings.all.at(0).id;
        QVERIFY(ui.shows("Storage (estimated): "));
        ui.click("applyFix0");
        const Finding* left = ui.document().assessment()->findings.find(id);
        QVERIFY(!left || left->severity == Severity::Note);
        QVERIFY(ui.document().undoText().startsWith("the fix"));
    }

    void aWarningIsAcceptedWithAReason() {
        Bookshop ui;
        const int warnings = ui.document().assessment()->findings.warnings;
        ui.click("acceptFinding");
        ui.type("<b>rare</b>");
        ui.press(Qt::Key_Return);
        QCOMPARE(ui.document().design().accepted.at(0).reason, "<b>rare</b>");
        QCOMPARE(ui.document().assessment()->findings.warnings, warnings - 1);
    }

    void aSelectionLightsItsCounterparts() {
        Bookshop ui;
        ui.drop(ui.table("authors"), "books", "d");
        const Selection& selection = *ui.session().selection();
        QCOMPARE(selection.relatedTables(), (std::set{1, 2}));
        ui.click(ui.table("authors"));
        QCOMPARE(selection.relatedHTables(), (std::set{1, 2}));
        QVERIFY(selection.touchesStatement(1));
        QVERIFY(!selection.touchesStatement(0));
        ui.press(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(ui.source().shownTables(), (QList{1, 2}));
        QVERIFY(ui.design().rectOf("orders").isEmpty());
    }

    void unsavedWorkIsAskedAbout() {
        Bookshop ui;
        ui.drag(ui.table("books"), ui.table("books") + QPoint(20, 20));
        ui.window().close();
        ui.settle();
        QVERIFY(ui.window().isVisible());
        ui.click("cancel");
        QVERIFY(ui.document().isOpen());
        ui.press(Qt::Key_W, Qt::ControlModifier);
        ui.click("discard");
        QVERIFY(!ui.document().isOpen());

        ui.click("paste");
        ui.type("no schema");
        ui.click("import");
        QVERIFY(ui.shows("Could not import pasted text"));
        ui.click("Close");
        ui.click("pastedText");
        ui.press(Qt::Key_A, Qt::ControlModifier);
        ui.type("CREATE TABLE t (id int PRIMARY KEY);");
        ui.click("import");
        QCOMPARE(ui.document().schema().tables.size(), 1U);
        QVERIFY(!ui.find("pastedText"));
    }

    void savingAsksBeforeItReplacesAFile() {
        Bookshop ui;
        const std::string file = ui.path("shop.rowsmith").toStdString();
        writeFile(file, "precious");
        ui.drag(ui.table("books"), ui.table("books") + QPoint(20, 20));
        const Project edited = ui.document().project();
        ui.press(Qt::Key_W, Qt::ControlModifier);
        ui.click("save");
        ui.type(ui.path("shop"));
        ui.press(Qt::Key_Return);
        QCOMPARE(std::filesystem::file_size(file), 8U);
        ui.click("Replace it");
        QVERIFY(!ui.document().isOpen());
        ui.click("shop.rowsmith");
        QVERIFY(ui.document().project() == edited);
    }

    void thePreviewHidesNoTarget() {
        Bookshop ui;
        const auto inWindow = [&](const char* name) {
            return ui.item(name).mapRectToScene(ui.item(name).boundingRect());
        };
        ui.hold(ui.table("books"), ui.centreOf("designCanvas"));
        for (const int above : {0, 25, 40, 60, 200}) {
            ui.moveTo(ui.centreOf("canvasStrip") - QPoint(40, above));
            QVERIFY(!inWindow("dropPreview").intersects(inWindow("designCanvas")));
            QVERIFY(!inWindow("carried").intersects(inWindow("canvasStrip")));
        }
    }

    void theHintKeepsOffItsCard() {
        Driver ui;
        ui.openExample("bookshop");
        SourceCanvas& canvas = ui.source();
        const QRectF card = canvas.diagram().rects().at(ui.document().schema().findTable("books").value());
        canvas.centreOn(card.center() + QPointF(0, 60 - canvas.height() / 2) / canvas.zoom());
        // The first move only enters the canvas.
        ui.moveTo(ui.table("books") + QPoint(1, 0));
        ui.moveTo(ui.table("books"));
        QVERIFY(ui.item("canvasHint").y() + ui.item("canvasHint").height() < canvas.rectOf("books").top());
    }

    void theViewComesBackFromNeighbours() {
        Bookshop ui;
        ui.source().zoomBy(0.8);
        ui.click(ui.table("books"));
        const QRectF before = ui.source().rectOf("books");
        ui.press(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(ui.source().rectOf("books") != before);
        ui.press(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(ui.source().rectOf("books"), before);
    }

    void aColumnTouchesOnlyTheStatementsThatUseIt() {
        Bookshop ui;
        const Selection& selection = *ui.session().selection();
        ui.click(ui.table("authors", "name"));
        QVERIFY(selection.touchesStatement(1));
        ui.click(ui.table("authors", "country"));
        QVERIFY(!selection.touchesStatement(1));
        ui.click(ui.htable("authors", "d"));
        QVERIFY(selection.relatedColumns() == (std::set<TableColumn>{{1, 1}, {1, 2}}));
    }

    void aForeignKeyIsChangedInTheInspector() {
        Bookshop ui;
        const int books = ui.document().schema().findTable("books").value();
        const auto key = [&] { return ui.document().schema().tables[books].foreignKeys.at(0); };
        const ForeignKey before = key();
        ui.session().selection()->selectRelationship(books, 0);
        ui.settle();
        ui.click("On delete");
        ui.click("Cascade");
        QCOMPARE(key().onDelete, ReferentialAction::Cascade);
        ui.click("Parent's column");
        ui.click("country");
        QVERIFY(ui.shows("is not a key"));
        ui.click("Parent table");
        ui.click("customers");
        QCOMPARE(key().table, ui.document().schema().findTable("customers"));
        ui.document().undo();
        ui.document().undo();
        QVERIFY(key() == before);
    }

    void aDroppedFileIsImported() {
        Bookshop ui;
        writeFile(ui.path("clinic #1.sql").toStdString(), clinic);
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(ui.path("clinic #1.sql"))});
        const QPoint place = ui.centreOf("sourceCanvas");
        QT_WARNING_PUSH
        QT_WARNING_DISABLE_DEPRECATED // Qt 6.4 has only the constructors that 6.12 deprecates.
            QDragEnterEvent enter(place, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&ui.window(), &enter);
        QDragMoveEvent move(place, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, Qt::ShiftModifier);
        QT_WARNING_POP
        QCoreApplication::sendEvent(&ui.window(), &move);
        QCOMPARE(move.dropAction(), Qt::CopyAction);
        QVERIFY(ui.shows("Drop to open or import"));
        QDropEvent drop(place, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, Qt::ShiftModifier);
        drop.setDropAction(Qt::MoveAction);
        QCoreApplication::sendEvent(&ui.window(), &drop);
        ui.settle();
        QCOMPARE(ui.session().files()->name(), "clinic #1");
        // A file manager would delete a file that it had moved.
        QCOMPARE(drop.dropAction(), Qt::CopyAction);
        QVERIFY(!ui.shows("Drop to open or import"));
    }
};

int main(int argc, char** argv) {
    const QGuiApplication application(argc, argv);
    const QByteArray name = qgetenv("ROWSMITH_SUITE");
    if (name == "second window")
        return editAndWait(QCoreApplication::arguments().last());
    const QMap<QByteArray, std::unique_ptr<QObject> (*)()> suites{{"costs", costsSuite},
                                                                  {"dialogs", dialogsSuite},
                                                                  {"outside", outsideSuite},
                                                                  {"robustness", robustnessSuite},
                                                                  {"screens", screensSuite}};
    const auto suite = suites.contains(name) ? suites[name]() : std::make_unique<DesigningTest>();
    return QTest::qExec(suite.get(), argc, argv);
}

#include "designing_test.moc"
