#pragma once

#include "app/window/designing/carry.h"
#include "app/window/look/theme.h"
#include "app/window/session/session.h"

#include <QElapsedTimer>
#include <QHash>
#include <QImage>
#include <QQuickPaintedItem>

#include <functional>
#include <optional>
#include <vector>

namespace rowsmith::ui {

/// What both canvases share: one viewport over a world of cards, which are painted and have no items of their own.
class Canvas : public QQuickPaintedItem {
    Q_OBJECT
    QML_ANONYMOUS
    Q_PROPERTY(rowsmith::ui::Session* session MEMBER session_ NOTIFY wired REQUIRED)
    Q_PROPERTY(rowsmith::ui::Theme* theme MEMBER theme_ NOTIFY wired REQUIRED)
    Q_PROPERTY(rowsmith::ui::Carry* carry MEMBER carry_ NOTIFY wired REQUIRED)
    Q_PROPERTY(double zoom READ zoom NOTIFY viewChanged)
    /// What can be done with the thing under the pointer.
    Q_PROPERTY(QString hint MEMBER hint_ NOTIFY hintChanged)
    /// At the foot, the hint would cover the card that it is about.
    Q_PROPERTY(bool hintAtTop MEMBER hintAtTop_ NOTIFY hintChanged)

public:
    explicit Canvas(QQuickItem* parent = nullptr);

    double zoom() const { return zoom_; }
    const Palette& colors() const { return *theme_; }
    QRectF visibleWorld() const { return {toWorld({0, 0}), toWorld({width(), height()})}; }
    void centreOn(QPointF world);
    /// Keeps the middle of the view still.
    Q_INVOKABLE void zoomBy(double factor) { zoomAt(boundingRect().center(), zoom_ * factor); }

    void paint(QPainter* painter) final;

signals:
    void wired();
    void viewChanged();
    void hintChanged();
    /// For the selection, at a point of the item.
    void menuRequested(QPointF at);

protected:
    Session& session() const { return *session_; }
    Document& document() const { return *session_->document(); }
    Selection& selection() const { return *session_->selection(); }
    Carry& carry() const { return *carry_; }

    QPointF toWorld(QPointF view) const { return (view - offset_) / zoom_; }
    QPointF toView(QPointF world) const { return world * zoom_ + offset_; }
    /// On whole pixels.
    QRectF toView(const QRectF& world) const;
    QPointF offset() const { return offset_; }
    void setView(double zoom, QPointF offset);
    virtual void zoomAt(QPointF view, double zoom);
    /// Pans as little as it takes.
    void bringIntoView(const QRectF& world);
    /// `card` is the one that the hint is about, in the world.
    void setHint(const QString& hint, Qt::CursorShape cursor, const QRectF& card = {});

    /// Draws a card from a picture of it, which `paintCard` makes in the card's own coordinates when there is none.
    /// While a zoom makes many due at once, old ones are stretched and the rest are made over the next frames.
    void drawCard(QPainter& painter, int card, const QRectF& world, const std::function<void(QPainter&)>& paintCard);
    void forgetPictures();
    void drawOutline(QPainter& painter, const QRectF& world, bool selected) const;

    /// The card that an arrow key leads to from `from`, or the first in view if that is -1. Empty rectangles are
    /// skipped.
    std::optional<int> cardTowards(const std::vector<QRectF>& cards, int from, QPointF direction) const;
    static QPointF directionOf(int key);
    static bool asksForMenu(const QKeyEvent& event);
    static bool isDrag(QPointF from, QPointF to);

    virtual void paintWorld(QPainter& painter) = 0;
    /// The project or its assessment has changed.
    virtual void refresh() = 0;
    virtual void reveal() = 0;
    /// Keeps an offset within what the canvas allows.
    virtual QPointF constrained(QPointF offset) const { return offset; }

    void componentComplete() override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void hoverLeaveEvent(QHoverEvent* event) override;

private:
    struct Picture {
        QImage image;
        double zoom = 0;
    };

    QImage pictureOf(QSizeF size, double ratio, const std::function<void(QPainter&)>& paintCard) const;

    Session* session_ = nullptr;
    Theme* theme_ = nullptr;
    Carry* carry_ = nullptr;
    double zoom_ = 1;
    QPointF offset_;
    QString hint_;
    bool hintAtTop_ = false;
    QHash<int, Picture> pictures_;
    QElapsedTimer frameTime_;
    bool behind_ = false; ///< Some card of this frame is not yet sharp.
    qsizetype pictureBytes_ = 0;
};

} // namespace rowsmith::ui
