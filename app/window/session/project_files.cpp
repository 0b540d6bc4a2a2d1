#include "app/window/session/project_files.h"

#include "app/actions/import_project.h"
#include "app/window/session/examples.h"
#include "app/window/session/qt_text.h"
#include "app/window/session/session.h"
#include "model/diagram/arrange.h"
#include "model/file/project_file.h"
#include "model/file/project_lock.h"
#include "model/wording.h"

#include <QDir>
#include <QFileInfo>
#include <QSettings>

#include <optional>
#include <utility>

namespace rowsmith::ui {
namespace {

constexpr int autosaveDelayMs = 1000;
constexpr int mostRecentFiles = 8;

Project withEveryPosition(Project project) {
    project.positions = placeMissingTables(*project.schema, *project.positions);
    return project;
}

struct Saved {
    std::filesystem::path rowFile;
    QByteArray fingerprint;
};

std::optional<Saved> saveIfUnchanged(const Project& project, const QString& file, const QByteArray& expected,
                                     const Progress& progress) {
    const ProjectLock turn(file.toStdString(), progress, [&] { progress.report("Waiting for a command", -1); });
    if (!expected.isEmpty() && QFileInfo::exists(file) && fingerprintOf(file) != expected)
        return std::nullopt;
    return Saved{saveProject(project, file.toStdString()).rowFile, fingerprintOf(file)};
}

} // namespace

ProjectFiles::ProjectFiles(Session& session, Document& document) : session_(session), document_(document) {
    autosaveTimer_.setSingleShot(true);
    autosaveTimer_.setInterval(autosaveDelayMs);
    connect(&autosaveTimer_, &QTimer::timeout, this, &ProjectFiles::autosave);
    connect(&document, &Document::historyChanged, this, [this] {
        if (!autosaveTimer_.isActive())
            autosaveTimer_.start();
    });
    connect(&autosaver_, &Worker::failed, this,
            [this](const QString& reason) { session_.notify("Autosave failed. " + reason); });
}

QStringList ProjectFiles::recent() const {
    return QSettings().value("recent").toStringList();
}

QUrl ProjectFiles::folder() const {
    const QString last = QFileInfo(recent().value(0)).path();
    return QUrl::fromLocalFile(QDir(QFileInfo::exists(last) ? last : ".").absolutePath());
}

void ProjectFiles::open(const QUrl& url) {
    if (url.isLocalFile())
        openPath(url.toLocalFile());
    else
        session_.showError("Could not open " + url.fileName(), "Only files on this computer can be opened.");
}

void ProjectFiles::openPath(const QString& file) {
    const QFileInfo info(QFileInfo(file).absoluteFilePath());
    const std::filesystem::path path = info.filePath().toStdString();
    const bool isProject = info.suffix() == "rowsmith" || (info.isFile() && looksLikeProject(path));
    const auto fingerprint = std::make_shared<QByteArray>();
    const Maker make = [=](const std::filesystem::path& rowFile, const Progress& progress) {
        if (!isProject)
            return importProject({.source = path, .options = {.rowFile = rowFile}}, progress);
        *fingerprint = fingerprintOf(info.filePath());
        return withEveryPosition(loadProject(path));
    };
    load((isProject ? "open " : "import ") + info.fileName(), make, [=, this](Project project) {
        remember(info.filePath());
        adopt(std::move(project), info.completeBaseName(), isProject ? info.filePath() : QString(), isProject,
              *fingerprint);
    });
}

void ProjectFiles::importText(const QString& text) {
    importWith("pasted text",
               [text = text.toStdString()](const std::filesystem::path& rowFile, const Progress& progress) {
                   return importProject({.text = text, .options = {.rowFile = rowFile}}, progress);
               });
}

void ProjectFiles::openExample(const QString& name) {
    load(
        "open " + name,
        [name](const std::filesystem::path&, const Progress& progress) { return loadExample(name, progress); },
        [=, this](Project project) { adopt(std::move(project), name, {}, true); });
}

void ProjectFiles::importWith(const QString& name, Maker make) {
    load("import " + name, std::move(make), [=, this](Project project) { adopt(std::move(project), name, {}, false); });
}

void ProjectFiles::recover(const Autosave& autosave) {
    const Maker make = [autosave](const std::filesystem::path& rowFile, const Progress&) {
        Project project = withEveryPosition(readAutosave(autosave, rowFile));
        // The old copy goes only once this window has its own.
        writeAutosave({qt(rowFile.parent_path().native()), autosave.name, autosave.file, autosave.fingerprint},
                      project);
        QDir(autosave.folder).removeRecursively();
        return project;
    };
    load("recover " + autosave.name, make, [=, this](Project project) {
        autosaved_ = true;
        adopt(std::move(project), autosave.name, autosave.file, false, autosave.fingerprint);
    });
}

void ProjectFiles::load(const QString& title, Maker make, std::function<void(Project)> done) {
    afterAsking([this, title, make = std::move(make), done = std::move(done)] {
        try {
            session_.runJob(
                title, [make, rowFile = newRowFile()](const Progress& progress) { return make(rowFile, progress); },
                done);
        } catch (const InputError& error) {
            session_.showError("Could not " + title, qt(error.what()));
        }
    });
}

void ProjectFiles::adopt(Project project, const QString& name, const QString& file, bool saved,
                         const QByteArray& fingerprint) {
    claim_ = file.isEmpty() ? nullptr : claim(file);
    const bool isCopy = !file.isEmpty() && !claim_;
    name_ = isCopy ? name + " copy" : name;
    file_ = isCopy ? QString() : file;
    fingerprint_ = fingerprint;
    scratch_.keepOnlyRows(project.rowFile);
    const size_t skipped = project.schema->skipped.size();
    document_.replace(std::move(project), saved);
    emit changed();
    emit opened();
    if (isCopy)
        session_.showError(QFileInfo(file).fileName() + " is open in another window",
                           "This window has a copy of it. Saving here asks for a new name, so neither window loses "
                           "the other's work.");
    if (skipped > 0 && file.isEmpty())
        session_.notify(qt("The import skipped or changed " + counted(skipped, "thing") + "."), "Show",
                        "SkippedDialog");
}

void ProjectFiles::save() {
    if (file_.isEmpty())
        emit fileWanted();
    else
        write(file_, fingerprint_);
}

void ProjectFiles::overwrite() {
    write(file_, {});
}

void ProjectFiles::saveAs(const QUrl& url) {
    const QString file = url.toLocalFile();
    write(file, claim_ && claim_->isOf(file) ? fingerprint_ : QByteArray());
}

std::shared_ptr<FileClaim> ProjectFiles::claim(const QString& file) const {
    if (claim_ && claim_->isOf(file))
        return claim_;
    const auto fresh = std::make_shared<FileClaim>(file);
    return fresh->refused() ? nullptr : fresh;
}

void ProjectFiles::write(const QString& file, const QByteArray& fingerprint) {
    const QString title = "save " + QFileInfo(file).fileName();
    const auto next = std::exchange(waiting_, {});
    const auto claimed = claim(file);
    if (!claimed) {
        session_.showError("Could not " + title, "It is open in another window. Close it there, or use another name.");
        return;
    }
    const Project project = document_.project();
    session_.runJob(
        title,
        [project, file, fingerprint](const Progress& progress) {
            return saveIfUnchanged(project, file, fingerprint, progress);
        },
        [this, project, file, claimed, next](const std::optional<Saved>& saved) {
            if (!saved) {
                waiting_ = next;
                session_.openDialog("ChangedFileDialog");
                return;
            }
            file_ = file;
            claim_ = claimed;
            fingerprint_ = saved->fingerprint;
            name_ = QFileInfo(file).completeBaseName();
            document_.markSaved(project, saved->rowFile);
            remember(file);
            autosave();
            if (next)
                afterAsking(next);
        });
}

void ProjectFiles::close() {
    afterAsking([this] { adopt({}, {}, {}, true); });
}

void ProjectFiles::requestQuit() {
    afterAsking([this] { emit quitAllowed(); });
}

void ProjectFiles::afterAsking(std::function<void()> action) {
    if (!document_.modified()) {
        action();
        return;
    }
    if (!std::exchange(waiting_, std::move(action)))
        session_.openDialog("UnsavedDialog");
}

void ProjectFiles::saveAndGoOn() {
    save();
}

void ProjectFiles::discardAndGoOn() {
    if (const auto action = std::exchange(waiting_, {}))
        action();
}

void ProjectFiles::stay() {
    waiting_ = {};
}

void ProjectFiles::remember(const QString& file) {
    QStringList files = recent();
    files.removeAll(file);
    files.prepend(file);
    QSettings().setValue("recent", files.mid(0, mostRecentFiles));
    emit changed();
}

void ProjectFiles::forgetRecent(const QString& file) {
    QStringList files = recent();
    files.removeAll(file);
    QSettings().setValue("recent", files);
    emit changed();
}

void ProjectFiles::autosave() {
    const bool wanted = document_.modified();
    if (!std::exchange(autosaved_, wanted) && !wanted)
        return;
    // The folder exists: every project came by load().
    autosaver_.start(
        [wanted, project = document_.project(),
         where = Autosave{scratch_.path(), name_, file_, fingerprint_}](const Progress&) {
            if (wanted)
                writeAutosave(where, project);
            else
                removeAutosave(where.folder);
            return wanted;
        },
        [](bool) {});
}

} // namespace rowsmith::ui
