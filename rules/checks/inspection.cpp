#include "rules/checks/inspection.h"

#include "rules/checks/support/legal_names.h"

namespace rowsmith {

Inspection::Inspection(const Analysis& inspected)
    : analysis(inspected), schema(inspected.schema()), design(*inspected.design), layout(inspected.layout),
      legalNames_(legalHTableNames(design)) {
    for (int htable = 0; htable < std::ssize(layout.htables); ++htable) {
        const std::vector<Node>& all = layout.htables[htable].nodes;
        if (!all.empty())
            htables_.push_back(htable);
        for (int node = 0; node < std::ssize(all); ++node) {
            if (!all[node].isHome)
                nodes_.push_back({htable, node});
        }
    }
}

const Traffic& Inspection::traffic() {
    if (!traffic_)
        traffic_ = trafficOf(analysis);
    return *traffic_;
}

Design& Inspection::scratch() {
    if (!scratch_)
        scratch_ = design;
    return *scratch_;
}

const ColumnStatistics& Inspection::statistics(int table, int column) const {
    return analysis.scenario->statistics.tables[table].columns[column];
}

Subject Inspection::aboutDesign() const {
    return {.label = design.name};
}

Subject Inspection::aboutHTable(int htable) const {
    return {.label = design.htables[htable].name, .htable = htable};
}

Subject Inspection::aboutFamily(int htable, int family) const {
    Subject subject = aboutHTable(htable);
    subject.label += ":" + layout.htables[htable].families[family].name;
    subject.family = family;
    return subject;
}

Subject Inspection::aboutNode(NodeRef node) const {
    Subject subject = aboutHTable(node.htable);
    if (node.node > 0)
        subject.label += "." + layout.node(node).alias;
    subject.node = node.node;
    subject.table = layout.node(node).table;
    return subject;
}

Subject Inspection::aboutKey(NodeRef node) const {
    Subject subject = aboutNode(node);
    subject.key = true;
    return subject;
}

Subject Inspection::aboutKeyField(NodeRef node, const KeyField& field) const {
    Subject subject = aboutKey(node);
    subject.label += "." + field.codec.column->name;
    subject.table = layout.node({node.htable, field.node}).table;
    subject.column = field.column;
    return subject;
}

Subject Inspection::aboutCell(NodeRef node, const CellLayout& cell) const {
    Subject subject = aboutNode(node);
    subject.label += "." + cell.codec.column->name;
    subject.family = cell.family;
    subject.column = cell.column;
    return subject;
}

Subject Inspection::aboutTable(int table, int column) const {
    const Table& source = schema.tables[table];
    return {.label = column < 0 ? source.name : source.name + "." + source.column(column).name,
            .table = table,
            .column = column};
}

Subject Inspection::aboutSearchIndex(int index) const {
    return {.label = layout.searchIndexes[index].name, .searchIndex = index};
}

Subject Inspection::aboutStatement(int statement, int htable) const {
    return {.label = statements()[statement].name, .htable = htable, .statement = statement};
}

Finding& Inspection::raise(Severity severity, Subject subject, std::string message, std::string_view detail) {
    std::string id = idOf(subject, detail);
    return findings_.emplace_back(Finding{.id = std::move(id),
                                          .rule = rule_,
                                          .severity = severity,
                                          .subject = std::move(subject),
                                          .message = std::move(message)});
}

std::string Inspection::idOf(const Subject& subject, std::string_view detail) const {
    std::string id(rule_);
    const auto add = [&](std::string_view name) { id.append(":").append(name); };
    if (subject.statement >= 0) {
        add(statements()[subject.statement].name);
    } else if (subject.htable >= 0) {
        const HTableLayout& htable = layout.htables[subject.htable];
        add(legalName(subject.htable));
        if (subject.node > 0)
            add(htable.nodes[subject.node].alias);
        if (subject.column >= 0)
            add(schema.tables[subject.table].column(subject.column).name);
        else if (subject.family >= 0)
            add(legalFamilyNames(htable)[subject.family]);
    } else if (subject.table >= 0 || subject.searchIndex >= 0) {
        add(subject.label);
    }
    if (!detail.empty())
        add(detail);
    return id;
}

} // namespace rowsmith
