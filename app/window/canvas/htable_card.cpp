#include "app/window/canvas/htable_card.h"

#include "app/window/canvas/drawing.h"
#include "app/window/look/theme.h"
#include "app/window/session/qt_text.h"
#include "model/wording.h"

#include <QPainter>

#include <algorithm>

namespace rowsmith::ui {
namespace {

constexpr double inset = 8;
constexpr double keyIconWidth = 22;
constexpr double familyTitleHeight = 22;
constexpr double memberHeight = 36;
constexpr double stripHeight = 22;
constexpr double indent = 10;

void layOutKey(HTableCard& card, const Layout& layout, const HTableLayout& htable, double width) {
    const RowKeyLayout& key = htable.nodes.empty() ? RowKeyLayout() : htable.nodes[0].key;
    const double left = inset + keyIconWidth;
    const QRectF room(left, htableHeaderHeight + 7, width - inset - left, chipHeight);
    const auto add = [&](const QString& text, int part) { addChip(card.chips, room, text, part); };
    if (key.salt.buckets > 0)
        add(QString("salt ×%1").arg(key.salt.buckets), -1);
    for (int part = 0; part < std::ssize(key.fields); ++part)
        add(qt(fieldName(layout, htable, 0, key.fields[part])) + (key.fields[part].codec.descending ? " ↓" : ""), part);
    card.key = {4, htableHeaderHeight + 3, width - 8,
                (card.chips.empty() ? room : card.chips.back().rect).bottom() + 1 - htableHeaderHeight};
}

void addMembers(HTableCard::FamilyBox& box, const HTableLayout& htable, int family, int index, int depth) {
    const Node& node = htable.nodes[index];
    const bool shows = std::ranges::count(node.cells, family, &CellLayout::family) > 0 ||
                       (node.cells.empty() && std::ranges::count(node.origins, family, &MemberAddress::family) > 0);
    if (shows) {
        box.members.push_back(
            {{box.rect.left(), box.rect.bottom(), box.rect.width(), memberHeight}, index, std::min(depth, 4)});
        box.rect.setHeight(box.rect.height() + memberHeight);
    }
    for (const int child : node.children)
        addMembers(box, htable, family, child, depth + (shows ? 1 : 0));
}

void paintMember(QPainter& painter, const Palette& colors, const Layout& layout, const Node& node, int family,
                 const HTableCard::MemberRow& row) {
    QRectF line(row.rect.left() + 2 * inset + row.depth * indent, row.rect.top() + 1, 0, 18);
    line.setRight(row.rect.right() - 6);
    fillRounded(painter, {line.left() - inset, line.top() + 3, 3, memberHeight - 9}, 1.5, colors.hue(node.table));
    const QColor ink = node.kind == MemberKind::Root || node.origins.empty() ? colors.mutedText
                                                                             : colors.hue(static_cast<int>(node.kind));
    const double used = drawPill(painter, line, roleOf(node), ink);
    QFont font = Theme::smallFont();
    font.setWeight(QFont::Medium);
    drawLabel(painter, line.adjusted(0, 0, -used - 4, 0), qt(node.alias), font, colors.text);

    std::vector<std::string> columns;
    constexpr size_t mostNamed = 16;
    for (const CellLayout& cell : node.cells) {
        if (cell.family == family && cell.column >= 0 && columns.size() < mostNamed)
            columns.push_back(layout.table(node).column(cell.column).name);
    }
    font = Theme::captionFont();
    font.setWeight(QFont::Normal);
    drawLabel(painter, {line.left(), line.bottom(), line.width(), 14},
              columns.empty() ? "only its key" : qt(joined(columns)), font, colors.faintText);
}

} // namespace

HTableCard layOutCard(const Layout& layout, int index, double width) {
    const HTableLayout& htable = layout.htables[index];
    HTableCard card;
    layOutKey(card, layout, htable, width);
    double y = card.key.bottom() + 3;
    for (int family = 0; family < std::ssize(htable.families); ++family) {
        HTableCard::FamilyBox& box = card.families.emplace_back();
        box.rect = {inset, y, width - 2 * inset, familyTitleHeight};
        for (int node = 0; node < std::ssize(htable.nodes); ++node) {
            if (htable.nodes[node].parent < 0)
                addMembers(box, htable, family, node, 0);
        }
        box.rect.setHeight(box.rect.height() + 2);
        y = box.rect.bottom() + 5;
    }
    card.newFamily = {inset, y, width - 2 * inset, stripHeight};
    card.size = {width, card.newFamily.bottom() + inset};
    return card;
}

DesignHit HTableCard::hit(int htable, QPointF point) const {
    using Part = DesignHit::Part;
    for (const Chip& chip : chips) {
        if (chip.item >= 0 && chip.rect.contains(point))
            return {Part::KeyPart, htable, -1, chip.item};
    }
    for (int family = 0; family < std::ssize(families); ++family) {
        for (const MemberRow& member : families[family].members) {
            if (member.rect.contains(point))
                return {Part::Member, htable, family, member.node};
        }
        if (families[family].rect.contains(point))
            return {Part::Family, htable, family};
    }
    return {key.contains(point) ? Part::Key : newFamily.contains(point) ? Part::NewFamily : Part::Header, htable};
}

QRectF HTableCard::rectOf(const DesignHit& hit) const {
    switch (hit.part) {
    case DesignHit::Part::Key:
        return key;
    case DesignHit::Part::KeyPart: {
        const auto chip = std::ranges::find(chips, hit.index, &Chip::item);
        return chip == chips.end() ? QRectF() : chip->rect;
    }
    case DesignHit::Part::Family:
        return families[hit.family].rect;
    case DesignHit::Part::Member:
        for (int family = 0; family < std::ssize(families); ++family) {
            const auto member = std::ranges::find(families[family].members, hit.index, &MemberRow::node);
            if (member != families[family].members.end() && (hit.family < 0 || hit.family == family))
                return member->rect;
        }
        return {};
    case DesignHit::Part::NewFamily:
        return newFamily;
    default:
        return {0, 0, size.width(), htableHeaderHeight};
    }
}

Target HTableCard::targetAt(int htable, QPointF point, bool forKey) const {
    if (forKey && point.y() <= key.bottom()) {
        const auto isBefore = [&](const Chip& chip) {
            return chip.item >= 0 && (chip.rect.bottom() + chipGap < point.y() ||
                                      (chip.rect.top() - chipGap <= point.y() && chip.rect.center().x() < point.x()));
        };
        return {Target::Kind::Key, htable, static_cast<int>(std::ranges::count_if(chips, isBefore))};
    }
    for (int family = 0; family < std::ssize(families); ++family) {
        if (point.y() <= families[family].rect.bottom() + 2)
            return {Target::Kind::Family, htable, family};
    }
    return {Target::Kind::NewFamily, htable};
}

QRectF HTableCard::caretBefore(int part) const {
    if (chips.empty())
        return {};
    const auto next = std::ranges::find(chips, part, &Chip::item);
    const QPointF top = next == chips.end() ? chips.back().rect.topRight() + QPointF(chipGap, 0) : next->rect.topLeft();
    return {top - QPointF(chipGap / 2 + 1.5, 2), QSizeF(3, chipHeight + 4)};
}

void paintHTableCard(QPainter& painter, const Palette& colors, const Layout& layout, int index, const HTableCard& card,
                     const HTableFacts& facts) {
    const HTableLayout& htable = layout.htables[index];
    const std::string size = facts.size
                                 ? counted(facts.size->rows, "row") + " · " + bytesText(facts.size->storedBytes) +
                                       " · " + counted(std::ceil(facts.size->regions), "region")
                                 : "";
    paintCardHeader(painter, colors, card.size, {"htable", qt(htable.name), qt(size), facts.findings}, colors.accent,
                    colors.accentSoft);
    drawIcon(painter, {17, htableHeaderHeight + 7 + chipHeight / 2}, "key", colors.primaryKey, 13);
    for (const Chip& chip : card.chips)
        paintChip(painter, chip, chip.item < 0 ? colors.mutedText : colors.hue(chip.item));
    for (int family = 0; family < std::ssize(card.families); ++family) {
        const HTableCard::FamilyBox& box = card.families[family];
        fillRounded(painter, box.rect, 6, colors.window);
        strokeRounded(painter, box.rect, 6, QPen(colors.border));
        QRectF title(box.rect.left() + inset, box.rect.top() + 1, box.rect.width() - 2 * inset, familyTitleHeight);
        if (facts.size && family < std::ssize(facts.size->families))
            title.setRight(title.right() - 4 -
                           drawLabel(painter, title, qt(bytesText(facts.size->families[family].storedBytes)),
                                     Theme::captionFont(), colors.faintText, Qt::AlignRight));
        drawLabel(painter, title, "family " + qt(htable.families[family].name), Theme::captionFont(), colors.mutedText);
        for (const HTableCard::MemberRow& row : box.members)
            paintMember(painter, colors, layout, htable.nodes[row.node], family, row);
    }
    strokeRounded(painter, card.newFamily, 6, QPen(colors.strongBorder, 1, Qt::DashLine));
    drawLabel(painter, card.newFamily, "new family", Theme::captionFont(), colors.faintText, Qt::AlignHCenter);
}

void FindingCounts::add(const Finding& finding) {
    if (!finding.accepted && finding.severity != Severity::Note)
        ++(finding.severity == Severity::Error ? errors : warnings);
}

void paintCardHeader(QPainter& painter, const Palette& colors, QSizeF card, const CardHeader& header, const QColor& ink,
                     const QColor& ground) {
    fillHeader(painter, card, htableHeaderHeight, ground);
    drawIcon(painter, {17, 18}, header.icon, ink, 14);
    QRectF title(30, 6, card.width() - 30 - inset, 24);
    const auto count = [&](int findings, const QColor& color, const char* icon) {
        if (findings > 0)
            title.setRight(title.right() - drawPill(painter, title, QString::number(findings), color, icon) - 4);
    };
    count(header.findings.warnings, colors.warning, "warning");
    count(header.findings.errors, colors.error, "error");
    drawLabel(painter, title, header.title, Theme::strongFont(), colors.text);
    QFont font = Theme::captionFont();
    font.setWeight(QFont::Normal);
    drawLabel(painter, {10, 29, card.width() - 16, 16}, header.detail, font, colors.mutedText);
}

QString roleOf(const Node& node) {
    if (node.origins.empty() && node.kind != MemberKind::Root)
        return node.isHome ? "unmatched" : "on the way";
    constexpr std::array roles{"root", "copied", "nested", "keys only", "own rows", "pivoted"};
    return roles.at(static_cast<size_t>(node.kind));
}

} // namespace rowsmith::ui
