#include "tests/robustness/workplace.h"

#include "model/error.h"
#include "model/file/files.h"
#include "model/file/project_file.h"
#include "model/import/text.h"

#include <QCoreApplication>
#include <QDirIterator>
#include <fmt/core.h>

namespace rowsmith {
namespace {

namespace fs = std::filesystem;

constexpr auto everything = QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot;

std::string dump(const std::string& column, int rows) {
    std::string text =
        fmt::format("CREATE TABLE shops (id INT PRIMARY KEY, {} VARCHAR(40));\n"
                    "CREATE TABLE sales (id INT PRIMARY KEY, shop INT NOT NULL REFERENCES shops (id));\n",
                    column);
    for (int id = 1; id <= rows; ++id)
        text += fmt::format("INSERT INTO shops VALUES ({0}, '{1} {0}'); INSERT INTO sales VALUES ({0}, {0});\n", id,
                            column);
    return text;
}

} // namespace

Workplace::Workplace() {
    QDir(folder_.path()).mkdir("work");
    QDir(folder_.path()).mkdir("temporary");
    writeFile(path("old.sql").toStdString(), dump("town", 30));
    writeFile(path("new.sql").toStdString(), dump("street", 40));
    writeFile(path("queries.sql").toStdString(), "SELECT * FROM sales WHERE shop = :shop;\n");
    if (run("import old.sql --queries queries.sql -o shop.rowsmith") != 0)
        throw std::runtime_error("The program cannot import.");
    fs::copy(path("").toStdString(), folder_.filePath("first").toStdString());
}

std::unique_ptr<QProcess> Workplace::start(const QString& command, const QStringList& wrapper) const {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("TMPDIR", folder_.filePath("temporary"));
    if (!wrapper.isEmpty()) // The leak checker is a tracer itself, and a process can have only one.
        environment.insert("ASAN_OPTIONS", environment.value("ASAN_OPTIONS") + ":detect_leaks=0");
    auto process = std::make_unique<QProcess>();
    process->setProcessEnvironment(environment);
    process->setWorkingDirectory(path(""));
    QStringList words = wrapper;
    words << QCoreApplication::applicationDirPath() + "/../../rowsmith" << QProcess::splitCommand(command);
    process->start(words.first(), words.mid(1));
    process->waitForStarted();
    return process;
}

int Workplace::run(const QString& command, const QStringList& wrapper) const {
    return finish(*start(command, wrapper));
}

int Workplace::finish(QProcess& process) {
    if (process.state() != QProcess::NotRunning && !process.waitForFinished(200'000))
        throw std::runtime_error("The program hangs.");
    return process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
}

QString Workplace::contents() const {
    QStringList parts;
    try {
        Project project = loadProject(path("shop.rowsmith").toStdString());
        const std::string rows = readFileBytes(std::exchange(project.rowFile, {}));
        parts << QString("project %1, rows %2")
                     .arg(std::hash<std::string>()(projectText(project)))
                     .arg(std::hash<std::string>()(rows));
    } catch (const InputError& error) {
        parts << error.what();
    }
    if (const QFileInfo out(path("out")); out.exists())
        parts << QString("out %1").arg(out.isFile() ? out.size() : -1);
    for (QDirIterator files(path("out"), QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
        parts << QString("file %1").arg(files.nextFileInfo().size());
    parts.sort();
    return parts.join("; ");
}

QStringList Workplace::litter() const {
    QStringList names = QDir(path("")).entryList(everything);
    for (const QString& name : QDir(folder_.filePath("first")).entryList(everything))
        names.removeAll(name);
    names.removeAll("out");
    return names + QDir(folder_.filePath("temporary")).entryList(everything);
}

void Workplace::reset() const {
    fs::remove_all(path("").toStdString());
    fs::copy(folder_.filePath("first").toStdString(), path("").toStdString());
}

} // namespace rowsmith
