#pragma once

#include <QByteArray>
#include <QLockFile>
#include <QString>

namespace rowsmith::ui {

/// Tells the user's other windows that this one edits a project file. It ends with the object, or with its process.
class FileClaim {
public:
    explicit FileClaim(const QString& file);

    /// Whether another window had the file first.
    bool refused() const { return lock_.error() == QLockFile::LockFailedError; }
    /// Through any links.
    bool isOf(const QString& file) const;

private:
    QLockFile lock_;
};

/// Changes whenever the file's bytes do; empty if it cannot be read.
QByteArray fingerprintOf(const QString& file);

} // namespace rowsmith::ui
