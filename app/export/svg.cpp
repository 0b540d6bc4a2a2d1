#include "app/export/svg.h"

#include "app/export/markup.h"
#include "model/error.h"

#include <QBuffer>
#include <QGuiApplication>
#include <QImage>
#include <QPainter>
#include <QSvgRenderer>
#include <fmt/core.h>

#include <cmath>

namespace rowsmith::svg {
namespace {

double advance(char32_t c, const Font& font) {
    constexpr char32_t firstWide = 0x2E80;
    const bool narrow = std::u32string_view(U"ijlftrI.,:;()'| -").find(c) != std::u32string_view::npos;
    const bool broad = c == 'm' || c == 'w' || c == 'M' || c == 'W' || c >= firstWide;
    const double em = narrow ? 0.37 : broad ? 1 : QChar::isUpper(c) ? 0.72 : 0.62;
    return em * font.size * (font.bold ? 1.13 : 1);
}

std::u32string codePoints(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text)).toStdU32String();
}

std::string elided(std::string_view text, const Font& font, double width) {
    if (textWidth(text, font) <= width)
        return std::string(text);
    std::u32string kept;
    width -= font.size;
    for (const char32_t c : codePoints(text)) {
        width -= advance(c, font);
        if (width < 0)
            break;
        kept += c;
    }
    return QString::fromStdU32String(kept + U'…').toStdString();
}

} // namespace

double textWidth(std::string_view text, const Font& font) {
    double width = 0;
    for (const char32_t c : codePoints(text))
        width += advance(c, font);
    return std::ceil(width);
}

void Drawing::box(const QRectF& rect, std::string_view fill, std::string_view stroke, double radius) {
    bounds_ |= rect;
    body_ += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="{}" fill="{}" stroke="{}"/>)"
                         "\n",
                         rect.x(), rect.y(), rect.width(), rect.height(), radius, fill, stroke);
}

void Drawing::line(const QPolygonF& points, bool dashed) {
    bounds_ |= points.boundingRect();
    std::string path;
    for (const QPointF point : points)
        path += fmt::format("{}{:.1f},{:.1f}", path.empty() ? "" : " ", point.x(), point.y());
    body_ += fmt::format(R"(<polyline points="{}" fill="none" stroke="{}"{}/>)"
                         "\n",
                         path, ink::line, dashed ? R"( stroke-dasharray="5,3")" : "");
}

void Drawing::circle(QPointF centre, double radius) {
    body_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" fill="{}" stroke="{}"/>)"
                         "\n",
                         centre.x(), centre.y(), radius, ink::paper, ink::line);
}

double Drawing::text(const QRectF& room, std::string_view text, const Font& font) {
    const std::string shown = elided(text, font, room.width());
    body_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" font-size="{}" fill="{}"{}{}>{}</text>)"
                         "\n",
                         font.alignRight ? room.right() : room.left(), room.center().y() + font.size * 0.35, font.size,
                         font.colour, font.bold ? R"( font-weight="bold")" : "",
                         font.alignRight ? R"( text-anchor="end")" : "", markupText(shown));
    return textWidth(shown, font);
}

std::string Drawing::finish(std::string_view title) const {
    constexpr double margin = 20;
    const QRect page = bounds_.adjusted(-margin, -margin, margin, margin).toAlignedRect();
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{2}" height="{3}" viewBox="{0} {1} {2} {3}" font-family="sans-serif">
<title>{4}</title>
<rect x="{0}" y="{1}" width="{2}" height="{3}" fill="{5}"/>
{6}</svg>
)",
        page.x(), page.y(), page.width(), page.height(), markupText(title), ink::paper, body_);
}

std::string toPng(const std::string& svg) {
    constexpr double mostPixels = 64e6;
    constexpr double longestSide = 30'000;
    if (!qobject_cast<QGuiApplication*>(QCoreApplication::instance()))
        throw InputError("A PNG needs fonts, which this program has not loaded. Export the diagram as SVG.");
    QSvgRenderer renderer(QByteArray::fromStdString(svg));
    const QSizeF size = renderer.viewBoxF().size();
    const double scale = std::min({2.0, std::sqrt(mostPixels / (size.width() * size.height())),
                                   longestSide / std::max(size.width(), size.height())});
    QImage image((size * scale).toSize(), QImage::Format_RGB32);
    if (image.isNull())
        throw InputError("The diagram is too large for a PNG. Export it as SVG.");
    image.fill(Qt::white);
    QPainter painter(&image);
    renderer.render(&painter);
    painter.end();
    QBuffer file;
    image.save(&file, "PNG");
    return file.data().toStdString();
}

} // namespace rowsmith::svg
