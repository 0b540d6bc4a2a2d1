#include "app/window/session/selection.h"

#include <algorithm>

namespace rowsmith::ui {
namespace {

template <typename Item>
int indexNamed(const std::vector<Item>& items, std::string Item::* field, const std::string& name) {
    const auto found = std::ranges::find(items, name, field);
    return found == items.end() ? -1 : static_cast<int>(found - items.begin());
}

/// What has lost its name while the list has kept its length was renamed.
template <typename Item>
int followRenames(const std::vector<Item>& items, const std::string& name, int index, size_t count) {
    if (index < 0)
        return -1;
    if (index < std::ssize(items) && items[index].name == name)
        return index;
    const int found = indexNamed(items, &Item::name, name);
    return found < 0 && items.size() == count ? index : found;
}

std::set<int> htablesOf(const Plan& plan) {
    std::set<int> htables;
    for (const Access& access : plan.read.accesses)
        htables.insert(access.htable);
    if (plan.write) {
        for (const Upkeep& upkeep : plan.write->upkeep)
            htables.insert(upkeep.node.htable);
    }
    return htables;
}

std::set<int> tablesOf(const Plan& plan) {
    std::set<int> tables;
    if (plan.statement) {
        for (const TableUse& use : plan.statement->uses)
            tables.insert(use.table);
        if (plan.statement->write)
            tables.insert(plan.statement->write->table);
    }
    return tables;
}

} // namespace

Selection::Selection(const Document& document) : document_(document) {
    connect(&document, &Document::replaced, this, &Selection::clear);
    connect(&document, &Document::changed, this, &Selection::follow);
    connect(&document, &Document::assessed, this, &Selection::follow);
}

Selection::Kind Selection::kind() const {
    if (subject_.htable >= 0) {
        if (subject_.node > 0 || (subject_.node == 0 && !subject_.key))
            return Kind::Member;
        return subject_.family >= 0 ? Kind::Family : Kind::HTable;
    }
    if (subject_.table >= 0)
        return foreignKey_ >= 0 ? Kind::Relationship : subject_.column >= 0 ? Kind::Column : Kind::Table;
    return subject_.statement >= 0 ? Kind::Statement : Kind::None;
}

void Selection::select(const Subject& subject) {
    subject_ = subject;
    foreignKey_ = -1;
    tables_.assign(subject.table >= 0 ? 1 : 0, subject.table);
    remember();
    relate();
}

void Selection::selectTables(const std::vector<int>& tables) {
    subject_ = {.table = tables.empty() ? -1 : tables.back()};
    foreignKey_ = -1;
    tables_ = tables;
    remember();
    relate();
}

void Selection::selectRelationship(int table, int foreignKey) {
    subject_ = {.table = table};
    foreignKey_ = foreignKey;
    tables_ = {table};
    remember();
    relate();
}

bool Selection::touchesStatement(int statement) const {
    const auto assessment = document_.assessment();
    if (!assessment || statement >= std::ssize(assessment->analysis.plans))
        return false;
    const Plan& plan = assessment->analysis.plans[statement];
    if (subject_.htable >= 0)
        return htablesOf(plan).contains(subject_.htable);
    if (subject_.table < 0)
        return statement == subject_.statement;
    const std::set<int> used = tablesOf(plan);
    const auto isUsed = [&](int table) { return used.contains(table); };
    return foreignKey_ >= 0 ? std::ranges::all_of(relatedTables_, isUsed) : std::ranges::any_of(tables_, isUsed);
}

void Selection::remember() {
    names_ = {};
    const Schema& schema = document_.schema();
    for (const int table : tables_)
        names_.tables.push_back(schema.tables.at(table).name);
    if (subject_.table >= 0 && subject_.column >= 0)
        names_.column = schema.tables[subject_.table].column(subject_.column).name;
    if (subject_.statement >= 0)
        names_.statement = document_.project().workload->statements.at(subject_.statement).name;
    if (subject_.htable < 0)
        return;
    const HTableLayout& htable = document_.layout().htables.at(subject_.htable);
    names_.htable = htable.name;
    names_.htableCount = document_.layout().htables.size();
    names_.familyCount = htable.families.size();
    if (subject_.family >= std::ssize(htable.families))
        subject_.family = -1;
    if (subject_.node >= std::ssize(htable.nodes))
        subject_.node = -1;
    if (subject_.family >= 0)
        names_.family = htable.families[subject_.family].name;
    if (subject_.node >= 0)
        names_.alias = htable.nodes[subject_.node].alias;
}

void Selection::follow() {
    const Schema& schema = document_.schema();
    tables_.clear();
    for (const std::string& name : names_.tables) {
        if (const auto table = schema.findTable(name))
            tables_.push_back(*table);
    }
    subject_.table = tables_.empty() ? -1 : tables_.back();
    const Table* table = tables_.empty() ? nullptr : &schema.tables[subject_.table];
    subject_.column = table && subject_.column >= 0 ? table->findColumn(names_.column).value_or(-1) : -1;
    if (!table || foreignKey_ >= std::ssize(table->foreignKeys))
        foreignKey_ = -1;
    if (subject_.statement >= 0)
        subject_.statement = indexNamed(document_.project().workload->statements, &Statement::name, names_.statement);

    if (subject_.htable >= 0)
        subject_.htable = followRenames(document_.layout().htables, names_.htable, subject_.htable, names_.htableCount);
    if (subject_.htable >= 0) {
        const HTableLayout& htable = document_.layout().htables[subject_.htable];
        subject_.family = followRenames(htable.families, names_.family, subject_.family, names_.familyCount);
        if (subject_.node >= 0)
            subject_.node = indexNamed(htable.nodes, &Node::alias, names_.alias);
    } else {
        subject_.family = subject_.node = -1;
    }
    remember();
    relate();
}

void Selection::relate() {
    relatedTables_ = {tables_.begin(), tables_.end()};
    relatedHTables_.clear();
    if (subject_.htable >= 0) {
        relatedHTables_.insert(subject_.htable);
        const std::vector<Node>& nodes = document_.layout().htables[subject_.htable].nodes;
        const auto inFamily = [&](const CellLayout& cell) { return cell.family == subject_.family; };
        for (int node = 0; node < std::ssize(nodes); ++node) {
            if (kind() == Kind::Member ? node == subject_.node
                                       : subject_.family < 0 || std::ranges::any_of(nodes[node].cells, inFamily))
                relatedTables_.insert(nodes[node].table);
        }
    } else if (subject_.table >= 0) {
        if (foreignKey_ >= 0)
            relatedTables_.insert(document_.schema().tables[subject_.table].foreignKeys[foreignKey_].table);
        const Layout& layout = document_.layout();
        for (const int table : relatedTables_) {
            for (const NodeRef place : layout.placements[table]) {
                if (subject_.column < 0 || layout.node(place).has(subject_.column))
                    relatedHTables_.insert(place.htable);
            }
        }
    } else if (const auto assessment = document_.assessment(); assessment && subject_.statement >= 0) {
        const Plan& plan = assessment->analysis.plans[subject_.statement];
        relatedTables_ = tablesOf(plan);
        relatedHTables_ = htablesOf(plan);
    }
    emit changed();
}

} // namespace rowsmith::ui
