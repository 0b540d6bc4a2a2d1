#pragma once

#include "app/window/canvas/chips.h"
#include "app/window/designing/placements.h"
#include "app/window/look/palette.h"
#include "rules/checks/finding.h"
#include "rules/plan/sizes.h"

#include <QRectF>
#include <QString>

#include <vector>

class QPainter;

namespace rowsmith::ui {

/// What lies at a point of the design.
struct DesignHit {
    enum class Part { Nothing, Header, Key, KeyPart, Family, Member, NewFamily, Outside, OutsideChip };

    Part part = Part::Nothing;
    int htable = -1;
    int family = -1;
    int index = -1;   ///< The key part, the node, or an outside card's column or table.
    int outside = -1; ///< The card that is no HTable's.

    bool operator==(const DesignHit&) const = default;
};

/// The geometry of an HTable's card, from its top left corner.
struct HTableCard {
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
    std::vector<Chip> chips; ///< Their items are key parts, and -1 for the salt.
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

/// Those that call for action.
struct FindingCounts {
    int errors = 0;
    int warnings = 0;

    void add(const Finding& finding);
};

struct CardHeader {
    QString icon;
    QString title;
    QString detail;
    FindingCounts findings;
};

void paintCardHeader(QPainter& painter, const Palette& colors, QSizeF card, const CardHeader& header, const QColor& ink,
                     const QColor& ground);

/// What the last assessment said of an HTable.
struct HTableFacts {
    const HTableSize* size = nullptr;
    FindingCounts findings;
};

void paintHTableCard(QPainter& painter, const Palette& colors, const Layout& layout, int htable, const HTableCard& card,
                     const HTableFacts& facts);

/// "root", "copied", "nested" and so on.
QString roleOf(const Node& node);

} // namespace rowsmith::ui
