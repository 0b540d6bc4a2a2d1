#include "app/window/look/icons.h"

#include <QImageReader>
#include <QPainter>

#include <algorithm>
#include <map>
#include <mutex>
#include <tuple>

namespace rowsmith::ui {

QImage iconImage(const QString& name, const QColor& color, int pixels) {
    static std::mutex mutex;
    static std::map<std::tuple<QString, QRgb, int>, QImage> drawn;
    const std::scoped_lock lock(mutex);
    QImage& image = drawn[{name, color.rgba(), pixels}];
    if (!image.isNull())
        return image;
    QImageReader reader(":/icons/" + name + ".svg", "svg");
    reader.setScaledSize({pixels, pixels});
    image = reader.read();
    if (!image.isNull() && color.alpha() > 0) {
        QPainter painter(&image);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(image.rect(), color);
    }
    return image;
}

QImage IconProvider::requestImage(const QString& id, QSize* size, const QSize& requestedSize) {
    QImage image =
        iconImage(id.section('/', 0, 0), QColor("#" + id.section('/', 1)), std::max(requestedSize.width(), 1));
    *size = image.size();
    return image;
}

} // namespace rowsmith::ui
