#pragma once

#include "app/window/session/row_list.h"
#include "app/window/session/view_model.h"

#include <QTimer>

#include <optional>

namespace rowsmith::ui {

/// The workload as a list, and the statement that is being edited.
class WorkloadModel : public rowsmith::ui::ViewModel {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(rowsmith::ui::RowList* lines READ lines CONSTANT)
    /// -1 while there is no statement.
    Q_PROPERTY(int current MEMBER current_ NOTIFY changed)
    Q_PROPERTY(QString name MEMBER name_ NOTIFY changed)
    Q_PROPERTY(QString rate MEMBER rate_ NOTIFY changed)
    Q_PROPERTY(QString sql MEMBER sql_ NOTIFY changed)

public:
    explicit WorkloadModel(QObject* parent = nullptr);

    RowList* lines() { return &lines_; }

    Q_INVOKABLE void choose(int statement);
    /// Starts with a lookup in the selected table, so that there is something to run and to change.
    Q_INVOKABLE void add();
    Q_INVOKABLE void duplicate();
    Q_INVOKABLE void remove();
    Q_INVOKABLE void rename(const QString& name);
    Q_INVOKABLE void setRate(const QString& text);
    /// The text reaches the project once the typing pauses, or at commit().
    Q_INVOKABLE void type(const QString& sql);
    Q_INVOKABLE void commit();

signals:
    void changed();

private:
    void refresh() override;
    void followSelection() override;
    const std::vector<Statement>& statements() const { return document().project().workload->statements; }
    void list();
    void append(Statement statement);
    void change(const QString& label, const std::function<void(Statement&)>& edit,
                Document::Step step = Document::Step::Own);

    RowList lines_;
    int current_ = -1;
    QString name_;
    QString rate_;
    QString sql_;
    QTimer pause_; ///< It runs while sql_ is ahead of the project.
};

} // namespace rowsmith::ui
