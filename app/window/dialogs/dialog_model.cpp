#include "app/window/dialogs/dialog_model.h"

#include "app/window/dialogs/pages.h"
#include "app/window/session/qt_text.h"

namespace rowsmith::ui {

DialogModel::DialogModel(QObject* parent) : ViewModel(parent) {
    connect(&form_, &Form::submitted, this, [this] { setError({}); });
    connect(&form_, &Form::refused, this, &DialogModel::setError);
    connect(&job_, &Worker::failed, this, &DialogModel::setError);
}

void DialogModel::start(const QString& kind) {
    page_ = pageNamed(kind)(*session(), *this);
    connect(&document(), &Document::refused, this, &DialogModel::setError);
    connect(&document(), &Document::replaced, this, [this] {
        job_.abandon();
        page_.reset();
        form_.show({});
        act_ = {};
        toggle_ = {};
        emit finished();
    });
    redraw();
}

void DialogModel::setError(const QString& error) {
    error_ = error;
    redraw();
}

void DialogModel::redraw() {
    if (!page_)
        return;
    DialogView view;
    page_->describe(view);
    view_ = {{"title", view.title},          {"subtitle", view.subtitle}, {"width", view.size.width()},
             {"height", view.size.height()}, {"action", view.action},     {"chosen", page_->chosen}};
    view_.insert({{"picture", view.picture}, {"page", view.page}, {"aside", view.aside}});
    if (view.code)
        view_["code"] = *view.code;
    act_ = std::move(view.act);
    toggle_ = std::move(view.toggle);
    items_.assign(view.items);
    form_.show(std::move(view.form));
    entries_.assign(view.entries);
    emit changed();
}

void DialogModel::choose(int item) {
    if (!page_ || item < 0 || item >= items_.count())
        return;
    page_->chosen = item;
    setError({});
}

void DialogModel::toggle(int entry) {
    if (toggle_)
        toggle_(entry);
    redraw();
}

void DialogModel::act() {
    error_.clear();
    try {
        // A copy, as what it does may describe the page afresh.
        if (const auto action = act_)
            action();
    } catch (const InputError& error) {
        error_ = qt(error.what());
    }
    redraw();
}

} // namespace rowsmith::ui
