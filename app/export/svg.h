#pragma once

#include <QPolygonF>
#include <QRectF>

#include <string>
#include <string_view>

namespace rowsmith::svg {

namespace ink {
inline constexpr std::string_view none = "none";
inline constexpr std::string_view paper = "#ffffff";
inline constexpr std::string_view panel = "#f4f5f7";
inline constexpr std::string_view border = "#c9ced6";
inline constexpr std::string_view line = "#78828f";
inline constexpr std::string_view text = "#1d232b";
inline constexpr std::string_view muted = "#5c6673";
inline constexpr std::string_view accent = "#2456c4";
inline constexpr std::string_view accentSoft = "#e4ecfc";
inline constexpr std::string_view key = "#93620a";
} // namespace ink

struct Font {
    double size = 12;
    std::string_view colour = ink::text;
    bool bold = false;
    bool alignRight = false;
};

/// A generous guess, since the reader's fonts are not known.
double textWidth(std::string_view text, const Font& font);

/// Builds a picture in the part of SVG that browsers, editors and Qt all draw alike.
class Drawing {
public:
    void box(const QRectF& rect, std::string_view fill, std::string_view stroke = ink::none, double radius = 6);
    void line(const QPolygonF& points, bool dashed = false);
    void circle(QPointF centre, double radius);
    /// One line, cut short to fit and centred from top to bottom. Returns its width.
    double text(const QRectF& room, std::string_view text, const Font& font = {});

    /// With a margin round all that was drawn.
    std::string finish(std::string_view title) const;

private:
    std::string body_;
    QRectF bounds_;
};

/// The picture as a PNG file, at twice its size unless that would be huge. Needs a QGuiApplication, for its fonts.
std::string toPng(const std::string& svg);

} // namespace rowsmith::svg
