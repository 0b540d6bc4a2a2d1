#pragma once

#include "app/window/designing/placements.h"
#include "app/window/look/palette.h"
#include "rules/plan/sizes.h"

#include <QRectF>
#include <QString>

#include <vector>

class QPainter;

namespace rowsmith::ui {

/// What lies at a point of an HTable's card.
struct DesignHit {
    enum class Part { Nothing, Header, Key, KeyPart, Family, Member, NewFamily };

    Part part = Part::Nothing;
    int htable = -1;
    int family = -1;
    int index = -1; ///< The key part or the node.

    bool operator==(const DesignHit&) const = default;
};

/// The geometry of an HTable's card, from its top left corner.
struct HTableCard {
    struct Chip {
        QRectF rect;
        QString text;
        int part = -1; ///< -1 for the salt.
    };
    struct MemberRow {
        QRectF rect;
        int node = 0;
        int depth = 0;
    };
    struct FamilyBox {
        QRectF rect;
        std::vector<MemberRow> members;
    };

    QSizeF size;
    QRectF key;
    std::vector<Chip> chips;
    std::vector<FamilyBox> families;
    QRectF newFamily;

    DesignHit hit(int htable, QPointF point) const;
    QRectF rectOf(const DesignHit& hit) const;
    /// Where something that hovers here would go. Only a column or a key part is offered the key.
    Target targetAt(int htable, QPointF point, bool forKey) const;
    /// The mark that shows where in the key a part would stand.
    QRectF caretBefore(int part) const;
};

constexpr double htableHeaderHeight = 50;

HTableCard layOutCard(const Layout& layout, int htable, double width);

/// What the last assessment said of an HTable.
struct HTableFacts {
    const HTableSize* size = nullptr;
    int errors = 0;
    int warnings = 0;
};

void paintHTableCard(QPainter& painter, const Palette& colors, const Layout& layout, int htable, const HTableCard& card,
                     const HTableFacts& facts);

/// "root", "copied", "nested" and so on.
QString roleOf(const Node& node);

} // namespace rowsmith::ui
