#include "app/window/dialogs/page_preview.h"

#include <QBuffer>
#include <QImageReader>
#include <QRegularExpression>

namespace rowsmith::ui {
namespace {

constexpr QSize largestPicture(700, 700);

constexpr const char* style = R"(<style>
h1 { font-size: 20px } h2 { font-size: 16px; margin-top: 24px } h3 { font-size: 13px; margin-bottom: 2px }
table { border-collapse: collapse; margin: 8px 0 }
th, td { text-align: left; padding: 4px 8px; border-bottom: 1px solid #e3e6ea }
th, .muted, .note { color: #5c6673 } .error { color: #b3261e } .warning { color: #93620a }
pre { white-space: pre-wrap; background-color: #f4f5f7 } pre, code { font-family: monospace; font-size: 12px }
</style>)";

/// Rich text has no inline SVG.
QString pictureOf(const QString& svg) {
    QByteArray bytes = svg.toUtf8();
    QBuffer in(&bytes);
    QImageReader reader(&in, "svg");
    const QSize size = reader.size().scaled(reader.size().boundedTo(largestPicture), Qt::KeepAspectRatio);
    // Twice as fine, for dense screens.
    reader.setScaledSize(2 * size);
    QBuffer png;
    reader.read().save(&png, "png");
    return QString("<p><img width=%1 height=%2 src=\"data:image/png;base64,%3\"></p>")
        .arg(size.width())
        .arg(size.height())
        .arg(png.data().toBase64());
}

} // namespace

QString richTextOf(const QString& page, qsizetype mostLetters) {
    const auto pattern = [](const char* text) {
        return QRegularExpression(text, QRegularExpression::DotMatchesEverythingOption);
    };
    QString body = page.section("<body>", 1);
    body.remove(pattern("<nav>.*?</nav>"));
    body.replace(pattern("<div><b>([^<]*)</b>([^<]*)</div>"), "<b>\\1</b> \\2 &nbsp; &nbsp; ");
    // Folded, as a browser first shows them.
    body.replace(pattern("<details[^>]*>\\s*<summary>(.*?)</summary>.*?</details>"), "<div>\\1</div>");
    body.replace("<table>", "<table width=100%>");

    QString text = style;
    bool isFigure = false;
    for (const QString& part : body.split(pattern("</?figure>"))) {
        if (std::exchange(isFigure, !isFigure)) {
            text += pictureOf(part);
        } else if (part.size() > mostLetters) {
            return text + part.left(part.lastIndexOf('\n', mostLetters) + 1) +
                   "</table></ul><p class=muted>The page goes on beyond this preview.</p>";
        } else {
            text += part;
            mostLetters -= part.size();
        }
    }
    return text;
}

} // namespace rowsmith::ui
