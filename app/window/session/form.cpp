#include "app/window/session/form.h"

#include "app/window/session/qt_text.h"
#include "model/error.h"

#include <fmt/core.h>

namespace rowsmith::ui {

void FormLines::heading(const QString& text) {
    custom("HeadingLine", text, {});
}

void FormLines::note(const QString& text, const QString& tone) {
    custom("NoteLine", text, tone);
}

void FormLines::fact(const QString& label, const QString& value) {
    custom("FactLine", label, value);
}

void FormLines::text(const QString& label, const std::string& value,
                     const std::function<void(const std::string&)>& set) {
    custom("TextLine", label, qt(value), [set](const QVariant& input) { set(input.toString().toStdString()); });
}

void FormLines::number(const QString& label, int value, int lowest, int highest, const std::function<void(int)>& set) {
    custom("TextLine", label, QString::number(value), [=](const QVariant& input) {
        bool whole = false;
        const int number = input.toString().toInt(&whole);
        if (!whole || number < lowest || number > highest)
            throw InputError(label.toStdString(), fmt::format("give a whole number from {} to {}.", lowest, highest));
        set(number);
    });
}

void FormLines::choice(const QString& label, const QStringList& choices, int value,
                       const std::function<void(int)>& set) {
    custom("ChoiceLine", label, value, [set, count = choices.size()](const QVariant& input) {
        if (input.toInt() >= 0 && input.toInt() < count)
            set(input.toInt());
    });
    with("choices", choices);
}

void FormLines::toggle(const QString& label, bool value, const std::function<void(bool)>& set) {
    custom("ToggleLine", label, value, [set](const QVariant& input) { set(input.toBool()); });
}

void FormLines::link(const QString& icon, const QString& label, const QString& detail,
                     const std::function<void()>& press) {
    custom("LinkLine", label, detail, [press](const QVariant&) { press(); });
    with("icon", icon);
}

void FormLines::button(const QString& icon, const QString& label, const std::function<void()>& press) {
    custom("ButtonLine", label, icon, [press](const QVariant&) { press(); });
}

void FormLines::fold(const QString& label, bool open, const std::function<void()>& toggle) {
    custom("FoldLine", label, open, [toggle](const QVariant&) { toggle(); });
}

void FormLines::custom(const QString& file, const QString& label, const QVariant& value, Handler handler) {
    rows_.append(QVariantMap{{"file", file}, {"label", label}, {"value", value}});
    handlers_.push_back(std::move(handler));
}

void Form::show(FormLines lines) {
    handlers_ = std::move(lines.handlers_);
    assign(lines.rows_);
}

void Form::submit(int line, const QVariant& value) {
    if (line < 0 || line >= std::ssize(handlers_) || !handlers_[line])
        return;
    try {
        // A copy, as the edit that it makes rebuilds the form.
        FormLines::Handler{handlers_[line]}(value);
        emit submitted();
    } catch (const InputError& error) {
        emit refused(qt(error.what()));
    }
}

int Form::find(const QString& label) const {
    for (int line = 0; line < count(); ++line) {
        if (rows()[line]["label"] == label)
            return line;
    }
    return -1;
}

} // namespace rowsmith::ui
