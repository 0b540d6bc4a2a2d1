#pragma once

#include "model/project.h"

#include <QDateTime>
#include <QLockFile>
#include <QString>
#include <QTemporaryDir>

#include <filesystem>
#include <memory>
#include <vector>

namespace rowsmith::ui {

/// Unsaved work, as a window that was killed left it.
struct Autosave {
    QString folder;
    QString name;
    QString file;           ///< The project file that it was a change to; empty if it was never saved.
    QByteArray fingerprint; ///< Of that file, as the window knew it.
    QDateTime time;
};

/// A window's private folder, for its autosave and for rows that are not saved yet. It goes with the window, and so is
/// left behind only by a kill or a crash. Nothing is made until something is put in it.
class ScratchFolder {
public:
    /// Throws InputError if it cannot be made.
    QString path();
    std::filesystem::path newRowFile();
    /// Removes every row file but this one.
    void keepOnlyRows(const std::filesystem::path& rowFile);

private:
    std::unique_ptr<QTemporaryDir> folder_;
    std::unique_ptr<QLockFile> lock_;
    int rowFiles_ = 0;
};

/// Any thread may call these three. The first two throw InputError.
void writeAutosave(const Autosave& autosave, const Project& project);
/// Rows that lie in the autosave's folder are copied to `rowFile`.
Project readAutosave(const Autosave& autosave, const std::filesystem::path& rowFile);
void removeAutosave(const QString& folder);

/// Those of windows that no longer run, the newest first. It also removes their folders that hold none.
std::vector<Autosave> abandonedAutosaves();

} // namespace rowsmith::ui
