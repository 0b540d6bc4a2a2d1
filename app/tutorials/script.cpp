#include "app/tutorials/script.h"

#include "app/actions/import_project.h"
#include "app/tutorials/figures.h"
#include "model/error.h"
#include "model/lookup.h"
#include "model/wording.h"
#include "rules/advisor/advisor.h"

#include <QDir>
#include <QFileInfo>

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::tutorials {
namespace {

template <typename Item, typename Name>
void replaceOrAdd(std::vector<Item>& list, const std::vector<Item>& items, const Name& name) {
    for (const Item& item : items) {
        const auto found = std::ranges::find(list, std::invoke(name, item), name);
        if (found == list.end())
            list.push_back(item);
        else
            *found = item;
    }
}

std::string noLonger(const std::string& trait) {
    return "it is no longer so that " + trait;
}

void checkFit(const Project& project) {
    for (const Shared<Design>& design : project.designs) {
        if (const Layout layout = resolveLayout(project.schema, *design); !layout.problems.empty())
            throw InputError("in the design " + design->name, layout.problems[0].message);
    }
}

void checkSpot(const Spot& spot, const Project& project) {
    if (spot.kind == Spot::Kind::Control || spot.name == "search index" || spot.name == "stays in SQL")
        return;
    if (spot.kind == Spot::Kind::HTable) {
        checkFigure({"htable", spot.name}, project);
        return;
    }
    const Table& table = project.schema->tables[tableNamed(*project.schema, spot.name)];
    if (!spot.part.empty())
        columnNamed(table, spot.part);
}

} // namespace

Script::Script(Tutorial tutorial, const Progress& progress) : tutorial_(std::move(tutorial)) {
    // Importers read real files.
    const QDir home = QFileInfo(QString::fromStdString(tutorial_.file)).dir();
    QStringList names{"schema.sql", "queries.sql", "rows.txt"};
    for (const Step& step : tutorial_.steps) {
        if (step.change && !step.change->log.empty())
            names << QFileInfo(QString::fromStdString(step.change->log)).fileName();
    }
    const QDir copies(folder_.path());
    for (const QString& name : names)
        QFile::copy(home.filePath(name), copies.filePath(name));

    std::string place = tutorial_.file;
    try {
        projects_.push_back(tutorial_.anyProject ? Project() : imported(progress));
        traits_.push_back(traitsOf(projects_.back(), tutorial_.anyProject));
        for (int step = 0; step < stepCount(); ++step) {
            place = fmt::format("{}, at steps[{}]", tutorial_.file, step);
            projects_.push_back(played(projects_.back(), step, progress));
            traits_.push_back(traitsOf(projects_.back(), tutorial_.anyProject));
            check(step);
        }
    } catch (const InputError& error) {
        throw InputError(place, QString(error.what()).remove(copies.path() + '/').toStdString());
    }
}

Project Script::imported(const Progress& progress) const {
    const auto ifThere = [&](const char* name) { return exists(folder() / name) ? folder() / name : ""; };
    Project project = importProject({.source = folder() / "schema.sql",
                                     .workload = {.queries = ifThere("queries.sql"), .rows = ifThere("rows.txt")}},
                                    progress);
    project.schema.edit([&](Schema& schema) {
        for (const ColumnNote& note : tutorial_.facts) {
            Table& table = schema.tables[tableNamed(schema, note.table)];
            table.columns[columnNamed(table, note.column)].facts = note.facts;
        }
    });
    if (!tutorial_.designs.empty())
        project.designs.assign(tutorial_.designs.begin(), tutorial_.designs.end());
    if (std::ranges::any_of(tutorial_.designs, [](const Design& design) { return design.name.empty(); }))
        throw InputError("each of its designs needs a name.");
    checkFit(project);
    return project;
}

Project Script::played(const Project& project, int step, const Progress& progress) const {
    const std::optional<Change>& change = tutorial_.steps[step].change;
    if (!change)
        return project;
    Project next = change->imports ? imported(progress) : project;
    if (next.designs.empty())
        throw InputError("no project is open yet, so its change must import one.");
    if (!change->log.empty())
        next = withWorkload(next, {.log = folder() / std::filesystem::path(change->log).filename()},
                            WorkloadChange::Add, progress);
    if (change->advises)
        next.setDesign(Advisor(prepareScenario(next), next.design(), progress).advise({}, progress).design);
    return changed(next, step);
}

Project Script::changed(Project project, int step) const {
    const Change& change = tutorial_.steps[step].change.value();
    if (!change.show.empty())
        project.chooseDesign(change.show);
    Design design = project.design();
    std::erase_if(design.htables,
                  [&](const HTable& htable) { return std::ranges::count(change.remove, htable.name) > 0; });
    replaceOrAdd(design.htables, change.set.htables, &HTable::name);
    replaceOrAdd(design.searchIndexes, change.set.searchIndexes, &SearchIndex::table);
    replaceOrAdd(design.relational, change.set.relational, std::identity());
    if (design != project.design())
        project.designs[project.currentDesign] = std::move(design);
    return project;
}

void Script::check(int step) const {
    const Step& checked = tutorial_.steps[step];
    const Project& after = projects_[step + 1];
    checkFit(after);
    if (checked.change && traits_[step] == traits_[step + 1])
        throw InputError("its change leaves the project as it was.");
    for (const Move& move : checked.moves) {
        for (const Spot& spot : move.spots)
            checkSpot(spot, before(step));
        if (move.kind == Move::Kind::Statement)
            checkFigure({"estimated", move.text}, before(step));
    }
    for (const std::string& text : figuresIn(checked.text))
        checkFigure(parseFigure(text), before(step));
    for (const std::string& text : resultFigures(checked)) {
        const Figure figure = parseFigure(text);
        checkFigure(figure, figure.before ? before(step) : after);
    }
}

const Project& Script::example() const {
    const auto found =
        std::ranges::find_if(projects_, [](const Project& project) { return !project.workload->statements.empty(); });
    return found == projects_.end() ? projects_.back() : *found;
}

std::vector<std::string> Script::commandsBefore(int step) const {
    std::vector<std::string> commands;
    for (int earlier = 0; earlier < step; ++earlier) {
        for (const Move& move : tutorial_.steps[earlier].moves) {
            if (!move.command.empty())
                commands.push_back(move.command);
        }
    }
    return commands;
}

std::vector<std::string> Script::lacking(const Traits& traits, int step) const {
    const Traits& before = traits_.at(step);
    const Traits& after = traits_.at(step + 1);
    std::vector<std::string> lacked;
    for (const std::string& trait : before) {
        if (after.contains(trait) && !traits.contains(trait))
            lacked.push_back(trait);
    }
    for (const std::string& trait : traits) {
        const bool wasEnded = !before.contains(trait) && !after.contains(trait) &&
                              std::any_of(traits_.begin(), traits_.begin() + step,
                                          [&](const Traits& earlier) { return earlier.contains(trait); });
        if (wasEnded)
            lacked.push_back(noLonger(trait));
    }
    return lacked;
}

std::vector<std::string> Script::owing(const Traits& traits, int step) const {
    const Traits& before = traits_.at(step);
    const Traits& after = traits_.at(step + 1);
    std::vector<std::string> owed;
    for (const std::string& trait : after) {
        if (!before.contains(trait) && !traits.contains(trait))
            owed.push_back(trait);
    }
    for (const std::string& trait : before) {
        if (!after.contains(trait) && traits.contains(trait))
            owed.push_back(noLonger(trait));
    }
    return owed;
}

int Script::placeOf(const Traits& traits, int reached) const {
    if (lacking(traits, reached).empty())
        return reached;
    for (int step = 0; step < reached; ++step) {
        // Only where the project is just as that step found it: anything else is a detour, and no undo.
        const bool isUndone = std::ranges::includes(traits, traits_[step]) && lacking(traits, step).empty();
        if (isUndone && !owing(traits, step).empty())
            return step;
    }
    return reached;
}

Project Script::restored(Project project, int step) const {
    const Project& wanted = before(step);
    project.schema = wanted.schema;
    project.positions.edit([&](Positions& positions) { positions.merge(Positions(*wanted.positions)); });
    project.workload.edit(
        [&](Workload& workload) { replaceOrAdd(workload.statements, wanted.workload->statements, &Statement::name); });
    replaceOrAdd(project.designs, wanted.designs, [](const Shared<Design>& design) { return design->name; });
    project.chooseDesign(wanted.design().name);
    return project;
}

} // namespace rowsmith::tutorials
