#pragma once

#include <QQmlEngine>
#include <QQuickPaintedItem>

namespace rowsmith::ui {

/// Rows of cells, each shaded from `ground` to `ink` by a value from 0 to 1: a file's blocks, or a heat map.
class CellGrid : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QList<double> values MEMBER values_ NOTIFY changed)
    Q_PROPERTY(int rows MEMBER rows_ NOTIFY changed)
    Q_PROPERTY(QColor ground MEMBER ground_ NOTIFY changed)
    Q_PROPERTY(QColor ink MEMBER ink_ NOTIFY changed)
    /// If set, the ink turns to this as the value nears 1.
    Q_PROPERTY(QColor peak MEMBER peak_ NOTIFY changed)

public:
    explicit CellGrid(QQuickItem* parent = nullptr);

    void paint(QPainter* painter) override;

signals:
    void changed();

private:
    QColor inkFor(double value) const;

    QList<double> values_;
    int rows_ = 1;
    QColor ground_;
    QColor ink_;
    QColor peak_;
};

} // namespace rowsmith::ui
