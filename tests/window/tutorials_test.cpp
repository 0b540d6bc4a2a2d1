#include "app/window/session/qt_text.h"
#include "app/window/tutorials/tutor.h"
#include "app/window/tutorials/tutorial_list.h"
#include "model/file/files.h"
#include "tests/window/driver.h"

#include <QTest>

using namespace rowsmith;
using namespace rowsmith::ui;
using tutorials::Move;

namespace {

void require(bool holds, const QString& what) {
    if (!holds)
        throw std::runtime_error(what.toStdString());
}

/// Takes a tutorial as a user does: it goes only by where the rings are, and by what the card says to type.
class Pupil {
public:
    explicit Pupil(QSize size = {1280, 720})
        : ui(size), tutor(*qmlEngine(&ui.window())->singletonInstance<Tutor*>(qmlTypeId("Rowsmith", 1, 0, "Tutor"))) {
        tutor.setPace(1);
    }

    QVariant card(const char* field) {
        tutor.look();
        ui::settle();
        return tutor.card().value(field);
    }
    bool done() { return card("done").toBool(); }
    int step() { return card("step").toInt(); }
    QString notice() { return card("notice").toString(); }
    QString where() { return card("title").toString() + ": "; }

    void start(const QString& name) {
        ui.click("tutorial " + name);
        require(tutor.running(), name + " did not start");
    }

    void doByHand() {
        for (int tries = 0; !done(); ++tries) {
            require(tries < 12 && tutor.aim().move >= 0, where() + "the moves do not finish it. " + notice());
            makeMove(tutor.script()->step(step()).moves[tutor.aim().move]);
        }
    }

    void doByButton() {
        if (done())
            return;
        ui.click("tutorialDo");
        waitUntil([&] { return !tutor.card()["helping"].toBool(); }, "the step " + tutor.card()["title"].toString());
        require(done(), where() + "the button does not finish it. " + notice());
    }

    /// The result is all there, and fits its figures.
    void goOn() {
        ui.settle();
        const QString words = card("text").toString() + card("result").toString();
        require(!words.contains("<var>…") && !words.contains("(unknown)"), where() + words);
        require(notice().isEmpty(), where() + notice() + card("result").toString());
        shoot("done");
        const int last = step();
        ui.click("tutorialNext");
        require(!tutor.running() || step() == last + 1, where() + "Next does not lead on");
    }

    void goTo(int wanted) {
        while (step() < wanted) {
            doByButton();
            goOn();
        }
    }

    Driver ui;
    Tutor& tutor;

private:
    /// With ROWSMITH_PICTURES naming a folder, each step is saved there to be looked at.
    void shoot(const QString& moment) {
        if (const QString folder = qEnvironmentVariable("ROWSMITH_PICTURES"); !folder.isEmpty())
            ui.window().grabWindow().save(
                QString("%1/%2-%3-%4.png").arg(folder, qt(tutor.script()->tutorial().id)).arg(step() + 1).arg(moment));
    }

    QRectF ringed(QRectF (Tutor::*ring)() const) {
        tutor.look();
        const QRectF rect = (tutor.*ring)();
        const QQuickItem& own = ui.item("tutorialCard");
        require(!rect.isEmpty() && QRectF({}, ui.window().size()).contains(rect), where() + "nothing is pointed at");
        // A list that has been opened may lie over the card.
        const Move& move = tutor.script()->step(step()).moves[tutor.aim().move];
        const bool inList = move.kind == Move::Kind::Click && tutor.aim().spot != move.spots[0];
        require(inList || !rect.intersects(own.mapRectToScene(own.boundingRect())), where() + "the card is in the way");
        return rect;
    }

    void makeMove(const Move& move) {
        const int index = tutor.aim().move;
        const bool blocked = tutor.aim().blocked;
        ui.settle();
        const QPoint spot = ringed(&Tutor::spot).center().toPoint();
        shoot("ask");
        if (move.kind == Move::Kind::Drag && !blocked) {
            ui.hold(spot, ui.centreOf("designCanvas"));
            const QRectF target = ringed(&Tutor::target);
            const bool first = move.spots[1].part == "key";
            ui.moveTo(QPointF(first ? target.left() + 12 : target.center().x(), target.top() + 12).toPoint());
            for (int way = 1; way < move.way; ++way)
                ui.press(Qt::Key_Space);
            shoot("drag");
            ui.release();
            return;
        }
        const QString typed = card("moves").toList().at(index).toMap()["types"].toString();
        ui.click(spot);
        if (!typed.isEmpty() && !blocked) {
            ui.press(Qt::Key_A, Qt::ControlModifier);
            ui.type(typed);
            ui.press(Qt::Key_Return);
        }
    }
};

} // namespace

class TutorialsTest : public QObject {
    Q_OBJECT

private slots:
    void byHand_data() {
        QTest::addColumn<QString>("name");
        for (const tutorials::Tutorial& tutorial : tutorials::builtInTutorials())
            QTest::newRow(tutorial.id.c_str()) << qt(tutorial.id);
    }

    void byHand() {
        QFETCH(QString, name);
        Pupil pupil(qEnvironmentVariableIsSet("ROWSMITH_LARGE") ? QSize(1920, 1080) : QSize(1280, 720));
        pupil.ui.theme().setDark(qEnvironmentVariableIsSet("ROWSMITH_DARK"));
        pupil.start(name);
        while (pupil.tutor.running()) {
            const int step = pupil.step();
            if (!pupil.tutor.script()->step(step).moves.empty()) {
                QVERIFY2(!pupil.done(), qPrintable(pupil.where() + "it waits for nothing"));
                pupil.tutor.next();
                QCOMPARE(pupil.step(), step);
            }
            pupil.doByHand();
            pupil.goOn();
        }
        const QList<QVariantMap>& rows = pupil.tutor.tutorials()->rows();
        QCOMPARE(std::ranges::count_if(rows, [](const QVariantMap& row) { return row["finished"].toBool(); }), 1);
        QCOMPARE(pupil.ui.session().sampleOptions(), SampleOptions());
        QCOMPARE(pupil.ui.document().modified(), name == "your-database");
    }

    void byButtonAfterDetoursAndUndo_data() { byHand_data(); }

    void byButtonAfterDetoursAndUndo() {
        QFETCH(QString, name);
        Pupil pupil;
        Driver& ui = pupil.ui;
        pupil.start(name);
        while (pupil.tutor.running()) {
            const int step = pupil.step();
            const tutorials::Step now = pupil.tutor.script()->step(step);
            if (ui.document().isOpen() && !now.moves.empty() && !ui.find("closeDialog")) {
                if (step % 3 == 0)
                    ui.session().openDialog("HelpDialog");
                else if (step % 3 == 1)
                    ui.press(Qt::Key_J, Qt::ControlModifier);
                else
                    ui.press(Qt::Key_I, Qt::ControlModifier);
                ui.session().selection()->clear();
                ui.settle();
            }
            pupil.doByButton();
            if (now.change && !now.change->imports) {
                ui.document().undo();
                QVERIFY(!pupil.done());
                ui.document().redo();
                QVERIFY(pupil.done());
            }
            pupil.goOn();
        }
    }

    void undoLeadsBackAndRedoLeadsOn() {
        Pupil pupil;
        pupil.start("htables");
        pupil.goTo(7);
        pupil.ui.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(pupil.step(), 5);
        pupil.ui.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(pupil.step(), 3);
        QVERIFY(pupil.notice().contains("redo"));
        pupil.ui.press(Qt::Key_Y, Qt::ControlModifier);
        QVERIFY(pupil.done());
        pupil.ui.press(Qt::Key_Y, Qt::ControlModifier);
        QCOMPARE(pupil.step(), 7);

        pupil.ui.press(Qt::Key_Left, Qt::AltModifier);
        QCOMPARE(pupil.step(), 6);
        QVERIFY(pupil.card("result").toString().contains("every copy") && pupil.tutor.spot().isEmpty());
        pupil.ui.press(Qt::Key_Right, Qt::AltModifier);
        QVERIFY(pupil.step() == 7 && !pupil.done());

        pupil.doByButton();
        pupil.ui.settle();
        pupil.ui.click("tutorialFollowing");
        QVERIFY(pupil.card("tutorial") == "One-to-one" && tutorialRows().at(0)["finished"].toBool());
        QVERIFY(!pupil.ui.find("closeDialog"));
    }

    void aWrongEditIsExplainedAndAHarmlessOneIsKept() {
        Pupil pupil;
        Driver& ui = pupil.ui;
        pupil.start("htables");
        pupil.goTo(5);
        ui.hold(ui.table("city"), ui.centreOf("designCanvas"));
        ui.moveTo(ui.htable("doctor", "new family"));
        ui.release();
        QVERIFY(!pupil.done() && pupil.notice().contains("first family"));
        ui.press(Qt::Key_F2);
        QVERIFY(ui.find("tutorialHintText"));
        ui.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(pupil.notice().isEmpty());

        ui.document().editDesign("note", [](Design& design, const Layout&) { design.htables[1].note = "mine"; });
        pupil.doByHand();
        QVERIFY(ui.document().design().htables[1].note == "mine" && ui.document().modified());
        pupil.goOn();

        ui.click(ui.htable("doctor"));
        ui.press(Qt::Key_Delete);
        QVERIFY(pupil.notice().contains("there is an HTable"));
        QVERIFY(pupil.card("astray").toBool() && !pupil.card("mayGoOn").toBool());
        ui.click("tutorialRestore");
        pupil.doByHand();
        pupil.goOn();
    }

    void progressOutlivesTheWindow() {
        Pupil pupil;
        pupil.start("store");
        pupil.goTo(5);
        pupil.ui.press(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(!pupil.tutor.running() && pupil.ui.shows("Go on at step 6 of"));
        QCOMPARE(tutorialRows().at(5)["step"].toInt(), 5);

        // The Bloom filter has a second file to rule out only if the earlier puts and the flush are made again.
        pupil.start("store");
        QCOMPARE(pupil.step(), 5);
        pupil.ui.settle();
        pupil.doByHand();
        pupil.goOn();
        pupil.ui.click("tutorialRestart");
        QCOMPARE(pupil.step(), 0);
    }

    void ownFilesWillDoAndClosingThemLeadsBack() {
        Pupil pupil;
        Driver& ui = pupil.ui;
        pupil.start("your-database");
        pupil.goTo(2);
        ui.press(Qt::Key_W, Qt::ControlModifier);
        ui.click("discard");
        QVERIFY(pupil.step() == 0 && !pupil.done());
        ui.session().files()->importText("CREATE TABLE mine (id int PRIMARY KEY);");
        ui.settle();
        QVERIFY(pupil.done());
        QVERIFY(pupil.card("result").toString().replace(QChar::Nbsp, ' ').contains(">1 table<"));
    }

    void resumingKeepsOnesOwnProject() {
        Pupil pupil;
        Driver& ui = pupil.ui;
        pupil.start("your-database");
        ui.session().files()->importText("CREATE TABLE mine (id int PRIMARY KEY);");
        ui.settle();
        QVERIFY(pupil.done());
        pupil.tutor.next();
        pupil.tutor.leave();
        ui.settle();
        const Project mine = ui.document().project();
        pupil.tutor.start("your-database");
        ui.settle();
        QVERIFY(pupil.tutor.running() && ui.document().project() == mine && ui.document().modified());
        QCOMPARE(pupil.step(), 1);
    }

    void unsavedWorkIsAskedAboutFirst() {
        Pupil pupil;
        Driver& ui = pupil.ui;
        ui.click("project one-to-many");
        QVERIFY(!pupil.tutor.running() && ui.document().project().designs.size() == 3 && !ui.document().modified());
        ui.document().editDesign("empty", [](Design& design, const Layout&) { design.htables.clear(); });
        for (const char* answer : {"cancel", "discard"}) {
            QVERIFY(!pupil.tutor.running());
            for (const char* entry : {"&Help", "Tutorials", "2. One-to-one", answer})
                ui.click(entry);
        }
        QVERIFY(pupil.tutor.running());
    }

    void aFileOfOnesOwnRunsOrSaysWhatIsWrong() {
        Pupil pupil;
        Driver& ui = pupil.ui;
        writeFile(ui.path("schema.sql").toStdString(), "CREATE TABLE t (id int PRIMARY KEY);");
        const auto open = [&](const std::string& step) {
            writeFile(ui.path("mine.json").toStdString(), R"({"title": "T", "summary": "S", "steps": [)" + step + "]}");
            pupil.tutor.startFile(QUrl::fromLocalFile(ui.path("mine.json")));
            ui.settle();
        };
        open(R"({"title": "One", "text": "{rows u}"})");
        QVERIFY(!pupil.tutor.running() && ui.shows("mine.json, at steps[0]"));
        ui.press(Qt::Key_Escape);

        open(
            R"({"title": "One", "text": "<img src='x'>", "do": {"click": "No such button"}, "hint": "h", "result": "r"})");
        QVERIFY(pupil.card("text").toString().startsWith("&lt;img"));
        ui.click("tutorialDo");
        waitUntil([&] { return ui.find("Skip") != nullptr; }, "the Skip button");
        ui.click("tutorialNext");
        QVERIFY(!pupil.tutor.running());
    }
};

QTEST_MAIN(TutorialsTest)
#include "tutorials_test.moc"
