#include "app/window/dialogs/dialog_page.h"

#include "app/window/session/qt_text.h"
#include "model/import/quantity.h"
#include "model/import/text.h"

#include <QLocale>
#include <fmt/core.h>

namespace rowsmith::ui {
namespace {

std::string numberText(double value) {
    const bool large = std::abs(value) >= 100'000;
    return (large ? QLocale(QLocale::English).toString(value, 'f', 0) : QString::number(value, 'g', 5)).toStdString();
}

} // namespace

void DialogView::item(const QString& icon, const QString& title, const QString& detail) {
    items.append({{"icon", icon}, {"title", title}, {"detail", detail}});
}

void DialogView::entry(const QString& icon, const QString& tone, const QString& title, const QString& text,
                       const QString& badge) {
    entries.append({{"icon", icon}, {"tone", tone}, {"title", title}, {"text", text}, {"badge", badge}});
}

void DialogView::text(const QString& label, std::string& value, const QString& placeholder) {
    form.text(label, value, [&value](const std::string& input) { value = trimmed(input); });
    form.with("placeholder", placeholder);
}

void DialogView::file(const QString& label, std::filesystem::path& path, const QString& hint, Pick pick) {
    form.custom("FileLine", label, qt(path.native()), [&path](const QVariant& input) {
        path = input.typeId() == QMetaType::QUrl ? localPath(input.toUrl())
                                                 : std::filesystem::path(input.toString().trimmed().toStdString());
    });
    form.with("placeholder", hint);
    form.with("folders", pick == Pick::FileOrFolder);
    form.with("saving", pick == Pick::NewFile);
}

void DialogView::quantity(const QString& label, std::optional<double> value, double lowest, double highest,
                          const std::function<void(std::optional<double>)>& set, const QString& placeholder) {
    form.text(label, value ? numberText(*value) : "", [=](const std::string& input) {
        bool plain = false;
        const double exact = qt(input).toDouble(&plain);
        const std::optional<double> number = plain ? exact : parseCount(input);
        const bool cleared = trimmed(input).empty() && !placeholder.isEmpty();
        if (!cleared && !(number && *number >= lowest && *number <= highest))
            throw InputError(label.toStdString(),
                             fmt::format("give a number from {} to {}.", numberText(lowest), numberText(highest)));
        set(cleared ? std::nullopt : number);
    });
    form.with("placeholder", placeholder);
}

void DialogPage::adopt(const QString& label, const Project& changed) const {
    document().edit(label, [&](Project& project) { project = changed; });
}

} // namespace rowsmith::ui
