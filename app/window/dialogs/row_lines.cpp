#include "app/window/dialogs/row_lines.h"

#include "app/window/dialogs/source_choice.h"

namespace rowsmith::ui {

void RowLines::describe(DialogView& view, const Project& project, Kind withoutOwn) {
    const bool hasOwn = !project.rowFile.empty();
    kind_ = picked_.value_or(hasOwn ? Kind::Own : withoutOwn);
    const QStringList kinds{"The project's own", "Those of a file or a folder",
                            hasOwn ? "The sample" : "The generated sample"};
    const int first = hasOwn ? 0 : 1;
    view.form.choice("Rows", kinds.mid(first), static_cast<int>(kind_) - first,
                     [this, first](int kind) { picked_ = static_cast<Kind>(kind + first); });
    if (kind_ != Kind::Other)
        return;
    view.file("Data", data_, "A SQLite file, a dump, or a folder of CSV files", DialogView::Pick::FileOrFolder);
    addTextOptions(view, encoding_, dateOrder_);
}

RowChoice RowLines::choice(const SampleOptions& sample) const {
    if (kind_ != Kind::Other)
        return {.sample = kind_ == Kind::Sample ? std::optional(sample) : std::nullopt};
    if (data_.empty())
        throw InputError("Choose the file or the folder that holds the rows, or choose the sample under Rows.");
    return {data_.native(), encoding_, dateOrder_};
}

} // namespace rowsmith::ui
