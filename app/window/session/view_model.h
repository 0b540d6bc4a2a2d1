#pragma once

#include "app/window/session/session.h"

#include <QObject>
#include <QQmlEngine>

namespace rowsmith::ui {

/// The base of each panel's model. QML makes one with `session: Session`, and a test calls setSession.
/// Derive from it by its full name, rowsmith::ui::ViewModel, or qmllint cannot find the base.
class ViewModel : public QObject {
    Q_OBJECT
    QML_ANONYMOUS
    Q_PROPERTY(rowsmith::ui::Session* session READ session WRITE setSession NOTIFY sessionChanged REQUIRED)

public:
    using QObject::QObject;

    Session* session() const { return session_; }
    /// Once only.
    void setSession(Session* session);

signals:
    void sessionChanged();

protected:
    Document& document() const { return *session_->document(); }
    Selection& selection() const { return *session_->selection(); }

    /// Called once the session is set, after each change of the project, and when its assessment arrives.
    /// The document may be closed.
    virtual void refresh() = 0;
    /// Also called just before refresh() when the project changes.
    virtual void followSelection() {}

private:
    Session* session_ = nullptr;
};

} // namespace rowsmith::ui
