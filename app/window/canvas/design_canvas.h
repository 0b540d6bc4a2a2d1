#pragma once

#include "app/window/canvas/canvas.h"
#include "app/window/canvas/htable_card.h"

#include <QTimer>

namespace rowsmith::ui {

/// The design's HTables, in as many columns as fit. design_canvas.cpp shows them, and design_gestures.cpp takes the
/// mouse, the keys and whatever is carried here.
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
    Q_INVOKABLE QRectF rectOf(const QString& htable, const QString& part = {}) const;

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
    void gatherFacts();
    double contentHeight() const;
    QRectF viewRect(const DesignHit& hit) const;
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
    void pickUp();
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
