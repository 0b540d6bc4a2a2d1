#pragma once

#include "app/window/session/row_list.h"

#include <QStringList>

#include <functional>
#include <vector>

namespace rowsmith::ui {

/// Lines of a form, as a view-model describes them. Each that can be changed or pressed has its handler beside it.
class FormLines {
public:
    using Handler = std::function<void(const QVariant&)>;

    void heading(const QString& text);
    /// `tone` is one of Theme::tones.
    void note(const QString& text, const QString& tone = "muted");
    void fact(const QString& label, const QString& value);
    void text(const QString& label, const std::string& value, const std::function<void(const std::string&)>& set);
    /// Input that is no whole number within the bounds is refused.
    void number(const QString& label, int value, int lowest, int highest, const std::function<void(int)>& set);
    void choice(const QString& label, const QStringList& choices, int value, const std::function<void(int)>& set);
    void toggle(const QString& label, bool value, const std::function<void(bool)>& set);
    /// A line to click. `icon` is one of resources/icons.
    void link(const QString& icon, const QString& label, const QString& detail, const std::function<void()>& press);
    void button(const QString& icon, const QString& label, const std::function<void()>& press);
    /// A heading that opens and closes. The lines beneath it are left out by the caller while it is closed.
    void fold(const QString& label, bool open, const std::function<void()>& toggle);
    /// A line that is drawn by the QML file of this name, a FormLine.
    void custom(const QString& file, const QString& label, const QVariant& value, Handler handler = {});

    /// Sets a further field of the last line, such as "hint" (a tooltip), "placeholder" or "tone".
    void with(const QString& field, const QVariant& value) { rows_.last()[field] = value; }

private:
    friend class Form;

    QList<QVariantMap> rows_;
    std::vector<Handler> handlers_;
};

/// What FormView.qml shows.
class Form : public rowsmith::ui::RowList {
    Q_OBJECT
    QML_NAMED_ELEMENT(Form)
    QML_UNCREATABLE("View-models own their forms")

public:
    using RowList::RowList;

    void show(FormLines lines);
    /// Passes the user's input to the line's handler. An InputError from it comes out as refused().
    Q_INVOKABLE void submit(int line, const QVariant& value);
    /// The first line with this label, or -1.
    int find(const QString& label) const;

signals:
    void submitted();
    void refused(const QString& reason);

private:
    std::vector<FormLines::Handler> handlers_;
};

} // namespace rowsmith::ui
