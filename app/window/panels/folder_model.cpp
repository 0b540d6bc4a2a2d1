#include "app/window/panels/folder_model.h"

#include "app/window/session/qt_text.h"
#include "model/wording.h"

namespace rowsmith::ui {

void FolderModel::setFilter(const QString& filter) {
    filter_ = filter;
    list();
}

void FolderModel::startAt(const QUrl& folder) {
    folder_.setPath(folder.toLocalFile());
    list();
}

void FolderModel::list() {
    const QStringList patterns = filter_.section('(', -1).remove(')').split(' ', Qt::SkipEmptyParts);
    const QDir::Filters kinds = QDir::AllDirs | QDir::NoDotAndDotDot | (folders_ ? QDir::Dirs : QDir::Files);
    QList<QVariantMap> rows;
    // Nothing is read before the dialog has said where to start.
    for (const QFileInfo& entry : folder_.isAbsolute()
                                      ? folder_.entryInfoList(patterns, kinds, QDir::DirsFirst | QDir::IgnoreCase)
                                      : QFileInfoList())
        rows.append({{"name", entry.fileName()},
                     {"folder", entry.isDir()},
                     {"size", entry.isDir() ? QString() : qt(bytesText(entry.size()))}});
    entries_.assign(rows);
    problem_.clear();
    emit changed();
}

void FolderModel::enter(const QString& name) {
    const bool atHome = name == "~" || name.startsWith("~/");
    QFileInfo file(QDir::cleanPath(atHome ? QDir::homePath() + name.mid(1) : folder_.absoluteFilePath(name)));
    if (file.isDir()) {
        if (!file.isReadable()) {
            refuse("You may not read " + file.filePath() + ".");
            return;
        }
        folder_.setPath(file.filePath());
        list();
        emit entered();
        return;
    }
    if (saving_ && !suffix_.isEmpty() && file.suffix().isEmpty())
        file.setFile(file.filePath() + '.' + suffix_);
    if (!file.dir().exists() || (folders_ && !saving_))
        refuse("There is no folder " + (folders_ ? file.filePath() : file.path()) + ".");
    else if (!saving_ && !file.exists())
        refuse("There is no file " + file.filePath() + ".");
    else
        emit chosen(QUrl::fromLocalFile(file.filePath()), saving_ && file.exists());
}

void FolderModel::chooseFolder() {
    emit chosen(QUrl::fromLocalFile(folder_.path()), false);
}

void FolderModel::refuse(const QString& problem) {
    problem_ = problem;
    emit changed();
}

} // namespace rowsmith::ui
