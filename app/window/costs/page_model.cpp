#include "app/window/costs/page_model.h"

namespace rowsmith::ui {

PageModel::PageModel(QObject* parent) : ViewModel(parent) {
    connect(this, &PageModel::wanted, this, &PageModel::refresh);
    connect(&job_, &Worker::failed, this, &PageModel::setError);
    connect(this, &ViewModel::sessionChanged, this,
            [this] { connect(session(), &Session::sampleOptionsChanged, this, &PageModel::refresh); });
}

void PageModel::setError(const QString& error) {
    error_ = error;
    emit changed();
}

void PageModel::refresh() {
    if (const auto assessment = showing_ && session() ? document().assessment() : nullptr)
        update(assessment);
}

} // namespace rowsmith::ui
