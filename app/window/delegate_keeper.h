#pragma once

#include <QList>
#include <QObject>
#include <QPointer>

class QQuickWindow;

namespace rowsmith::ui {

/// Puts off the deletion of removed delegates until the window has been laid out again. In Qt 6.4 a layout points to
/// them until then, and reads freed memory if it is resized first.
class DelegateKeeper : public QObject {
public:
    explicit DelegateKeeper(QQuickWindow& window);
    ~DelegateKeeper() override;

protected:
    bool eventFilter(QObject* receiver, QEvent* event) override;

private:
    void deleteKept();

    QQuickWindow& window_;
    QList<QPointer<QObject>> kept_;
};

} // namespace rowsmith::ui
