#pragma once

#include <QQuickImageProvider>

namespace rowsmith::ui {

/// resources/icons/NAME.svg in one colour, or in its own if `color` is clear.
QImage iconImage(const QString& name, const QColor& color, int pixels);

/// Serves image://icon/NAME/AARRGGBB.
class IconProvider : public QQuickImageProvider {
public:
    IconProvider() : QQuickImageProvider(Image) {}

    QImage requestImage(const QString& id, QSize* size, const QSize& requestedSize) override;
};

} // namespace rowsmith::ui
