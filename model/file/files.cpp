#include "model/file/files.h"

#include "model/error.h"

#include <QFile>
#include <QSaveFile>
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

namespace rowsmith {
namespace {

namespace fs = std::filesystem;

/// A rename outlasts a power cut only once its folder is synced. Some file systems cannot do that, which is no error.
void syncFolderOf(const fs::path& file) {
    const int folder = open(fs::absolute(file).parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

template <typename Fill>
void replaceFile(const fs::path& file, const Fill& fill) {
    const auto fail = [&](const std::string& cause) { throw InputError(file.string(), "cannot be written: " + cause); };
    if (std::error_code missing; fs::is_other(file, missing))
        fail("it is a device or a pipe. Name a file");
    QSaveFile out(QFile::decodeName(file.c_str()));
    // On a full disk, Qt 6.4's commit() overlooks a failed flush, short write or sync, and installs a cut-off file.
    if (!out.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        fail(out.errorString().toStdString());
    fill([&](QByteArrayView bytes) {
        while (!bytes.isEmpty()) {
            const qint64 written = out.write(bytes.data(), bytes.size());
            if (written <= 0)
                fail(out.errorString().toStdString());
            bytes = bytes.sliced(written);
        }
    });
    if (fsync(out.handle()) != 0)
        fail(std::generic_category().message(errno));
    if (!out.commit())
        fail(out.errorString().toStdString());
    syncFolderOf(file);
}

} // namespace

void writeFile(const std::filesystem::path& file, std::string_view bytes) {
    replaceFile(file, [&](const auto& write) { write(QByteArrayView(bytes)); });
}

void copyFile(const std::filesystem::path& from, const std::filesystem::path& to) {
    QFile in(from);
    const auto fail = [&] { throw InputError(from.string(), "cannot be read: " + in.errorString().toStdString()); };
    if (!in.open(QIODevice::ReadOnly))
        fail();
    replaceFile(to, [&](const auto& write) {
        while (in.error() == QFile::NoError && !in.atEnd())
            write(in.read(1 << 20));
        if (in.error() != QFile::NoError)
            fail();
    });
}

void moveFile(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::error_code error;
    fs::rename(from, to, error);
    if (error)
        throw InputError(to.string(), "cannot be written: " + error.message());
    syncFolderOf(to);
}

bool sameFile(const std::filesystem::path& one, const std::filesystem::path& other) {
    std::error_code missing;
    return std::filesystem::equivalent(one, other, missing);
}

} // namespace rowsmith
