#include "app/window/session/view_model.h"

namespace rowsmith::ui {

void ViewModel::setSession(Session* session) {
    Q_ASSERT(!session_);
    session_ = session;
    connect(session, &Session::outsideWantedChanged, this, &ViewModel::followSelection);
    connect(&document(), &Document::changed, this, &ViewModel::refresh);
    connect(&document(), &Document::assessed, this, &ViewModel::refresh);
    connect(&selection(), &Selection::changed, this, &ViewModel::followSelection);
    refresh();
    followSelection();
    emit sessionChanged();
}

} // namespace rowsmith::ui
