#include "app/window/designing/placements.h"
#include "app/window/inspector/page.h"
#include "app/window/session/qt_text.h"
#include "model/wording.h"
#include "rules/patterns/edits.h"

#include <algorithm>

namespace rowsmith::ui {
namespace {

constexpr int mostBuckets = 256;

using KeyEdit = std::function<void(const QString& label, const std::function<void(Key&)>& change)>;

struct Candidate {
    std::string name;
    const Column* column;
};

/// The node's own columns, and those of the tables that are copied beside them.
void addCandidates(std::vector<Candidate>& found, const Layout& layout, const HTableLayout& htable, int index,
                   bool own) {
    const Node& node = htable.nodes[index];
    const Table& table = layout.table(node);
    for (int column = 0; column < table.width(); ++column)
        found.push_back({(own ? "" : node.alias + ".") + table.column(column).name, &table.column(column)});
    for (const int child : node.children) {
        if (htable.nodes[child].kind == MemberKind::Copy)
            addCandidates(found, layout, htable, child, false);
    }
}

QString partName(const KeyPart& part) {
    return part.column.empty() ? '"' + qt(part.constant) + '"' : qt(part.column);
}

void addParts(FormLines& lines, const Key& key, const KeyEdit& edit) {
    QVariantList parts;
    for (const KeyPart& part : key.parts)
        parts << QVariantMap{{"name", partName(part)},
                             {"descending", part.descending},
                             {"constant", part.column.empty()},
                             {"encoding", part.encoding == Encoding::Default ? "" : qt(nameOf(part.encoding))}};
    lines.custom("KeyLine", "Key parts", parts, [key, edit](const QVariant& input) {
        const QVariantMap request = input.toMap();
        const int part = request["part"].toInt();
        const QString name = partName(key.parts.at(part));
        if (request["do"] == "move")
            edit("move " + name + " in the key",
                 [&](Key& changed) { moveKeyPart(changed, part, request["before"].toInt()); });
        else if (request["do"] == "turn")
            edit("turn the order of " + name, [&](Key& changed) { changed.parts[part].descending ^= true; });
        else if (key.parts.size() > 1)
            edit("remove " + name + " from the key", [&](Key& changed) {
                changed.parts.erase(changed.parts.begin() + part);
                changed.salt.parts = std::min<int>(changed.salt.parts, changed.parts.size());
            });
    });
}

void addNewPart(FormLines& lines, const Key& key, const std::vector<Candidate>& candidates, const KeyEdit& edit) {
    QStringList names;
    for (const Candidate& candidate : candidates) {
        if (std::ranges::none_of(key.parts, [&](const KeyPart& part) { return sameName(part.column, candidate.name); }))
            names << qt(candidate.name);
    }
    if (names.isEmpty())
        return;
    lines.choice("Add a part", names, -1, [names, edit](int index) {
        edit("add " + names[index] + " to the key",
             [&](Key& changed) { changed.parts.push_back({names[index].toStdString()}); });
    });
    lines.with("placeholder", "Choose a column");
}

void addSalt(FormLines& lines, const Key& key, const KeyEdit& edit) {
    std::set<int> usual{0, 2, 4, 8, 16, 32, 64, 128, mostBuckets, key.salt.buckets};
    const QList<int> counts(usual.begin(), usual.end());
    QStringList names;
    for (const int count : counts)
        names << (count == 0 ? "None" : qt(counted(count, "bucket")));
    lines.choice("Salt", names, counts.indexOf(key.salt.buckets), [counts, edit](int index) {
        edit("change the salt", [&](Key& changed) {
            changed.salt = counts[index] == 0 ? Salt() : Salt{counts[index], changed.salt.parts, changed.salt.random};
        });
    });
    lines.with("hint",
               "A first byte, worked out from the key, that spreads writes of neighbouring keys over the servers.");
    if (key.salt.buckets == 0)
        return;
    QStringList sources{"The whole key"};
    std::vector<std::string> leading;
    for (const KeyPart& part : key.parts) {
        leading.push_back(partName(part).toStdString());
        sources << qt(joined(leading));
    }
    sources << "Chance (not findable)";
    const int random = static_cast<int>(sources.size()) - 1;
    lines.choice("Salted by", sources, key.salt.random ? random : std::min(key.salt.parts, random - 1),
                 [random, edit](int index) {
                     edit("change the salt", [&](Key& changed) {
                         changed.salt = {changed.salt.buckets, index == random ? 0 : index, index == random};
                     });
                 });
    lines.with("hint", "A query that knows these parts reads one bucket. Any other reads them all.");
}

void addSpelling(FormLines& lines, const Key& key, const std::vector<Candidate>& candidates, bool isRowKey,
                 const KeyEdit& edit) {
    for (size_t index = 0; index < key.parts.size(); ++index) {
        const KeyPart& part = key.parts[index];
        const auto found =
            std::ranges::find_if(candidates, [&](const Candidate& each) { return sameName(each.name, part.column); });
        if (part.column.empty())
            lines.text("Constant", part.constant, [=](const std::string& text) {
                edit("change a constant of the key", [&](Key& changed) { changed.parts[index].constant = text; });
            });
        else if (found != candidates.end())
            addEncodingLines(lines, qt(part.column), *found->column, part.encoding, part.width,
                             [=](Encoding encoding, int width) {
                                 edit("change the encoding of " + qt(part.column), [&](Key& changed) {
                                     changed.parts[index].encoding = encoding;
                                     changed.parts[index].width = width;
                                 });
                             });
    }
    lines.text("Add a constant", "", [edit](const std::string& text) {
        edit("add a constant to the key", [&](Key& changed) { changed.parts.push_back({.constant = text}); });
    });
    if (!isRowKey)
        return;
    lines.text("Separator", key.separator, [edit](const std::string& text) {
        edit("change the separator", [&](Key& changed) { changed.separator = text; });
    });
    lines.with("placeholder", "none (safe)");
    lines.with("hint",
               "For a key that you have already, such as id#date: its parts are then text with this between them.");
    lines.number("Salt buckets", key.salt.buckets, 0, mostBuckets, [edit](int buckets) {
        edit("change the salt", [&](Key& changed) { changed.salt.buckets = buckets; });
    });
}

} // namespace

void addKeyEditor(Page& page, NodeRef node) {
    Design scratch = page.document.design();
    const Key key = editableKey(scratch, page.layout, node);
    const KeyEdit edit = [editor = page.edit, node](const QString& label, const std::function<void(Key&)>& change) {
        editor.design(label, [&](Design& design, const Layout& layout) { change(editableKey(design, layout, node)); });
    };
    std::vector<Candidate> candidates;
    addCandidates(candidates, page.layout, page.layout.htables[node.htable], node.node, true);

    addParts(page.lines, key, edit);
    addNewPart(page.lines, key, candidates, edit);
    if (node.node == 0) {
        addSalt(page.lines, key, edit);
        page.lines.custom("SampleKeysLine", "Sample keys, as HBase sorts them", page.sampleKeys);
    }
    if (page.fold(page.lines, "Key encodings"))
        addSpelling(page.lines, key, candidates, node.node == 0, edit);
}

} // namespace rowsmith::ui
