// Times every command that needs no server, at the usual size and at ten times that, and stops the long ones midway.
// Usage: commands_benchmark PROGRAM [WORDS], where WORDS picks the commands that hold them. Needs GNU time.

#include "model/import/text.h"
#include "tests/benchmarks/sized_inputs.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>

#include <csignal>

using namespace rowsmith;

namespace {

/// P stands for the project, and N for the size of the sample. Each starts from the project as it was imported.
const QStringList commands{
    "import schema.sql --queries queries.sql --rows rows.txt -o P",
    "info P",
    "workload P --queries queries.sql",
    "edit P rename-table t1 renamed",
    "edit P arrange",
    "suggest-keys P",
    "reimport P schema.sql",
    "check P",
    "report P",
    "design P --strategy single",
    "design P --strategy merge",
    "design P --strategy advised",
    "design P --add-search t1 --keep-in-sql t0",
    "advise P",
    "advise P --curve",
    "compare P",
    "run P --writes --sample N",
    "verify P --sample N",
    "heat P --sample N",
    "code P",
    "export P --format json -o out",
    "export P --format shell --sample N -o out",
    "export P --format java -o ShopStore.java",
    "export P --format report -o out",
    "export P --format svg -o out",
    "export P --format png -o out",
    "export P --format source-png -o out",
    "export P --format sample --sample N -o out",
    "export P --format hfiles --sample N -o out",
};

struct Use {
    double seconds = 0;
    double mebibytes = 0;
};

class Bench {
public:
    Bench(QString program, JobSize size) : program_(std::move(program)), size_(size) {
        writeInputs(folder_.path().toStdString(), size);
        QDir(folder_.path()).mkdir("tmp");
        measure(commands.front());
        imported_ = readFileBytes(path("p.rowsmith"));
    }

    Use measure(const QString& command) {
        QProcess process;
        const double ms = millisecondsOf([&] {
            start(process, command, {"time", "-q", "-f", "%M", "-o", "memory"});
            process.waitForFinished(-1);
        });
        if (process.exitCode() > 1)
            throw std::runtime_error((command + ": " + process.readAllStandardError()).toStdString());
        return {ms / 1000, std::stod(readFileBytes(path("memory"))) / 1024};
    }

    /// How long after Ctrl-C it ends. Throws if it leaves anything behind.
    std::string stopAfter(const QString& command, double seconds) {
        QProcess process;
        start(process, command, {"env", "--default-signal"});
        if (process.waitForFinished(static_cast<int>(seconds * 1000)))
            return "had ended";
        kill(static_cast<pid_t>(process.processId()), SIGINT);
        const double ms = millisecondsOf([&] { process.waitForFinished(-1); });
        constexpr int stopped = 130;
        if (process.exitCode() != stopped)
            return fmt::format("finishes, in {:.0f} ms", ms);
        if (readFileBytes(path("p.rowsmith")) != imported_ || std::filesystem::exists(path("out")) ||
            !std::filesystem::is_empty(path("tmp")))
            throw std::runtime_error(command.toStdString() + " left something behind");
        return fmt::format("{:.0f} ms", ms);
    }

private:
    std::filesystem::path path(const QString& name) const { return folder_.filePath(name).toStdString(); }

    void start(QProcess& process, const QString& command, const QStringList& wrapper) {
        std::filesystem::remove_all(path("out"));
        if (!imported_.empty())
            writeFile(path("p.rowsmith"), imported_);
        QStringList words = command.split(' ');
        std::ranges::replace(words, QString("P"), QString("p.rowsmith"));
        std::ranges::replace(words, QString("N"), QString::number(size_.sampleRows()));
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("TMPDIR", folder_.filePath("tmp"));
        environment.insert("XDG_RUNTIME_DIR", folder_.path());
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(folder_.path());
        process.setStandardOutputFile(QProcess::nullDevice());
        process.start(wrapper.front(), wrapper.mid(1) << program_ << words);
    }

    QString program_;
    JobSize size_;
    QTemporaryDir folder_;
    std::string imported_;
};

} // namespace

int main(int argc, char** argv) try {
    if (argc < 2)
        throw std::runtime_error("Usage: commands_benchmark PROGRAM [WORDS]");
    const QString program = QFileInfo(argv[1]).absoluteFilePath();
    Bench usual(program, jobSizes[0]);
    Bench large(program, jobSizes[1]);
    fmt::print("| Command | Usual | Ten times | Memory, MiB | Stops within |\n|---|---|---|---|---|\n");
    for (const QString& command : commands.filter(argc > 2 ? argv[2] : "")) {
        const Use once = usual.measure(command);
        const Use tenfold = large.measure(command);
        fmt::print("| `{}` | {:.2f} s | {:.2f} s | {:.0f}, {:.0f} | {} |\n", command.toStdString(), once.seconds,
                   tenfold.seconds, once.mebibytes, tenfold.mebibytes,
                   tenfold.seconds < 0.5 ? "" : large.stopAfter(command, tenfold.seconds / 2));
    }
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
