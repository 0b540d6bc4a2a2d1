#pragma once

#include "app/window/look/palette.h"

#include <QFont>
#include <QObject>
#include <QQmlEngine>

namespace rowsmith::ui {

/// Colours, fonts and distances by purpose. The choice of light or dark is remembered.
class Theme : public QObject, public Palette {
    Q_OBJECT
    QML_ELEMENT
    QML_SINGLETON
    Q_PROPERTY(bool dark READ dark WRITE setDark NOTIFY changed)
    Q_PROPERTY(QColor window MEMBER window NOTIFY changed)
    Q_PROPERTY(QColor surface MEMBER surface NOTIFY changed)
    Q_PROPERTY(QColor canvas MEMBER canvas NOTIFY changed)
    Q_PROPERTY(QColor hover MEMBER hover NOTIFY changed)
    Q_PROPERTY(QColor border MEMBER border NOTIFY changed)
    Q_PROPERTY(QColor strongBorder MEMBER strongBorder NOTIFY changed)
    Q_PROPERTY(QColor text MEMBER text NOTIFY changed)
    Q_PROPERTY(QColor mutedText MEMBER mutedText NOTIFY changed)
    Q_PROPERTY(QColor faintText MEMBER faintText NOTIFY changed)
    Q_PROPERTY(QColor accent MEMBER accent NOTIFY changed)
    Q_PROPERTY(QColor accentText MEMBER accentText NOTIFY changed)
    Q_PROPERTY(QColor accentSoft MEMBER accentSoft NOTIFY changed)
    Q_PROPERTY(QColor error MEMBER error NOTIFY changed)
    Q_PROPERTY(QColor warning MEMBER warning NOTIFY changed)
    Q_PROPERTY(QColor success MEMBER success NOTIFY changed)
    Q_PROPERTY(QColor primaryKey MEMBER primaryKey NOTIFY changed)
    Q_PROPERTY(QColor scrim MEMBER scrim NOTIFY changed)
    Q_PROPERTY(QVariantList series READ series NOTIFY changed)
    Q_PROPERTY(QVariantMap tones READ tones NOTIFY changed)
    Q_PROPERTY(QFont bodyFont READ bodyFont CONSTANT)
    Q_PROPERTY(QFont strongFont READ strongFont CONSTANT)
    Q_PROPERTY(QFont smallFont READ smallFont CONSTANT)
    Q_PROPERTY(QFont captionFont READ captionFont CONSTANT)
    Q_PROPERTY(QFont titleFont READ titleFont CONSTANT)
    Q_PROPERTY(QFont codeFont READ codeFont CONSTANT)
    Q_PROPERTY(int tight MEMBER tight CONSTANT)
    Q_PROPERTY(int gap MEMBER gap CONSTANT)
    Q_PROPERTY(int padding MEMBER padding CONSTANT)
    Q_PROPERTY(int radius MEMBER radius CONSTANT)
    Q_PROPERTY(int controlHeight MEMBER controlHeight CONSTANT)
    Q_PROPERTY(int barHeight MEMBER barHeight CONSTANT)

public:
    static constexpr int tight = 4;
    static constexpr int gap = 8;
    static constexpr int padding = 12;
    static constexpr int radius = 6;
    static constexpr int controlHeight = 28;
    static constexpr int barHeight = 36;

    explicit Theme(QObject* parent = nullptr);

    bool dark() const { return dark_; }
    void setDark(bool dark);

    /// Palette::hues.
    QVariantList series() const;
    /// The colours that a view-model may ask for by name: "error", "warning", "note", "success", "accent", "muted"
    /// and "plain".
    QVariantMap tones() const;
    /// A wash of the colour, to stand behind text in it.
    Q_INVOKABLE QColor soft(const QColor& color) const { return faded(color, 0.13); }

    static QFont bodyFont();
    static QFont strongFont();
    static QFont smallFont();
    static QFont captionFont();
    static QFont titleFont();
    static QFont codeFont();

signals:
    void changed();

private:
    bool dark_ = false;
};

} // namespace rowsmith::ui
