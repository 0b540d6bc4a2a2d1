#pragma once

#include "app/window/canvas/htable_card.h"
#include "app/window/session/document.h"

#include <vector>

namespace rowsmith::ui {

/// A search index, the tables that stay in SQL, or the empty place for either.
struct OutsideCard {
    Target target;
    int table = -1; ///< A search index's.
    CardHeader header;
    QString invitation;      ///< Set for an empty place.
    std::vector<Chip> chips; ///< From its top left corner. Their items are columns, or tables; -1 if unknown.
    QRectF rect;             ///< Its size, until the canvas places it.

    bool isSql() const { return target.kind == Target::Kind::Relational; }
};

/// With `inviting`, the empty places are among them.
std::vector<OutsideCard> outsideCards(const Document& document, bool inviting, double width);

/// In the card's own coordinates.
void paintOutsideCard(QPainter& painter, const Palette& colors, const OutsideCard& card);

bool isAboutSql(const Subject& subject, const Layout& layout);

} // namespace rowsmith::ui
