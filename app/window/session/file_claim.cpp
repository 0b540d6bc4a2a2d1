#include "app/window/session/file_claim.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFile>
#include <QStandardPaths>

#include <filesystem>
#include <system_error>

namespace rowsmith::ui {
namespace {

/// Not beside the project, whose folder may be read-only or under version control.
QString lockFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/open";
}

QString lockFor(const QString& file) {
    std::error_code unreachable;
    const std::string path = std::filesystem::weakly_canonical(file.toStdString(), unreachable);
    return lockFolder() + '/' + QCryptographicHash::hash(QByteArrayView(path), QCryptographicHash::Sha256).toHex();
}

} // namespace

FileClaim::FileClaim(const QString& file) : lock_(lockFor(file)) {
    QDir().mkpath(lockFolder());
    lock_.setStaleLockTime(0);
    lock_.tryLock();
}

bool FileClaim::isOf(const QString& file) const {
    return lock_.fileName() == lockFor(file);
}

QByteArray fingerprintOf(const QString& file) {
    QFile in(file);
    QCryptographicHash hash(QCryptographicHash::Sha256);
    return in.open(QIODevice::ReadOnly) && hash.addData(&in) ? hash.result().toHex() : QByteArray();
}

} // namespace rowsmith::ui
