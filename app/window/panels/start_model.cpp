#include "app/window/panels/start_model.h"

#include "app/window/session/examples.h"

#include <QDir>
#include <QLocale>

namespace rowsmith::ui {
namespace {

QString shortFolder(const QFileInfo& file) {
    const QString folder = file.path();
    return (folder + "/").startsWith(QDir::homePath() + "/") ? "~" + folder.mid(QDir::homePath().size()) : folder;
}

} // namespace

StartModel::StartModel(QObject* parent) : ViewModel(parent) {
    QList<QVariantMap> rows;
    for (const Example& example : listExamples())
        rows.append({{"name", example.name}, {"title", example.title}, {"summary", example.summary}});
    examples_.assign(rows);
}

void StartModel::refresh() {
    if (document().isOpen())
        return;
    QList<QVariantMap> rows;
    for (const QString& path : session()->files()->recent()) {
        const QFileInfo file(path);
        rows.append({{"path", path}, {"name", file.fileName()}, {"folder", shortFolder(file)}});
    }
    recent_.assign(rows);

    rows.clear();
    autosaves_ = abandonedAutosaves();
    for (const Autosave& autosave : autosaves_)
        rows.append({{"name", autosave.name}, {"time", QLocale().toString(autosave.time, "d MMM, HH:mm")}});
    recoverable_.assign(rows);
}

void StartModel::recover(int index) {
    session()->files()->recover(autosaves_.at(index));
}

void StartModel::discard(int index) {
    QDir(autosaves_.at(index).folder).removeRecursively();
    refresh();
}

void StartModel::forget(const QString& file) {
    session()->files()->forgetRecent(file);
    refresh();
}

} // namespace rowsmith::ui
