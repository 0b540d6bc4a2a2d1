#pragma once

#include "app/window/dialogs/dialog_page.h"
#include "app/window/session/view_model.h"

namespace rowsmith::ui {

/// Shows a DialogPage in FormDialog.qml.
class DialogModel : public rowsmith::ui::ViewModel, private DialogFrame {
    Q_OBJECT
    QML_ELEMENT
    /// The plain fields of the DialogView, and which item is "chosen".
    Q_PROPERTY(QVariantMap view MEMBER view_ NOTIFY changed)
    Q_PROPERTY(QString error MEMBER error_ NOTIFY changed)
    Q_PROPERTY(rowsmith::ui::RowList* items READ items CONSTANT)
    Q_PROPERTY(rowsmith::ui::Form* form READ form CONSTANT)
    Q_PROPERTY(rowsmith::ui::RowList* entries READ entries CONSTANT)
    Q_PROPERTY(rowsmith::ui::Worker* job READ job CONSTANT)

public:
    explicit DialogModel(QObject* parent = nullptr);

    RowList* items() { return &items_; }
    Form* form() { return &form_; }
    RowList* entries() { return &entries_; }
    Worker* job() { return &job_; }

    /// Once only.
    Q_INVOKABLE void start(const QString& kind);
    Q_INVOKABLE void choose(int item);
    Q_INVOKABLE void toggle(int entry);
    Q_INVOKABLE void act();

signals:
    void changed();
    void finished();

private:
    void refresh() override { redraw(); }
    void redraw() override;
    void finish() override { emit finished(); }
    Worker& worker() override { return job_; }
    void setError(const QString& error);

    std::unique_ptr<DialogPage> page_;
    QVariantMap view_;
    QString error_;
    RowList items_;
    Form form_;
    RowList entries_;
    std::function<void()> act_;
    std::function<void(int)> toggle_;
    Worker job_;
};

} // namespace rowsmith::ui
