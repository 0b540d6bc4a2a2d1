#pragma once

#include "app/window/session/row_list.h"

#include <QDir>
#include <QObject>
#include <QQmlEngine>
#include <QUrl>

namespace rowsmith::ui {

/// The folder that the file dialog shows, and what a typed or clicked name means there.
class FolderModel : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(bool saving MEMBER saving_ NOTIFY changed)
    /// A folder is wanted, and not a file.
    Q_PROPERTY(bool folders MEMBER folders_ NOTIFY changed)
    /// Added to a name without one, when saving.
    Q_PROPERTY(QString suffix MEMBER suffix_ NOTIFY changed)
    /// Such as "Projects (*.rowsmith)".
    Q_PROPERTY(QString filter MEMBER filter_ WRITE setFilter NOTIFY changed)
    Q_PROPERTY(QString path READ path NOTIFY changed)
    Q_PROPERTY(QString problem MEMBER problem_ NOTIFY changed)
    Q_PROPERTY(rowsmith::ui::RowList* entries READ entries CONSTANT)

public:
    using QObject::QObject;

    QString path() const { return folder_.path(); }
    RowList* entries() { return &entries_; }
    void setFilter(const QString& filter);

    Q_INVOKABLE void startAt(const QUrl& folder);
    /// Takes a name in this folder, a path, or one that starts with ~. A folder is entered and a file chosen.
    Q_INVOKABLE void enter(const QString& name);
    Q_INVOKABLE void chooseFolder();

signals:
    void changed();
    void entered();
    /// `replaces` is set if saving there would replace a file.
    void chosen(const QUrl& file, bool replaces);

private:
    void list();
    void refuse(const QString& problem);

    bool saving_ = false;
    bool folders_ = false;
    QString suffix_;
    QString filter_;
    QString problem_;
    QDir folder_;
    RowList entries_;
};

} // namespace rowsmith::ui
