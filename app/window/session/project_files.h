#pragma once

#include "app/window/session/document.h"
#include "app/window/session/file_claim.h"
#include "app/window/session/recovery.h"
#include "app/window/session/worker.h"

#include <QObject>
#include <QQmlEngine>
#include <QTimer>
#include <QUrl>

#include <filesystem>
#include <functional>
#include <memory>

namespace rowsmith::ui {

class Session;

/// Opens, imports, saves and autosaves the document. Whatever would lose unsaved work asks first.
class ProjectFiles : public QObject {
    Q_OBJECT
    QML_NAMED_ELEMENT(ProjectFiles)
    QML_UNCREATABLE("Use Session.files")
    Q_PROPERTY(QString name READ name NOTIFY changed)
    Q_PROPERTY(QStringList recent READ recent NOTIFY changed)
    Q_PROPERTY(QUrl folder READ folder NOTIFY changed)

public:
    /// Makes a project on another thread, with any rows in `rowFile`.
    using Maker = std::function<Project(const std::filesystem::path& rowFile, const Progress&)>;

    ProjectFiles(Session& session, Document& document);

    QString name() const { return name_; }
    /// Empty until the project is saved.
    QString file() const { return file_; }
    QStringList recent() const;
    /// Where the user last opened or saved something.
    QUrl folder() const;

    /// A project file is opened, and anything else imported. One that another window has open is opened as a copy.
    Q_INVOKABLE void open(const QUrl& url);
    Q_INVOKABLE void openPath(const QString& file);
    Q_INVOKABLE void importText(const QString& text);
    /// `name` is a folder of resources/examples. Until it is edited there is nothing to save.
    Q_INVOKABLE void openExample(const QString& name);
    /// Replaces the document with a new, unsaved project.
    void importWith(const QString& name, Maker make);
    void recover(const Autosave& autosave);
    /// A place for imported rows that lasts until another project is opened. Throws InputError if there is none.
    std::filesystem::path newRowFile() { return scratch_.newRowFile(); }

    /// Emits fileWanted() if the project has no file yet. Asks before it replaces what another program wrote.
    Q_INVOKABLE void save();
    /// Saves over whatever the file holds now.
    Q_INVOKABLE void overwrite();
    Q_INVOKABLE void saveAs(const QUrl& url);
    Q_INVOKABLE void close();
    /// Emits quitAllowed() once nothing would be lost.
    Q_INVOKABLE void requestQuit();
    Q_INVOKABLE void forgetRecent(const QString& file);

    // The answers to the question about unsaved work.
    Q_INVOKABLE void saveAndGoOn();
    Q_INVOKABLE void discardAndGoOn();
    Q_INVOKABLE void stay();

signals:
    void changed();
    void fileWanted();
    void quitAllowed();
    /// The text or file that was last given has become the document.
    void opened();

private:
    void afterAsking(std::function<void()> action);
    void load(const QString& title, Maker make, std::function<void(Project)> done);
    void adopt(Project project, const QString& name, const QString& file, bool saved,
               const QByteArray& fingerprint = {});
    /// Null if another window has the file.
    std::shared_ptr<FileClaim> claim(const QString& file) const;
    /// With a `fingerprint`, only if the file still has it.
    void write(const QString& file, const QByteArray& fingerprint);
    void remember(const QString& file);
    void autosave();

    Session& session_;
    Document& document_;
    QString name_;
    QString file_;
    std::shared_ptr<FileClaim> claim_;
    QByteArray fingerprint_;        ///< Of the file, as this window last read or wrote it.
    std::function<void()> waiting_; ///< For the answer about unsaved work, and then for the save.
    bool autosaved_ = false;
    ScratchFolder scratch_;
    QTimer autosaveTimer_;
    Worker autosaver_;
};

} // namespace rowsmith::ui
