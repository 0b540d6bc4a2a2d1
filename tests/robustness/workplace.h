#pragma once

#include <QProcess>
#include <QStringList>
#include <QTemporaryDir>

#include <memory>

namespace rowsmith {

/// A folder in which the real program runs, with a temporary folder of its own. It has two dumps with rows, old.sql and
/// new.sql, and shop.rowsmith, which was imported from the first.
class Workplace {
public:
    Workplace();

    /// `wrapper` is a program that runs ours, such as strace, with its options.
    std::unique_ptr<QProcess> start(const QString& command, const QStringList& wrapper = {}) const;
    /// The exit status, or -1 if a signal ended it.
    int run(const QString& command, const QStringList& wrapper = {}) const;
    static int finish(QProcess& process);

    QString path(const QString& name) const { return folder_.filePath("work/" + name); }
    QString logFile() const { return folder_.filePath("log"); }

    /// What a user has: the project with the rows that it names, and the sizes of the files at or in `out`.
    QString contents() const;
    /// All else that is in the folder or the temporary folder.
    QStringList litter() const;
    /// Makes it as it was at first.
    void reset() const;

private:
    QTemporaryDir folder_;
};

} // namespace rowsmith
