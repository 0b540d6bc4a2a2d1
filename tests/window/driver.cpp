#include "tests/window/driver.h"

#include <QAccessible>
#include <QSettings>
#include <QTest>

#include <stdexcept>

namespace rowsmith::ui {
namespace {

/// Later siblings first, as they lie on top.
QQuickItem* findVisible(QQuickItem* item, const std::function<bool(QQuickItem&)>& matches) {
    if (!item->isVisible())
        return nullptr;
    if (matches(*item))
        return item;
    QList<QQuickItem*> children = item->childItems();
    std::ranges::stable_sort(children, {}, &QQuickItem::z);
    std::ranges::reverse(children);
    for (QQuickItem* child : children) {
        if (QQuickItem* found = findVisible(child, matches))
            return found;
    }
    return nullptr;
}

QPoint reachable(const QQuickItem& canvas, const QRectF& rect, QPointF point, const QString& name) {
    if (rect.isEmpty() || !canvas.contains(point))
        throw std::runtime_error(name.toStdString() + " is not in view");
    return canvas.mapToScene(point).toPoint();
}

int homes = 0;
QtMessageHandler nextHandler = nullptr;

/// QTest::failOnWarning would miss errors, and whatever comes after the test function that asked for it.
void failOnWarning(QtMsgType type, const QMessageLogContext& context, const QString& message) {
    // The offscreen platform remarks on what it cannot do.
    const bool harmless = type == QtDebugMsg || type == QtInfoMsg || message.startsWith("This plugin does not support");
    if (!harmless && QTest::currentTestFunction())
        QTest::qVerify(false, "no warning", qPrintable(message), __FILE__, __LINE__);
    else
        nextHandler(type, context, message);
}

bool takesInput(const QQuickItem& item) {
    const auto isHandler = [](const QObject* child) {
        return child->inherits("QQuickTapHandler") || child->inherits("QQuickDragHandler");
    };
    const auto isA = [&](const char* type) { return item.inherits(type); };
    return item.activeFocusOnTab() || std::ranges::any_of(item.children(), isHandler) ||
           std::ranges::any_of(std::array{"QQuickAbstractButton", "QQuickComboBox", "QQuickMouseArea",
                                          "QQuickScrollBar", "QQuickSlider", "QQuickTextEdit", "QQuickTextInput"},
                               isA);
}

} // namespace

PrivateHome::~PrivateHome() {
    if (--homes == 0)
        qInstallMessageHandler(nextHandler);
}

PrivateHome::PrivateHome() {
    if (homes++ == 0)
        nextHandler = qInstallMessageHandler(failOnWarning);
    QCoreApplication::setOrganizationName("rowsmith");
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, path("settings"));
    qputenv("XDG_DATA_HOME", path("data").toUtf8());
    qputenv("XDG_CACHE_HOME", path("cache").toUtf8());
}

void waitUntil(const std::function<bool()>& holds, const QString& what) {
    if (!QTest::qWaitFor(holds, 240'000))
        throw std::runtime_error("Waited in vain for " + what.toStdString());
}

void settle() {
    do {
        waitUntil(Worker::allIdle, "the background work");
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    } while (!Worker::allIdle());
}

Driver::Driver(QSize size) {
    main_ = std::make_unique<MainWindow>();
    window().resize(size);
    window().requestActivate();
    waitUntil([this] { return window().isActive(); }, "the window");
    settle();
}

Driver::~Driver() = default;

Theme& Driver::theme() {
    return *main_->engine().singletonInstance<Theme*>(qmlTypeId("Rowsmith", 1, 0, "Theme"));
}

void Driver::settle() {
    ui::settle();
    window().grabWindow();
    ui::settle();
}

QQuickItem* Driver::find(const QString& name) {
    QQuickItem* named =
        findVisible(window().contentItem(), [&](QQuickItem& item) { return item.objectName() == name; });
    return named ? named
                 : findVisible(window().contentItem(), [&](QQuickItem& item) { return item.property("text") == name; });
}

QQuickItem& Driver::item(const QString& name) {
    if (QQuickItem* found = find(name))
        return *found;
    throw std::runtime_error("The window shows no " + name.toStdString());
}

QObject& Driver::model(const QString& name) {
    const auto ownedBy = [&](QQuickItem& item) { return item.findChild<QObject*>(name, Qt::FindDirectChildrenOnly); };
    if (QQuickItem* owner = findVisible(window().contentItem(), ownedBy))
        return *ownedBy(*owner);
    throw std::runtime_error("The window has no " + name.toStdString());
}

bool Driver::shows(const QString& words) {
    return findVisible(window().contentItem(),
                       [&](QQuickItem& item) { return item.property("text").toString().contains(words); });
}

QStringList Driver::unnamedControls() {
    QStringList unnamed;
    findVisible(window().contentItem(), [&](QQuickItem& item) {
        if (!takesInput(item))
            return false;
        const QAccessibleInterface* spoken = QAccessible::queryAccessibleInterface(&item);
        if (!spoken || spoken->text(QAccessible::Name).trimmed().isEmpty()) {
            QStringList path;
            for (const QQuickItem* step = &item; step && path.size() < 6; step = step->parentItem())
                path << QString(step->metaObject()->className()).section('_', 0, 0) + ' ' + step->objectName();
            unnamed << path.join(" in ").simplified();
        }
        return false;
    });
    return unnamed;
}

QPoint Driver::centreOf(const QString& name) {
    const QQuickItem& found = item(name);
    return found.mapToScene(found.boundingRect().center()).toPoint();
}

QPoint Driver::table(const QString& name, const QString& column) {
    const QRectF rect = source().rectOf(name, column);
    return reachable(source(), rect, rect.center(), name);
}

QPoint Driver::htable(const QString& name, const QString& part) {
    DesignCanvas& canvas = design();
    const double y = canvas.rectOf(name, part).center().y();
    if (y < DesignCanvas::stripHeight || y > canvas.height() - DesignCanvas::stripHeight)
        canvas.scrollTo(canvas.scrollPosition() + (y / canvas.height() - 0.5) * canvas.scrollSize());
    // What is held at the top edge scrolls the canvas, by more the longer its preview takes.
    if (const double top = canvas.rectOf(name, part).top(); top + 12 < DesignCanvas::stripHeight / 2.0)
        canvas.scrollTo(canvas.scrollPosition() +
                        (top - DesignCanvas::stripHeight) / canvas.height() * canvas.scrollSize());
    const QRectF rect = canvas.rectOf(name, part);
    // A family's middle is a member, so its title stands for it.
    const QPointF point(part == "key" ? rect.left() + 12 : rect.center().x(), rect.top() + 12);
    return reachable(canvas, rect, point, name);
}

void Driver::click(const QString& name) {
    QQuickItem& found = item(name);
    for (QQuickItem* parent = found.parentItem(); parent; parent = parent->parentItem()) {
        const QRectF rect = found.mapRectToItem(parent, found.boundingRect());
        if (parent->inherits("QQuickFlickable") && (rect.center().y() < 0 || rect.center().y() > parent->height()))
            parent->setProperty("contentY", parent->property("contentY").toDouble() + rect.bottom() - parent->height());
    }
    click(centreOf(name));
}

void Driver::click(QPoint point, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
    moveTo(point);
    QTest::mouseClick(&window(), button, modifiers, point);
    settle();
}

void Driver::hold(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers) {
    moveTo(from);
    modifiers_ = modifiers;
    QTest::mousePress(&window(), Qt::LeftButton, modifiers, from);
    constexpr int steps = 6;
    for (int step = 1; step < steps; ++step)
        QTest::mouseEvent(QTest::MouseMove, &window(), Qt::NoButton, modifiers, from + (to - from) * step / steps);
    moveTo(to);
}

void Driver::moveTo(QPoint point) {
    pointer_ = point;
    QTest::mouseEvent(QTest::MouseMove, &window(), Qt::NoButton, modifiers_, point);
    settle();
}

void Driver::release() {
    QTest::mouseRelease(&window(), Qt::LeftButton, std::exchange(modifiers_, {}), pointer_);
    settle();
}

void Driver::drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers) {
    hold(from, to, modifiers);
    release();
}

void Driver::carry(QPoint from, const QString& name, const QString& part) {
    hold(from, centreOf("designCanvas"));
    moveTo(htable(name, part));
}

void Driver::drop(QPoint from, const QString& name, const QString& part) {
    carry(from, name, part);
    release();
}

void Driver::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    QTest::keyClick(&window(), key, modifiers);
    settle();
}

void Driver::fill(const QString& name, const QString& text) {
    click(name);
    QTest::keyClick(&window(), Qt::Key_A, Qt::ControlModifier);
    type(text);
    press(Qt::Key_Return);
}

void Driver::type(const QString& text) {
    for (const QChar letter : text)
        QTest::keyClick(&window(), letter.toLatin1());
    settle();
}

} // namespace rowsmith::ui
