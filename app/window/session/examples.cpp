#include "app/window/session/examples.h"

#include "app/actions/import_project.h"

#include <QFile>
#include <QTemporaryDir>

namespace rowsmith::ui {
namespace {

QStringList linesOf(const QString& resource) {
    QFile file(":/examples/" + resource);
    return file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()).split('\n', Qt::SkipEmptyParts)
                                      : QStringList();
}

} // namespace

std::vector<Example> listExamples() {
    std::vector<Example> examples;
    for (const QString& name : linesOf("order")) {
        const QStringList about = linesOf(name + "/about.txt");
        examples.push_back({name, about.value(0), about.mid(1).join(' ')});
    }
    return examples;
}

Project loadExample(const QString& name, const Progress& progress) {
    // Importers read real files.
    const QTemporaryDir folder;
    if (!folder.isValid())
        throw InputError("The temporary folder", folder.errorString().toStdString());
    const auto unpacked = [&](const QString& file) {
        QFile::copy(":/examples/" + name + "/" + file, folder.filePath(file));
        return std::filesystem::path(folder.filePath(file).toStdString());
    };
    return importProject({.source = unpacked("schema.sql"),
                          .workload = {.queries = unpacked("queries.sql"), .rows = unpacked("rows.txt")}},
                         progress);
}

} // namespace rowsmith::ui
