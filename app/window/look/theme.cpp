#include "app/window/look/theme.h"

#include <QGuiApplication>
#include <QPalette>
#include <QSettings>

namespace rowsmith::ui {
namespace {

QFont interfaceFont(int pixels, QFont::Weight weight = QFont::Normal) {
    QFont font("Inter");
    font.setStyleHint(QFont::SansSerif);
    font.setPixelSize(pixels);
    font.setWeight(weight);
    // Unhinted text keeps its proportions at every zoom.
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

} // namespace

Theme::Theme(QObject* parent) : QObject(parent) {
    const bool desktopIsDark = QGuiApplication::palette().window().color().lightness() < 128;
    dark_ = QSettings().value("dark", desktopIsDark).toBool();
    Palette::operator=(dark_ ? darkPalette() : lightPalette());
}

void Theme::setDark(bool dark) {
    if (dark == dark_)
        return;
    dark_ = dark;
    QSettings().setValue("dark", dark);
    Palette::operator=(dark_ ? darkPalette() : lightPalette());
    emit changed();
}

QVariantList Theme::series() const {
    return QVariantList(hues.begin(), hues.end());
}

QVariantMap Theme::tones() const {
    return {{"error", error},   {"warning", warning}, {"note", mutedText}, {"success", success},
            {"accent", accent}, {"muted", mutedText}, {"plain", text}};
}

QFont Theme::bodyFont() {
    return interfaceFont(13);
}

QFont Theme::strongFont() {
    return interfaceFont(13, QFont::DemiBold);
}

QFont Theme::smallFont() {
    return interfaceFont(12);
}

QFont Theme::captionFont() {
    return interfaceFont(11, QFont::Medium);
}

QFont Theme::titleFont() {
    return interfaceFont(16, QFont::DemiBold);
}

QFont Theme::codeFont() {
    QFont font = interfaceFont(12);
    font.setFamilies({"DejaVu Sans Mono"});
    font.setStyleHint(QFont::Monospace);
    return font;
}

} // namespace rowsmith::ui
