#pragma once

#include "app/window/canvas/source_canvas.h"

#include <QImage>
#include <QQuickPaintedItem>
#include <QTransform>

namespace rowsmith::ui {

/// The whole diagram in small, with the part that is in view. A click or a drag moves the view.
class Minimap : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(rowsmith::ui::SourceCanvas* canvas MEMBER canvas_ NOTIFY changed REQUIRED)
    /// Some of the diagram is out of view.
    Q_PROPERTY(bool needed MEMBER needed_ NOTIFY changed)

public:
    explicit Minimap(QQuickItem* parent = nullptr);

    void paint(QPainter* painter) override;

signals:
    void changed();

private:
    void componentComplete() override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void followView();
    void followDiagram();
    QTransform toMap() const;

    SourceCanvas* canvas_ = nullptr;
    bool needed_ = false;
    QRectF bounds_;
    QImage tables_;
};

} // namespace rowsmith::ui
