#include "app/window/delegate_keeper.h"

#include <QCoreApplication>
#include <QQuickItem>
#include <QQuickWindow>

#include <utility>

namespace rowsmith::ui {

DelegateKeeper::DelegateKeeper(QQuickWindow& window) : window_(window) {
    QCoreApplication::instance()->installEventFilter(this);
    // It comes on this thread, right after the layouts' turn.
    connect(&window, &QQuickWindow::afterAnimating, this, &DelegateKeeper::deleteKept);
}

DelegateKeeper::~DelegateKeeper() {
    deleteKept();
}

bool DelegateKeeper::eventFilter(QObject* receiver, QEvent* event) {
    const auto* item = event->type() == QEvent::DeferredDelete ? qobject_cast<QQuickItem*>(receiver) : nullptr;
    if (!item || item->parentItem())
        return false;
    kept_ << receiver;
    window_.update();
    return true;
}

void DelegateKeeper::deleteKept() {
    for (const QPointer<QObject>& item : std::exchange(kept_, {}))
        delete item.data();
}

} // namespace rowsmith::ui
