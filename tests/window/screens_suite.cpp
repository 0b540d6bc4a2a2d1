// Visits every screen. With ROWSMITH_PICTURES set to a folder, it leaves a picture of each there.

#include "app/window/dialogs/pages.h"
#include "tests/window/driver.h"
#include "tests/window/suites.h"

#include <QQmlComponent>
#include <QTest>

using namespace rowsmith;
using namespace rowsmith::ui;

namespace {

class Tour {
public:
    Tour(QSize size, bool dark) : ui_(size) { ui_.theme().setDark(dark); }

    const QStringList& faults() const { return faults_; }

    void startPage() {
        look("start");
        for (const char* dialog : {"PasteDialog", "HelpDialog"})
            lookAtDialog(dialog);
        ui_.press(Qt::Key_O, Qt::ControlModifier);
        lookAndClose("FileSheet");
        lookAtDialog("ErrorDialog", {{"title", "Could not import shop.sql"}, {"message", "line 3: a ) is missing."}});
        ui_.openExample("bookshop");
        look("workspace");
    }

    void menus() {
        for (const QString title : {"File", "Edit", "Source", "Design", "View", "Help"}) {
            ui_.click('&' + title);
            lookAndClose("menu-" + title);
        }
        ui_.click("newDesign");
        lookAndClose("menu-new-design");
        ui_.click(ui_.htable("customers"), {}, Qt::RightButton);
        lookAndClose("menu-context");
    }

    void inspector() {
        ui_.carry(ui_.table("order_lines"), "orders", "d");
        look("carry");
        ui_.release();
        ui_.carry(ui_.table("orders", "total"), "customers", "key");
        look("carry-refused");
        ui_.press(Qt::Key_Escape);
        ui_.release();
        const std::vector<std::pair<QString, Subject>> subjects{{"table", {.table = 3}},
                                                                {"column", {.table = 3, .column = 1}},
                                                                {"statement", {.statement = 0}},
                                                                {"family", {.htable = 3, .family = 0}},
                                                                {"member", {.htable = 3, .family = 0, .node = 1}},
                                                                {"htable", {.htable = 3}}};
        for (const auto& [name, subject] : subjects) {
            ui_.session().selection()->select(subject);
            ui_.session().selection()->reveal();
            look("inspect-" + name);
        }
        ui_.click("Key encodings");
        ui_.click("Advanced");
        look("inspect-advanced");
        ui_.session().selection()->selectRelationship(3, 0);
        look("inspect-relationship");
    }

    void dialogs() {
        ui_.session().setSampleOptions({.rows = 500});
        for (const QString& kind : pageNames())
            lookAtDialog("FormDialog", {{"kind", kind}});
        ui_.session().openForm("export");
        ui_.settle();
        ui_.click("Design review");
        lookAndClose("export-review");
        ui_.session().selection()->select({.table = 4});
        ui_.press(Qt::Key_M, Qt::ControlModifier);
        lookAndClose("places");
        ui_.session().selection()->select({.htable = 3});
        for (const char* dialog : {"RowDialog", "PlaceDialog", "FindDialog", "RenameDesignDialog", "SkippedDialog",
                                   "UnsavedDialog", "ChangedFileDialog"})
            lookAtDialog(dialog);
    }

    void outside() {
        ui_.click("showOutside");
        ui_.carry(ui_.table("books", "title"), "search index");
        look("outside-empty");
        ui_.release();
        look("outside-search");
        ui_.drop(ui_.table("authors"), "stays in SQL");
        look("outside-sql");
    }

    void panels() {
        for (const QString page : {"Queries", "Compare", "Store", "Findings"}) {
            ui_.click(page + "Tab");
            look("panel-" + page);
        }
        ui_.click("newDesign");
        ui_.click("An empty design");
        ui_.click("showOutside");
        look("empty-design");
    }

    void tutorial() {
        ui_.press(Qt::Key_W, Qt::ControlModifier);
        ui_.click("discard");
        ui_.click("tutorial htables");
        look("tutorial");
        ui_.click("tutorialNext");
        look("tutorial-step");
    }

private:
    void look(const QString& name) {
        ui_.settle();
        for (const QString& control : ui_.unnamedControls())
            faults_ << name + ": " + control;
        if (const QString folder = qEnvironmentVariable("ROWSMITH_PICTURES"); !folder.isEmpty())
            ui_.window().grabWindow().save(QString("%1/%2-%3.png").arg(folder, QTest::currentDataTag(), name));
    }

    void lookAndClose(const QString& name) {
        look(name);
        ui_.press(Qt::Key_Escape);
    }

    void lookAtDialog(const QString& name, const QVariantMap& properties = {}) {
        ui_.session().openDialog(name, properties);
        lookAndClose(properties.value("kind", name).toString());
    }

    Driver ui_;
    QStringList faults_;
};

} // namespace

class ScreensSuite : public QObject {
    Q_OBJECT

private slots:
    void everyControlHasAName_data() {
        QTest::addColumn<QSize>("size");
        QTest::addColumn<bool>("dark");
        QTest::newRow("small-light") << QSize(1280, 720) << false;
        QTest::newRow("large-dark") << QSize(1920, 1080) << true;
        if (qEnvironmentVariableIsSet("ROWSMITH_PICTURES")) {
            QTest::newRow("small-dark") << QSize(1280, 720) << true;
            QTest::newRow("large-light") << QSize(1920, 1080) << false;
        }
    }

    void everyControlHasAName() {
        QFETCH(QSize, size);
        QFETCH(bool, dark);
        Tour tour(size, dark);
        tour.startPage();
        tour.menus();
        tour.inspector();
        tour.dialogs();
        tour.outside();
        tour.panels();
        tour.tutorial();
        for (const QString& fault : tour.faults())
            qInfo().noquote() << fault;
        QCOMPARE(tour.faults().size(), 0);
    }

    void aControlWithNoNameIsFound() {
        Driver ui;
        ui.item("paste").setProperty("text", "");
        QCOMPARE(ui.unnamedControls().size(), 1);
    }

    void aRemovedDelegateLivesUntilItsLayoutHasForgottenIt() {
        Driver ui;
        QQmlComponent component(qmlEngine(&ui.window()));
        component.setData("import QtQuick; import QtQuick.Layouts\n"
                          "ColumnLayout { id: top; property int rows: 3\n"
                          "  Repeater { model: top.rows; Item { implicitHeight: 10 } } }",
                          {});
        const std::unique_ptr<QQuickItem> layout(qobject_cast<QQuickItem*>(component.create()));
        layout->setParentItem(ui.window().contentItem());
        ui.settle();
        const QPointer<QQuickItem> delegate = layout->childItems().at(1);
        layout->setProperty("rows", 0);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QVERIFY(delegate && !delegate->parentItem());
        layout->setWidth(200);
        waitUntil([&] { return delegate.isNull(); }, "the delegate's deletion");
    }

    void aWarningFromQmlFailsTheTest() {
        Driver ui;
        QQmlComponent component(qmlEngine(&ui.window()));
        component.setData("import QtQml; QtObject { objectName: missing }", {});
        QEXPECT_FAIL("", "The warning is meant.", Continue);
        const std::unique_ptr<QObject> made(component.create());
        QVERIFY(made);
    }
};

std::unique_ptr<QObject> rowsmith::ui::screensSuite() {
    return std::make_unique<ScreensSuite>();
}

#include "screens_suite.moc"
