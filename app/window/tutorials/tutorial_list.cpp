#include "app/window/tutorials/tutorial_list.h"

#include "app/window/session/qt_text.h"

#include <QSettings>

#include <algorithm>

namespace rowsmith::ui {
namespace {

QString keyOf(const tutorials::Tutorial& tutorial, const char* field) {
    return (tutorial.file.starts_with(":/") ? "tutorials/" : "ownTutorials/") + qt(tutorial.id) + '/' + field;
}

} // namespace

int savedStep(const tutorials::Tutorial& tutorial) {
    return std::clamp(QSettings().value(keyOf(tutorial, "step")).toInt(), 0,
                      static_cast<int>(tutorial.steps.size()) - 1);
}

void saveStep(const tutorials::Tutorial& tutorial, int step) {
    QSettings().setValue(keyOf(tutorial, "step"), step);
}

void saveFinished(const tutorials::Tutorial& tutorial) {
    QSettings().setValue(keyOf(tutorial, "finished"), true);
    saveStep(tutorial, 0);
}

QList<QVariantMap> tutorialRows() {
    QList<QVariantMap> rows;
    for (const tutorials::Tutorial& tutorial : tutorials::builtInTutorials())
        rows.append({{"name", qt(tutorial.id)},
                     {"number", static_cast<int>(rows.size()) + 1},
                     {"title", qt(tutorial.title)},
                     {"summary", qt(tutorial.summary)},
                     {"step", savedStep(tutorial)},
                     {"steps", static_cast<int>(tutorial.steps.size())},
                     {"finished", QSettings().value(keyOf(tutorial, "finished")).toBool()}});
    return rows;
}

} // namespace rowsmith::ui
