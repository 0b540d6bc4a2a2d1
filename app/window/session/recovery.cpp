#include "app/window/session/recovery.h"

#include "app/window/session/qt_text.h"
#include "model/error.h"
#include "model/file/files.h"
#include "model/file/project_file.h"

#include <QDir>
#include <QSettings>
#include <QStandardPaths>

#include <algorithm>

namespace rowsmith::ui {
namespace {

QString scratchRoot() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved";
}

QString projectIn(const QString& folder) {
    return folder + "/project.rowsmith";
}

QString aboutIn(const QString& folder) {
    return folder + "/about.ini";
}

std::unique_ptr<QLockFile> lockIn(const QString& folder) {
    auto lock = std::make_unique<QLockFile>(folder + "/lock");
    // However old it is, a lock holds while its process lives.
    lock->setStaleLockTime(0);
    return lock;
}

} // namespace

QString ScratchFolder::path() {
    if (!folder_) {
        QDir().mkpath(scratchRoot());
        auto folder = std::make_unique<QTemporaryDir>(scratchRoot() + "/XXXXXX");
        if (!folder->isValid())
            throw InputError(scratchRoot().toStdString(), folder->errorString().toStdString());
        folder_ = std::move(folder);
        lock_ = lockIn(folder_->path());
        lock_->tryLock();
    }
    return folder_->path();
}

std::filesystem::path ScratchFolder::newRowFile() {
    return (path() + QString("/rows-%1.sqlite").arg(++rowFiles_)).toStdString();
}

void ScratchFolder::keepOnlyRows(const std::filesystem::path& rowFile) {
    if (!folder_)
        return;
    for (const QFileInfo& file : QDir(folder_->path()).entryInfoList({"rows-*"}, QDir::Files)) {
        if (file.filePath() != qt(rowFile.native()))
            QFile::remove(file.filePath());
    }
}

void writeAutosave(const Autosave& autosave, const Project& project) {
    {
        QSettings about(aboutIn(autosave.folder), QSettings::IniFormat);
        about.setValue("name", autosave.name);
        about.setValue("file", autosave.file);
        about.setValue("fingerprint", autosave.fingerprint);
        about.setValue("rows", qt(project.rowFile.native()));
    }
    writeFile(projectIn(autosave.folder).toStdString(), projectText(project));
}

Project readAutosave(const Autosave& autosave, const std::filesystem::path& rowFile) {
    Project project = loadProject(projectIn(autosave.folder).toStdString());
    project.rowFile = QSettings(aboutIn(autosave.folder), QSettings::IniFormat).value("rows").toString().toStdString();
    if (sameFile(project.rowFile.parent_path(), autosave.folder.toStdString())) {
        copyFile(project.rowFile, rowFile);
        project.rowFile = rowFile;
    }
    return project;
}

void removeAutosave(const QString& folder) {
    QFile::remove(projectIn(folder));
}

std::vector<Autosave> abandonedAutosaves() {
    std::vector<Autosave> found;
    for (const QFileInfo& entry : QDir(scratchRoot()).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        const QString folder = entry.filePath();
        if (!lockIn(folder)->tryLock())
            continue;
        const QFileInfo project(projectIn(folder));
        if (!project.exists()) {
            QDir(folder).removeRecursively();
            continue;
        }
        const QSettings about(aboutIn(folder), QSettings::IniFormat);
        found.push_back({folder, about.value("name").toString(), about.value("file").toString(),
                         about.value("fingerprint").toByteArray(), project.lastModified()});
    }
    std::ranges::sort(found, std::greater(), &Autosave::time);
    return found;
}

} // namespace rowsmith::ui
