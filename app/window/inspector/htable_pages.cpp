#include "app/window/canvas/htable_card.h"
#include "app/window/inspector/page.h"
#include "app/window/session/qt_text.h"
#include "model/wording.h"

#include <QRegularExpression>

#include <algorithm>
#include <climits>
#include <cmath>

namespace rowsmith::ui {
namespace {

/// From the last assessment, if that knew this HTable by its present shape.
const HTableSize* sizeOf(const Page& page) {
    const auto& assessment = page.document.lastAssessment();
    if (!assessment || assessment->analysis.sizes.size() != page.layout.htables.size())
        return nullptr;
    const HTableSize& size = assessment->analysis.sizes[page.subject.htable];
    return size.families.size() == page.layout.htables[page.subject.htable].families.size() ? &size : nullptr;
}

std::string splitsText(const std::vector<std::string>& splits) {
    QStringList points;
    for (const std::string& split : splits)
        points << qt(printableBytes(split)).replace(',', "\\x2C").replace(' ', "\\x20");
    return points.join(", ").toStdString();
}

std::vector<std::string> parseSplits(const std::string& text) {
    std::vector<std::string> splits;
    for (const QString& point : qt(text).split(QRegularExpression("[, ]+"), Qt::SkipEmptyParts))
        splits.push_back(
            QByteArray::fromPercentEncoding(point.toUtf8().replace('%', "%25").replace("\\x", "%")).toStdString());
    return splits;
}

template <typename Value>
auto setter(const Page& page, const QString& label, Value HTable::* field) {
    return [edit = page.edit, index = page.subject.htable, label, field](const Value& value) {
        edit.htable(label, index, [&](HTable& htable) { htable.*field = value; });
    };
}

void addAdvanced(Page& page, const HTable& htable) {
    FormLines& lines = page.lines;
    lines.number("First regions", htable.regions, 0, 100'000,
                 setter(page, "change the number of regions", &HTable::regions));
    lines.with("hint", "How many regions it is created with. With 0 that follows its size and its salt.");
    lines.text("Split points", splitsText(htable.splits),
               [set = setter(page, "change the split points", &HTable::splits)](const std::string& text) {
                   set(parseSplits(text));
               });
    lines.with("placeholder", "from the keys");
    lines.with("hint", "Raw bytes with commas between, such as a, m, \\x80.");
    lines.text("Note", htable.note, setter(page, "change the note", &HTable::note));
    lines.toggle("Short qualifiers", htable.shortQualifiers,
                 setter(page, "change the qualifiers", &HTable::shortQualifiers));
    lines.with("hint", "Every cell stores its column's name. One or two letters save space, but are harder to read.");
    lines.toggle("The advisor must keep it as it is", htable.pinned,
                 setter(page, "pin or unpin " + qt(htable.name), &HTable::pinned));
    addSafeguards<HTable>(
        lines, htable,
        [edit = page.edit, index = page.subject.htable](const QString& label, bool HTable::* field, bool on) {
            edit.htable(label, index, [&](HTable& changed) { changed.*field = on; });
        });
}

void addLostRoot(Page& page, const HTable& htable) {
    page.lines.note("The source has no table of this name. Give the one that took its place, or remove the HTable.",
                    "error");
    page.lines.text("Root table", htable.root,
                    [edit = page.edit, index = page.subject.htable](const std::string& root) {
                        edit.htable("change the root table", index, [&](HTable& changed) {
                            for (Family& family : changed.families) {
                                for (Member& member : family.members)
                                    member.table = member.kind == MemberKind::Root ? root : member.table;
                            }
                            changed.root = root;
                        });
                    });
}

std::function<void(const QString&, const std::function<void(Family&)>&)> familyEditor(const Page& page) {
    return [edit = page.edit, subject = page.subject,
            name = page.layout.htables[page.subject.htable].families[page.subject.family].name](
               const QString& label, const std::function<void(Family&)>& change) {
        edit.htable(label, subject.htable, [&](HTable& htable) {
            if (htable.families.empty())
                htable.families.push_back({name, {{htable.root}}});
            change(htable.families.at(subject.family));
        });
    };
}

void addFamilySettings(Page& page, const FamilySettings& settings) {
    FormLines& lines = page.lines;
    const auto set = [edit = familyEditor(page)]<typename Value>(const char* what, Value FamilySettings::* field) {
        return [=](auto value) {
            edit(QString("change the family's ") + what,
                 [&](Family& family) { family.settings.*field = static_cast<Value>(value); });
        };
    };
    lines.heading("Settings");
    lines.choice("Compression", {"None", "GZ (smallest)", "Snappy", "LZ4"}, static_cast<int>(settings.compression),
                 set("compression", &FamilySettings::compression));
    lines.with("hint", "Makes its files smaller on disk.");
    lines.choice("Block encoding", {"None", "FAST_DIFF"}, static_cast<int>(settings.encoding),
                 set("block encoding", &FamilySettings::encoding));
    lines.with("hint", "FAST_DIFF stores only how each cell's key differs from the last, on disk and in the cache.");
    lines.choice("Bloom filter", {"None", "By row", "By row and column"}, static_cast<int>(settings.bloom),
                 set("Bloom filter", &FamilySettings::bloom));
    lines.with("hint", "Lets a Get skip the files that do not have its row.");
    lines.number("Versions", settings.versions, 1, INT_MAX, set("versions", &FamilySettings::versions));
    lines.with("hint", "How many values of each cell are kept, the present one included.");
    lines.number("Expiry, seconds", settings.ttlSeconds, 0, INT_MAX, set("expiry", &FamilySettings::ttlSeconds));
    lines.with("hint", "The TTL: a cell is deleted this long after it was written. With 0 it stays for ever.");
    if (!page.fold(lines, "Advanced"))
        return;
    lines.number("Block bytes", settings.blockSize, 1024, 16 << 20, set("block size", &FamilySettings::blockSize));
    lines.with("hint", "A read fetches whole blocks. Small ones suit Gets, and large ones suit scans.");
    lines.toggle("Keep large values in files of their own (MOB)", settings.mob,
                 set("MOB setting", &FamilySettings::mob));
    if (settings.mob)
        lines.number("From bytes", settings.mobThreshold, 0, INT_MAX,
                     set("MOB threshold", &FamilySettings::mobThreshold));
}

} // namespace

void describeHTable(Page& page) {
    const int index = page.subject.htable;
    const HTable& htable = page.document.design().htables[index];
    const HTableLayout& resolved = page.layout.htables[index];
    FormLines& lines = page.lines;
    page.icon = "htable";
    page.kind = "HTable, a row for each row of " + qt(htable.root);
    page.title = qt(htable.name);
    lines.text("Name", htable.name, setter(page, "rename " + page.title, &HTable::name));
    if (resolved.nodes.empty()) {
        addLostRoot(page, htable);
        return;
    }
    lines.heading("Row key");
    lines.with("hint", "HBase keeps rows sorted by this key. A query is quick if it knows the leading parts.");
    addKeyEditor(page, {index, 0});
    lines.button("search", "See a row as HBase stores it…",
                 [&session = page.edit.session()] { session.openDialog("RowDialog"); });
    addFindingLinks(page, [index](const Subject& subject) { return subject.htable == index; });

    const HTableSize* size = sizeOf(page);
    lines.heading("Families");
    for (int family = 0; family < std::ssize(resolved.families); ++family)
        lines.link("family", qt(resolved.families[family].name), "settings",
                   page.edit.goTo({.htable = index, .family = family}));
    if (size) {
        lines.heading("Size");
        lines.with("badge", "estimated");
        lines.fact("Rows", qt(countText(size->rows)));
        lines.fact("On disk", qt(bytesText(size->storedBytes) + " in " + counted(std::ceil(size->regions), "region")));
        lines.fact("Largest row", qt(bytesText(size->largestRowBytes)));
    }
    addStatementLinks(page);
    if (page.fold(lines, "Advanced"))
        addAdvanced(page, htable);
}

void describeFamily(Page& page) {
    const Subject& subject = page.subject;
    const HTableLayout& htable = page.layout.htables[subject.htable];
    const FamilyLayout& family = htable.families[subject.family];
    page.icon = "family";
    page.kind = "Column family of " + qt(htable.name);
    page.title = qt(family.name);
    page.lines.text("Name", family.name, [edit = familyEditor(page)](const std::string& name) {
        edit("rename the family", [&](Family& changed) { changed.name = name; });
    });
    page.lines.with("hint", "Every cell stores it, so keep it to a letter or two.");
    page.lines.heading("Members");
    for (int node = 0; node < std::ssize(htable.nodes); ++node) {
        if (std::ranges::count(htable.nodes[node].cells, subject.family, &CellLayout::family) > 0)
            page.lines.link("table", qt(htable.nodes[node].alias), roleOf(htable.nodes[node]),
                            page.edit.goTo({.htable = subject.htable, .family = subject.family, .node = node}));
    }
    addFamilySettings(page, family.settings);
    if (const HTableSize* size = sizeOf(page)) {
        const FamilySize& own = size->families[subject.family];
        page.lines.heading("Size");
        page.lines.with("badge", "estimated");
        page.lines.fact("Cells", qt(countText(own.cells) + " in " + counted(own.rows, "row")));
        page.lines.fact("On disk", qt(bytesText(own.storedBytes)));
        page.lines.fact("Values", qt(bytesText(own.valueBytes) + " of " + bytesText(own.bytes) + " before encoding"));
    }
    addFindingLinks(
        page, [&](const Subject& other) { return other.htable == subject.htable && other.family == subject.family; });
}

} // namespace rowsmith::ui
