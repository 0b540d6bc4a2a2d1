#include "app/window/session/selection.h"

#include "model/index_list.h"

#include <algorithm>
#include <utility>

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
    for (const Access& access : plan.read.accesses) {
        if (access.readsHTable())
            htables.insert(access.htable);
    }
    if (plan.write) {
        for (const Upkeep& upkeep : plan.write->upkeep)
            htables.insert(upkeep.node.htable);
    }
    return htables;
}

/// Its search indexes, and -1 if it uses the SQL database.
std::set<int> outsideOf(const Plan& plan) {
    std::set<int> used;
    for (const Access& access : plan.read.accesses) {
        if (!access.readsHTable())
            used.insert(access.outside.searchIndex);
    }
    if (plan.write) {
        for (const OutsideUpkeep& upkeep : plan.write->outsideUpkeep)
            used.insert(upkeep.searchIndex);
    }
    return used;
}

std::set<TableColumn> columnsOf(const Plan& plan, const Schema& schema) {
    std::set<TableColumn> columns;
    if (!plan.statement)
        return columns;
    for (const TableUse& use : plan.statement->uses) {
        for (const int column : use.columns)
            columns.insert({use.table, column});
    }
    if (const auto& write = plan.statement->write) {
        for (int column = 0; column < std::ssize(schema.tables[write->table].columns); ++column) {
            if (plan.statement->kind != StatementKind::Update ||
                std::ranges::count(write->assignments, column, &Assignment::column) > 0)
                columns.insert({write->table, column});
        }
    }
    return columns;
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
    if (subject_.searchIndex >= 0)
        return Kind::SearchIndex;
    if (subject_.table >= 0)
        return foreignKey_ >= 0 ? Kind::Relationship : subject_.column >= 0 ? Kind::Column : Kind::Table;
    return subject_.statement >= 0 ? Kind::Statement : subject_.relational ? Kind::Relational : Kind::None;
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
    if (kind() == Kind::SearchIndex || kind() == Kind::Relational)
        return outsideOf(plan).contains(subject_.searchIndex);
    if (subject_.table < 0)
        return statement == subject_.statement;
    if (kind() == Kind::Column)
        return columnsOf(plan, document_.schema()).contains({subject_.table, subject_.column});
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
    if (subject_.searchIndex >= 0) {
        names_.searchIndex = document_.layout().searchIndexes.at(subject_.searchIndex).name;
        names_.searchIndexCount = document_.layout().searchIndexes.size();
    }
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
    const std::vector<int> before = std::exchange(tables_, {});
    for (size_t i = 0; i < before.size(); ++i) {
        // All of a large schema may be selected, and most edits move no table.
        if (before[i] < std::ssize(schema.tables) && schema.tables[before[i]].name == names_.tables[i])
            tables_.push_back(before[i]);
        else if (const auto table = schema.findTable(names_.tables[i]))
            tables_.push_back(*table);
    }
    subject_.table = tables_.empty() ? -1 : tables_.back();
    const Table* table = tables_.empty() ? nullptr : &schema.tables[subject_.table];
    subject_.column = table && subject_.column >= 0 ? table->findColumn(names_.column).value_or(-1) : -1;
    if (!table || foreignKey_ >= std::ssize(table->foreignKeys))
        foreignKey_ = -1;
    if (subject_.statement >= 0)
        subject_.statement = indexNamed(document_.project().workload->statements, &Statement::name, names_.statement);

    if (subject_.searchIndex >= 0)
        subject_.searchIndex = followRenames(document_.layout().searchIndexes, names_.searchIndex, subject_.searchIndex,
                                             names_.searchIndexCount);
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
    relatedSearchIndexes_.clear();
    relatedColumns_.clear();
    if (subject_.htable >= 0) {
        relateHTable();
    } else if (kind() == Kind::SearchIndex) {
        const SearchIndexLayout& index = document_.layout().searchIndexes[subject_.searchIndex];
        relatedSearchIndexes_.insert(subject_.searchIndex);
        if (index.table >= 0)
            relatedTables_.insert(index.table);
        for (const int column : index.columns)
            relatedColumns_.insert({index.table, column});
    } else if (subject_.table >= 0) {
        relateTables();
    } else if (kind() == Kind::Relational) {
        relatedTables_ = document_.layout().relational;
    } else if (const auto assessment = document_.assessment(); assessment && subject_.statement >= 0) {
        const Plan& plan = assessment->analysis.plans[subject_.statement];
        relatedTables_ = tablesOf(plan);
        relatedHTables_ = htablesOf(plan);
        relatedSearchIndexes_ = outsideOf(plan);
        relatedSearchIndexes_.erase(-1);
        relatedColumns_ = columnsOf(plan, document_.schema());
    }
    emit changed();
}

void Selection::relateHTable() {
    relatedHTables_.insert(subject_.htable);
    const std::vector<Node>& nodes = document_.layout().htables[subject_.htable].nodes;
    for (int index = 0; index < std::ssize(nodes); ++index) {
        if (kind() == Kind::Member && index != subject_.node)
            continue;
        if (kind() != Kind::Family)
            relatedTables_.insert(nodes[index].table);
        for (const CellLayout& cell : nodes[index].cells) {
            if (kind() == Kind::HTable || (subject_.family >= 0 && cell.family != subject_.family))
                continue;
            relatedTables_.insert(nodes[index].table);
            if (cell.column >= 0)
                relatedColumns_.insert({nodes[index].table, cell.column});
        }
    }
}

void Selection::relateTables() {
    if (foreignKey_ >= 0) {
        const ForeignKey& key = document_.schema().tables[subject_.table].foreignKeys[foreignKey_];
        relatedTables_.insert(key.table);
        for (const int column : key.columns)
            relatedColumns_.insert({subject_.table, column});
        for (const int column : key.references)
            relatedColumns_.insert({key.table, column});
    } else if (subject_.column >= 0) {
        relatedColumns_.insert({subject_.table, subject_.column});
    }
    const Layout& layout = document_.layout();
    for (const int table : relatedTables_) {
        for (const NodeRef place : layout.placements[table]) {
            if (subject_.column < 0 || layout.node(place).has(subject_.column))
                relatedHTables_.insert(place.htable);
        }
    }
    for (int index = 0; foreignKey_ < 0 && index < std::ssize(layout.searchIndexes); ++index) {
        const SearchIndexLayout& each = layout.searchIndexes[index];
        if (relatedTables_.contains(each.table) && (subject_.column < 0 || contains(each.columns, subject_.column)))
            relatedSearchIndexes_.insert(index);
    }
}

} // namespace rowsmith::ui
