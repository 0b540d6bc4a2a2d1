#include "model/file/files.h"

#include "model/error.h"

#include <QFile>
#include <QSaveFile>

namespace rowsmith {
namespace {

template <typename Fill>
void replaceFile(const std::filesystem::path& file, const Fill& fill) {
    QSaveFile out(QFile::decodeName(file.c_str()));
    if (out.open(QIODevice::WriteOnly)) {
        fill(out);
        if (out.commit())
            return;
    }
    throw InputError(file.string(), "cannot be written: " + out.errorString().toStdString());
}

} // namespace

void writeFile(const std::filesystem::path& file, std::string_view bytes) {
    replaceFile(file, [&](QSaveFile& out) { out.write(QByteArrayView(bytes).toByteArray()); });
}

void copyFile(const std::filesystem::path& from, const std::filesystem::path& to) {
    QFile in(from);
    in.open(QIODevice::ReadOnly);
    replaceFile(to, [&](QSaveFile& out) {
        while (in.error() == QFile::NoError && out.error() == QFile::NoError && !in.atEnd())
            out.write(in.read(1 << 20));
        if (in.error() != QFile::NoError)
            throw InputError(from.string(), "cannot be read: " + in.errorString().toStdString());
    });
}

bool sameFile(const std::filesystem::path& one, const std::filesystem::path& other) {
    std::error_code missing;
    return std::filesystem::equivalent(one, other, missing);
}

} // namespace rowsmith
