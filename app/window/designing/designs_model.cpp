#include "app/window/designing/designs_model.h"

#include "app/window/session/qt_text.h"
#include "rules/patterns/strategies.h"

namespace rowsmith::ui {

void DesignsModel::refresh() {
    QStringList names;
    for (const auto& design : document().project().designs)
        names << qt(design->name);
    if (names == names_ && current_ == document().project().currentDesign)
        return;
    names_ = names;
    current_ = document().project().currentDesign;
    emit changed();
}

void DesignsModel::choose(int design) {
    if (design >= 0 && design < names_.size())
        document().edit("switch to the design " + names_[design],
                        [&](Project& project) { project.currentDesign = design; });
}

void DesignsModel::add(Design design) {
    design.name = freeName(design.name, [this](const std::string& name) { return names_.contains(qt(name)); });
    document().edit("add the design " + qt(design.name), [&](Project& project) { project.setDesign(design); });
}

void DesignsModel::duplicate() {
    add(document().design());
}

void DesignsModel::addEmpty() {
    add({.name = "design"});
}

void DesignsModel::addByStrategy(const QString& strategy) {
    session()->runJob(
        "make the " + strategy + " design",
        [project = document().project(),
         chosen = enumNamed<Strategy>(strategy.toStdString()).value()](const Progress& progress) {
            Design design = designBy(chosen, prepareScenario(project));
            progress.check();
            return design;
        },
        [this](Design design) { add(std::move(design)); });
}

QString DesignsModel::nameProblem(const QString& name) const {
    if (name.trimmed().isEmpty())
        return "A design needs a name.";
    const qsizetype holder = names_.indexOf(name.trimmed());
    return holder >= 0 && holder != current_ ? "Another design has this name." : "";
}

void DesignsModel::rename(const QString& name) {
    if (nameProblem(name).isEmpty())
        document().editDesign("rename the design",
                              [&](Design& design, const Layout&) { design.name = name.trimmed().toStdString(); });
}

void DesignsModel::remove() {
    if (names_.size() < 2)
        return;
    document().edit("delete the design " + names_[current_], [](Project& project) {
        project.designs.erase(project.designs.begin() + project.currentDesign);
        project.currentDesign = std::max(0, project.currentDesign - 1);
    });
}

} // namespace rowsmith::ui
