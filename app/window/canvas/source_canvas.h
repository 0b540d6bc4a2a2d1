#pragma once

#include "app/window/canvas/canvas.h"
#include "app/window/canvas/source_diagram.h"
#include "app/window/canvas/source_painting.h"

#include <optional>
#include <utility>

namespace rowsmith::ui {

/// The source's ER diagram. source_canvas.cpp shows it, and source_gestures.cpp takes the mouse and the keys.
class SourceCanvas : public rowsmith::ui::Canvas {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(bool keysOnly READ keysOnly WRITE setKeysOnly NOTIFY diagramChanged)
    Q_PROPERTY(bool neighboursOnly READ neighboursOnly WRITE setNeighboursOnly NOTIFY diagramChanged)
    /// The tables in whose neighbourhood the diagram is; empty while it shows all.
    Q_PROPERTY(QString centres READ centres NOTIFY diagramChanged)
    /// Empty while it shows all.
    Q_PROPERTY(QList<int> shownTables READ shownTables NOTIFY diagramChanged)
    Q_PROPERTY(bool empty READ empty NOTIFY diagramChanged)
    /// The tables are too small to have names.
    Q_PROPERTY(bool distant READ distant NOTIFY viewChanged)
    Q_PROPERTY(bool moving READ moving NOTIFY gestureChanged)

public:
    using Canvas::Canvas;

    const SourceDiagram& diagram() const { return diagram_; }
    bool keysOnly() const { return view_.detail == Detail::Keys; }
    void setKeysOnly(bool keysOnly);
    bool neighboursOnly() const { return !view_.centres.empty(); }
    void setNeighboursOnly(bool neighboursOnly);
    QString centres() const;
    QList<int> shownTables() const;
    bool empty() const { return diagram_.rects().empty(); }
    bool distant() const { return zoom() < titlesZoom; }
    bool moving() const { return gesture_ == Gesture::Move; }

    Q_INVOKABLE void fit();
    Q_INVOKABLE void arrange();
    /// Where a table's header, or one of its columns, is in the item; empty if it does not show.
    Q_INVOKABLE QRectF rectOf(const QString& table, const QString& column = {}) const;

signals:
    void diagramChanged();
    void gestureChanged();

private:
    enum class Gesture { None, Pressed, Pan, Band, Move, Carry };

    void componentComplete() override;
    void paintWorld(QPainter& painter) override;
    void refresh() override;
    void reveal() override;
    void rebuild();
    void geometryChange(const QRectF& now, const QRectF& before) override;
    void paintLines(QPainter& painter, const QTransform& transform);
    void paintTable(QPainter& painter, int table);
    void paintMarks(QPainter& painter);
    std::vector<int> raisedTables() const;

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseUngrabEvent() override;
    void hoverMoveEvent(QHoverEvent* event) override;
    void hoverLeaveEvent(QHoverEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

    SourceHit hitAt(QPointF view) const;
    void select(const SourceHit& hit, bool toggling);
    void click(const QMouseEvent& event);
    void beginDrag(const QMouseEvent& event);
    void dragTables(const QMouseEvent& event);
    void shiftTables(QPointF shift);
    void keepPositions(const std::vector<int>& tables, Document::Step step);
    void toggleDetail(int table, Detail detail);
    void setGesture(Gesture gesture);

    SourceDiagram diagram_;
    DiagramView view_;
    Shared<Positions> positions_;
    std::vector<TableMarks> marks_;
    bool fitted_ = true; ///< The user has not moved the view since it was fitted, so it follows the item's size.
    std::optional<std::pair<double, QPointF>> viewOfAll_; ///< The zoom and offset to come back to from neighbours.

    Gesture gesture_ = Gesture::None;
    SourceHit hovered_;
    SourceHit pressed_;
    QPointF pressedAt_;
    QPointF pointer_;
    QPointF grabbed_; ///< The world's point under the press.
    std::vector<int> dragged_;
    QPointF shift_; ///< How far the dragged tables are from their places.
};

} // namespace rowsmith::ui
