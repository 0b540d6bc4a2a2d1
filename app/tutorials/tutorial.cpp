#include "app/tutorials/tutorial.h"

#include "model/error.h"
#include "model/wording.h"

#include <QDir>
#include <QFileInfo>

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

namespace rowsmith::tutorials {

const std::vector<Tutorial>& builtInTutorials() {
    static const std::vector<Tutorial> all = [] {
        QFileInfoList folders = QDir(":/tutorials").entryInfoList(QDir::Dirs);
        std::ranges::stable_sort(folders, {},
                                 [](const QFileInfo& folder) { return folder.fileName().section('-', 0, 0).toInt(); });
        std::vector<Tutorial> loaded;
        for (const QFileInfo& folder : folders)
            loaded.push_back(loadTutorial(folder.filePath().toStdString() + "/tutorial.json"));
        return loaded;
    }();
    return all;
}

Tutorial tutorialNamed(const std::string& name) {
    std::vector<std::string> ids;
    for (const Tutorial& tutorial : builtInTutorials()) {
        ids.push_back(tutorial.id);
        if (sameName(name, tutorial.id) || name == std::to_string(ids.size()))
            return tutorial;
    }
    const QFileInfo path(QString::fromStdString(name));
    if (path.isDir())
        return loadTutorial(name + "/tutorial.json");
    if (path.exists() || name.ends_with(".json"))
        return loadTutorial(name);
    throw InputError(fmt::format("There is no tutorial \"{}\". Give a number from 1 to {}, a tutorial's file, or one "
                                 "of {}.",
                                 name, ids.size(), joined(ids)));
}

std::vector<std::string> figuresIn(const Prose& prose) {
    std::vector<std::string> figures;
    for (const Piece& piece : prose) {
        if (piece.kind == Piece::Kind::Figure)
            figures.push_back(piece.text);
    }
    return figures;
}

std::vector<std::string> resultFigures(const Step& step) {
    std::vector<std::string> figures = figuresIn(step.result);
    for (const std::vector<Prose>& row : step.table) {
        for (const Prose& cell : row)
            std::ranges::move(figuresIn(cell), std::back_inserter(figures));
    }
    return figures;
}

} // namespace rowsmith::tutorials
