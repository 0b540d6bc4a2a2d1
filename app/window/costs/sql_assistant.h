#pragma once

#include "app/window/look/theme.h"
#include "app/window/session/view_model.h"

#include <QPointer>
#include <QQuickTextDocument>

namespace rowsmith::ui {

/// Colours an editor's SQL, marks its mistake, and completes its words. Positions are those of the editor.
class SqlAssistant : public rowsmith::ui::ViewModel {
    Q_OBJECT
    QML_ELEMENT
    /// Empty if the text was sound at the last check(), or has changed since.
    Q_PROPERTY(QString error MEMBER error_ NOTIFY checked)
    Q_PROPERTY(int errorPosition MEMBER errorStart_ NOTIFY checked)

public:
    using ViewModel::ViewModel;

    Q_INVOKABLE void attach(QQuickTextDocument* editor, rowsmith::ui::Theme* theme);
    Q_INVOKABLE void setText(const QString& text);
    Q_INVOKABLE void check();
    /// Each has a "text", a "detail", an "icon" and the "start" of what it replaces. Unless `asked`, there are none
    /// before a word is begun, or once it is whole.
    Q_INVOKABLE QVariantList completions(int cursor, bool asked) const;

signals:
    void checked();

private:
    class Highlighter;

    void refresh() override;
    void recolour();

    QPointer<QObject> highlighter_;
    const Theme* theme_ = nullptr;
    Shared<Schema> schema_;
    QString text_;
    QString error_;
    int errorStart_ = -1;
};

} // namespace rowsmith::ui
