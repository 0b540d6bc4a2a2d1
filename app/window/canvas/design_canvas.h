#pragma once

#include "app/window/canvas/canvas.h"
#include "app/window/canvas/htable_card.h"
#include "app/window/canvas/outside_card.h"

#include <QTimer>

namespace rowsmith::ui {

/// The design's HTables, in as many columns as fit, and beneath them what it keeps outside HBase. design_canvas.cpp
/// lays them out, design_painting.cpp shows them, and design_gestures.cpp takes the mouse, the keys and what is
/// carried.
class DesignCanvas : public rowsmith::ui::Canvas {
    Q_OBJECT
    QML_ELEMENT
    /// If not empty, only the HTables that hold one of these source tables show.
    Q_PROPERTY(QList<int> onlyTables MEMBER onlyTables_ WRITE setOnlyTables NOTIFY laidOut)
    Q_PROPERTY(int count MEMBER count_ NOTIFY laidOut)
    /// Shares of the whole height, for a scroll bar.
    Q_PROPERTY(double scrollPosition READ scrollPosition WRITE scrollTo NOTIFY viewChanged)
    Q_PROPERTY(double scrollSize READ scrollSize NOTIFY viewChanged)
    /// The height at the bottom that counts as empty canvas while something is carried.
    Q_PROPERTY(int stripHeight MEMBER stripHeight CONSTANT)

public:
    static constexpr int stripHeight = 52;

    explicit DesignCanvas(QQuickItem* parent = nullptr);

    void setOnlyTables(const QList<int>& tables);
    double scrollPosition() const;
    double scrollSize() const;
    void scrollTo(double position);

    /// Where a part of an HTable is in the item: "" for its header, "key", "new family", or a family's name.
    /// In place of an HTable:
    /// - "search index", with "" for the empty place (Session::outsideWanted shows it), a table for the card of its
    ///   index, or "table.column" for a column on that card;
    /// - "stays in SQL", with "" for the whole area or a table for that table in it.
    /// It is empty for what does not show, and may lie beyond the view.
    Q_INVOKABLE QRectF rectOf(const QString& htable, const QString& part = {}) const;
    /// Scrolls as little as it takes to show that rectangle.
    Q_INVOKABLE void scrollToPart(const QString& htable, const QString& part = {});

signals:
    void laidOut();

private:
    void componentComplete() override;
    void paintWorld(QPainter& painter) override;
    void refresh() override;
    void reveal() override;
    void zoomAt(QPointF view, double zoom) override;
    QPointF constrained(QPointF offset) const override;
    void geometryChange(const QRectF& now, const QRectF& before) override;
    void layOut();
    void layOutOutside(int columns, double cardWidth);
    void gatherFacts();
    double contentHeight() const;
    QRectF viewRect(const DesignHit& hit) const;
    QRectF outsideRectOf(bool sql, const QString& part) const;
    bool isRelated(const OutsideCard& card) const;
    void paintOutside(QPainter& painter);
    void paintOutsideMarks(QPainter& painter, int card);
    /// Returns whether the target takes what is carried.
    bool light(QPainter& painter, const Target& target, const QRectF& view, bool isHovered);
    void paintMarks(QPainter& painter, int htable);
    void paintTargets(QPainter& painter, int htable);

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseUngrabEvent() override;
    void hoverMoveEvent(QHoverEvent* event) override;
    void hoverLeaveEvent(QHoverEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

    DesignHit hitAt(QPointF view) const;
    void select(const DesignHit& hit);
    void selectNextPart(int step);
    void selectNextCard(QPointF direction);
    void pickUp();
    std::optional<Cargo> cargoAt(const DesignHit& hit) const;
    void showNearbyTarget();
    void followCarry();
    void scrollUnderCarry();

    QList<int> onlyTables_;
    int count_ = 0;
    Project shown_;
    std::shared_ptr<const Assessment> assessment_; ///< facts_ point into it.
    std::vector<HTableCard> cards_;
    std::vector<QRectF> rects_; ///< Empty for an HTable that does not show.
    std::vector<HTableFacts> facts_;
    std::vector<OutsideCard> outside_;
    double outsideTop_ = 0;
    double bottom_ = 0;

    enum class Gesture { None, Pressed, Pan, Carry } gesture_ = Gesture::None;
    DesignHit hovered_;
    DesignHit pressed_;
    QPointF pressedAt_;
    QPointF grabbed_;
    QTimer edgeScroller_;
    int ticksAtEdge_ = 0;
};

} // namespace rowsmith::ui
