#include "app/window/canvas/outside_card.h"

#include "app/window/canvas/drawing.h"
#include "app/window/look/theme.h"
#include "app/window/session/qt_text.h"
#include "model/wording.h"

#include <QPainter>

#include <functional>

namespace rowsmith::ui {
namespace {

constexpr double inset = 8;
constexpr double invitationHeight = 28;

QRectF chipRoom(double width) {
    return {inset, htableHeaderHeight + inset, width - 2 * inset, chipHeight};
}

FindingCounts countFindings(const Assessment& assessment, const std::function<bool(const Subject&)>& isAbout) {
    FindingCounts counts;
    for (const Finding& finding : assessment.findings.all) {
        if (isAbout(finding.subject))
            counts.add(finding);
    }
    return counts;
}

OutsideCard searchCard(const Document& document, int index, double width) {
    const SearchIndexLayout& resolved = document.layout().searchIndexes[index];
    const SearchIndex& design = document.design().searchIndexes[index];
    OutsideCard card{
        {Target::Kind::SearchIndex, -1, index}, resolved.table, {"search", qt(resolved.name), "Search index"}};
    for (const std::string& name : design.columns) {
        const int column =
            resolved.table < 0 ? -1 : document.schema().tables[resolved.table].findColumn(name).value_or(-1);
        addChip(card.chips, chipRoom(width), qt(name), column);
    }
    const auto& assessment = document.lastAssessment();
    if (assessment && assessment->analysis.searchSizes.size() == document.layout().searchIndexes.size()) {
        const SearchIndexSize& size = assessment->analysis.searchSizes[index];
        card.header.detail = qt(counted(size.documents, "row") + " indexed · " + bytesText(size.storedBytes));
        card.header.findings =
            countFindings(*assessment, [index](const Subject& subject) { return subject.searchIndex == index; });
    }
    return card;
}

OutsideCard sqlCard(const Document& document, double width) {
    const std::vector<std::string>& names = document.design().relational;
    OutsideCard card{{Target::Kind::Relational}, -1, {"database", "Stays in SQL", "With its joins and transactions"}};
    for (const std::string& name : names)
        addChip(card.chips, chipRoom(width), qt(name), document.schema().findTable(name).value_or(-1));
    if (names.empty()) {
        card.invitation = "drag tables here";
    } else if (const auto& assessment = document.lastAssessment()) {
        const Analysis& analysis = assessment->analysis;
        card.header.detail = qt(counted(names.size(), "table") + " · " + bytesText(analysis.relationalBytes));
        card.header.findings =
            countFindings(*assessment, [&](const Subject& subject) { return isAboutSql(subject, analysis.layout); });
    }
    return card;
}

} // namespace

std::vector<OutsideCard> outsideCards(const Document& document, bool inviting, double width) {
    std::vector<OutsideCard> cards;
    cards.reserve(document.design().searchIndexes.size() + 2);
    for (int index = 0; index < std::ssize(document.design().searchIndexes); ++index)
        cards.push_back(searchCard(document, index, width));
    if (inviting)
        cards.push_back({{Target::Kind::SearchIndex},
                         -1,
                         {"search", cards.empty() ? "Search index" : "Another search index", "Finds rows by a keyword"},
                         "drag columns here"});
    if (inviting || !document.design().relational.empty())
        cards.push_back(sqlCard(document, width));
    // The SQL card then stays put when the first index takes the empty place.
    if (inviting && cards.size() > 2)
        std::swap(cards.back(), cards[cards.size() - 2]);
    for (OutsideCard& card : cards) {
        const double bottom =
            card.chips.empty() ? chipRoom(width).top() + invitationHeight : card.chips.back().rect.bottom();
        card.rect = {0, 0, width, bottom + inset};
    }
    return cards;
}

void paintOutsideCard(QPainter& painter, const Palette& colors, const OutsideCard& card) {
    const QColor ink = card.invitation.isEmpty() ? colors.hue(card.isSql() ? 3 : 1) : colors.mutedText;
    paintCardHeader(painter, colors, card.rect.size(), card.header, ink,
                    faded(ink, card.invitation.isEmpty() ? 0.15 : 0.08));
    for (const Chip& chip : card.chips)
        paintChip(painter, chip, chip.item < 0 ? colors.error : card.isSql() ? colors.hue(chip.item) : ink);
    if (card.invitation.isEmpty())
        return;
    const QRectF place(chipRoom(card.rect.width()).topLeft(), QSizeF(card.rect.width() - 2 * inset, invitationHeight));
    strokeRounded(painter, place, 6, QPen(colors.strongBorder, 1, Qt::DashLine));
    drawLabel(painter, place, card.invitation, Theme::captionFont(), colors.faintText, Qt::AlignHCenter);
}

bool isAboutSql(const Subject& subject, const Layout& layout) {
    return subject.relational ||
           (subject.htable < 0 && subject.searchIndex < 0 && layout.relational.contains(subject.table));
}

} // namespace rowsmith::ui
