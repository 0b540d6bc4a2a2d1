#include "app/window/session/examples.h"

#include "app/actions/import_project.h"
#include "model/file/files.h"
#include "model/temporary_folder.h"

#include <QFile>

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
    const TemporaryFolder folder;
    const auto unpacked = [&](const QString& file) {
        std::filesystem::path path = folder.path() / file.toStdString();
        copyFile((":/examples/" + name + "/" + file).toStdString(), path);
        return path;
    };
    return importProject({.source = unpacked("schema.sql"),
                          .workload = {.queries = unpacked("queries.sql"), .rows = unpacked("rows.txt")}},
                         progress);
}

} // namespace rowsmith::ui
