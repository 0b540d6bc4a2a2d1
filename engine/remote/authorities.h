#pragma once

#include "model/error.h"

#include <QFile>
#include <QSslCertificate>

#include <filesystem>

namespace rowsmith {

/// The certificates in a PEM file. Throws InputError if it has none.
inline QList<QSslCertificate> readAuthorities(const std::filesystem::path& path) {
    QFile file(path);
    auto certificates = file.open(QIODevice::ReadOnly) ? QSslCertificate::fromDevice(&file) : QList<QSslCertificate>();
    if (certificates.isEmpty())
        throw InputError(path.string(), "this is not a readable PEM file of certificates");
    return certificates;
}

} // namespace rowsmith
