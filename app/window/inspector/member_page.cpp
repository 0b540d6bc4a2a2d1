#include "app/window/inspector/page.h"
#include "app/window/session/qt_text.h"
#include "model/layout/path.h"
#include "model/wording.h"
#include "rules/patterns/edits.h"

#include <algorithm>

namespace rowsmith::ui {
namespace {

struct KindWords {
    const char* name;
    const char* meaning;
};

constexpr std::array<KindWords, 6> kindWords{{
    {"Root", "Each of its rows is a row of this HTable."},
    {"Copied", "Its columns are repeated in each row that refers to it. Reads need no join, and a change is written to "
               "every copy."},
    {"Nested (wide)", "Its rows are cells in their parent's row, so one Get reads them all. A parent with very many "
                      "makes a very wide row."},
    {"Keys only", "The parent's row lists its keys. Its columns are fetched from another HTable."},
    {"Own rows (tall)",
     "Its rows lie straight after their parent's, so one scan reads them all, however many there are."},
    {"Pivoted", "Each attribute's name becomes a column of the parent's row."},
}};

using MemberEdit = std::function<bool(const QString& label, const std::function<void(Member&)>& change)>;

/// Changes every member that makes the node, as they must agree.
MemberEdit memberEditor(const Page& page, NodeRef ref) {
    return [edit = page.edit, ref,
            origins = page.layout.node(ref).origins](const QString& label, const std::function<void(Member&)>& change) {
        return edit.htable(label, ref.htable, [&](HTable& htable) {
            for (const MemberAddress& address : origins)
                change(memberAt(htable, address));
        });
    };
}

std::string pathText(const Path& path) {
    std::vector<std::string> steps;
    steps.reserve(path.size());
    for (const auto& step : path)
        steps.push_back(joined(step));
    return joined(steps, " > ");
}

Path parsePath(const std::string& text) {
    Path path;
    for (const QString& step : qt(text).split('>', Qt::SkipEmptyParts)) {
        path.emplace_back();
        for (const QString& column : step.split(',', Qt::SkipEmptyParts))
            path.back().push_back(column.trimmed().toStdString());
    }
    return path;
}

void addKindAndPath(Page& page, NodeRef ref) {
    const Schema& schema = page.document.schema();
    const Node& node = page.layout.node(ref);
    const MemberEdit edit = memberEditor(page, ref);
    std::vector<MemberKind> kinds{node.kind};
    if (node.refersToParent && node.foreignKey) {
        kinds = {MemberKind::Nested, MemberKind::Rows, MemberKind::References, MemberKind::Pivot};
        if (node.kind == MemberKind::Copy || page.layout.table(node).isUnique(node.foreignKey->columns, true))
            kinds.insert(kinds.begin(), MemberKind::Copy);
    } else if (node.parent >= 0) {
        kinds = {MemberKind::Copy, MemberKind::References};
    }
    if (std::ranges::count(kinds, node.kind) == 0)
        kinds.push_back(node.kind);
    QStringList names;
    for (const MemberKind kind : kinds)
        names << kindWords.at(static_cast<size_t>(kind)).name;
    page.lines.choice("Stored as", names, static_cast<int>(std::ranges::find(kinds, node.kind) - kinds.begin()),
                      [=, alias = qt(node.alias)](int index) {
                          edit("change how " + alias + " is stored",
                               [&](Member& member) { member.kind = kinds[index]; });
                      });
    page.lines.note(kindWords.at(static_cast<size_t>(node.kind)).meaning);
    if (node.parent < 0 || !node.foreignKey)
        return;

    const Node& parent = page.layout.node({ref.htable, node.parent});
    std::vector<Hop> hops = hopsBetween(schema, parent.table, node.table);
    std::erase_if(hops, [&](const Hop& hop) { return hop.backward != node.refersToParent; });
    QStringList ways;
    for (const Hop& hop : hops)
        ways << qt(schema.tables[hop.owner].name + "." +
                   joined(schema.tables[hop.owner].columnNames(hop.key->columns)));
    const int current = static_cast<int>(std::ranges::find(hops, node.foreignKey, &Hop::key) - hops.begin());
    std::vector<Path> paths;
    paths.reserve(hops.size());
    for (const Hop& hop : hops)
        paths.push_back(spellPath(schema, {hop}));
    if (hops.size() > 1 && (node.parent == 0 || !parent.origins.empty()))
        page.lines.choice("Joined by", ways, current, [=](int index) {
            edit("change the join", [&](Member& member) { member.via = paths[index]; });
        });
    else
        page.lines.fact("Joined by", ways.value(current));
}

void addColumns(Page& page, NodeRef ref) {
    const Node& node = page.layout.node(ref);
    const Table& table = page.layout.table(node);
    const HTableLayout& htable = page.layout.htables[ref.htable];
    QStringList places{"Not stored"};
    for (const FamilyLayout& family : htable.families)
        places << "Family " + qt(family.name);
    places << "A new family";
    const int families = static_cast<int>(htable.families.size());
    page.lines.heading("Columns");
    for (int column = 0; column < std::ssize(table.columns); ++column) {
        const ColumnPlace& place = node.places[column];
        const QString name = qt(table.columns[column].name);
        if (place.kind == ColumnPlace::Kind::Field || place.kind == ColumnPlace::Kind::Parent) {
            page.lines.fact(name, place.kind == ColumnPlace::Kind::Field ? "in the key" : "known from the parent");
            continue;
        }
        page.lines.choice(
            name, places, node.has(column) ? node.cells[place.index].family + 1 : 0, [=, edit = page.edit](int choice) {
                edit.design((choice == 0 ? "stop storing " : "move ") + name,
                            [&](Design& design, const Layout& layout) {
                                if (choice == 0)
                                    removeColumns(design, layout, ref, {column});
                                else
                                    moveColumns(design, layout, ref, {column}, choice > families ? -1 : choice - 1);
                            });
            });
    }
}

void addColumnSettings(Page& page, NodeRef ref) {
    const Node& node = page.layout.node(ref);
    const Table& table = page.layout.table(node);
    QStringList names;
    std::vector<Subject> subjects;
    int chosen = 0;
    for (const CellLayout& cell : node.cells) {
        if (cell.column < 0)
            continue;
        chosen = cell.column == page.subject.column && page.subject.table == node.table ? static_cast<int>(names.size())
                                                                                        : chosen;
        names << qt(table.column(cell.column).name);
        subjects.push_back({.htable = ref.htable,
                            .family = page.subject.family,
                            .node = ref.node,
                            .table = node.table,
                            .column = cell.column});
    }
    if (names.isEmpty() || !page.fold(page.lines, "Cell encodings"))
        return;
    page.lines.choice("Column", names, chosen, [subjects, selection = page.edit.session().selection()](int index) {
        selection->select(subjects[index]);
    });

    const int column = subjects[chosen].column;
    Design scratch = page.document.design();
    const MemberColumn settings = editableColumn(scratch, page.layout, ref, column);
    const auto change = [edit = page.edit, ref, column,
                         name = names[chosen]](const std::function<void(MemberColumn&)>& apply) {
        edit.design("change the cell of " + name,
                    [&](Design& design, const Layout& layout) { apply(editableColumn(design, layout, ref, column)); });
    };
    addEncodingLines(page.lines, "Encoding", table.column(column), settings.encoding, settings.width,
                     [change](Encoding encoding, int width) {
                         change([&](MemberColumn& each) {
                             each.encoding = encoding;
                             each.width = width;
                         });
                     });
    page.lines.text("Qualifier", settings.qualifier,
                    [change](const std::string& text) { change([&](MemberColumn& each) { each.qualifier = text; }); });
    page.lines.with("placeholder", qt(printableBytes(node.cells[node.places[column].index].qualifier)));
    page.lines.with("hint", "The column's name in HBase.");
    if (table.column(column).type.isInteger() || settings.counter)
        page.lines.toggle("A counter, for Increment", settings.counter,
                          [change](bool on) { change([&](MemberColumn& each) { each.counter = on; }); });
    if (table.column(column).type.kind == TypeKind::Json || settings.pivot)
        page.lines.toggle("A cell for each attribute", settings.pivot,
                          [change](bool on) { change([&](MemberColumn& each) { each.pivot = on; }); });
}

void renameInKeys(std::vector<Member>& members, const std::function<void(Key&)>& rename) {
    for (Member& member : members) {
        rename(member.key);
        renameInKeys(member.members, rename);
    }
}

void addAlias(Page& page, NodeRef ref, const Member& member) {
    const Node& node = page.layout.node(ref);
    page.lines.text("Alias", member.alias,
                    [edit = page.edit, subject = page.subject, origins = node.origins, was = node.alias + ".",
                     table = member.table](const std::string& alias) {
                        const auto rename = [&](Key& key) {
                            for (KeyPart& part : key.parts) {
                                if (sameName(part.column.substr(0, was.size()), was))
                                    part.column.replace(0, was.size() - 1, alias.empty() ? table : alias);
                            }
                        };
                        edit.htable("change the alias", subject.htable, [&](HTable& htable) {
                            for (const MemberAddress& address : origins)
                                memberAt(htable, address).alias = alias;
                            rename(htable.key);
                            for (Family& family : htable.families)
                                renameInKeys(family.members, rename);
                        });
                        edit.session().selection()->select(subject);
                    });
    page.lines.with("placeholder", qt(node.alias));
    page.lines.with("hint", "Tells two uses of one table apart, and starts its qualifiers.");
}

void addAdvanced(Page& page, NodeRef ref) {
    HTable htable = page.document.design().htables[ref.htable];
    const Member& member = memberAt(htable, page.layout.node(ref).origins.front());
    const MemberEdit edit = memberEditor(page, ref);
    if (ref.node > 0) {
        addAlias(page, ref, member);
        page.lines.text("Path", member.via ? pathText(*member.via) : "", [edit](const std::string& text) {
            edit("change the path",
                 [&](Member& changed) { changed.via = text.empty() ? std::nullopt : std::optional(parsePath(text)); });
        });
        page.lines.with("placeholder", member.via ? "no parent" : "the shortest");
        page.lines.with("hint", "The foreign keys that lead to it from its parent, such as order_id > customer_id.");
    }
    addSafeguards<Member>(page.lines, member, [edit](const QString& label, bool Member::* field, bool on) {
        edit(label, [&](Member& changed) { changed.*field = on; });
    });
}

} // namespace

void describeMember(Page& page) {
    const NodeRef ref{page.subject.htable, page.subject.node};
    const Node& node = page.layout.node(ref);
    page.icon = "table";
    page.kind = (ref.node == 0 ? "Root table of " : "Member of ") + qt(page.layout.htables[ref.htable].name);
    page.title = qt(node.alias);
    if (ref.node > 0 && node.origins.empty()) {
        page.lines.note(node.isHome ? "Rows that have no parent to stand under are kept here, so that none is lost."
                                    : "A path to another member passes through this table, so its keys are kept.");
        return;
    }
    if (ref.node > 0) {
        addKindAndPath(page, ref);
    } else {
        page.lines.note(kindWords[0].meaning);
        page.lines.button("key", "Edit the row key", page.edit.goTo({.htable = ref.htable}));
    }
    if (ref.node > 0 && node.kind != MemberKind::Copy) {
        page.lines.heading("Order under the parent");
        addKeyEditor(page, ref);
    }
    addColumns(page, ref);
    addFindingLinks(page, [&](const Subject& other) { return other.htable == ref.htable && other.node == ref.node; });
    addColumnSettings(page, ref);
    if (!node.origins.empty() && page.fold(page.lines, "Advanced"))
        addAdvanced(page, ref);
}

} // namespace rowsmith::ui
