#include "app/window/dialogs/row_lines.h"

#include "app/window/dialogs/source_choice.h"

namespace rowsmith::ui {

void RowLines::describe(DialogView& view, const Project& project) {
    view.form.choice("Rows",
                     {project.rowFile.empty() ? "The project's own (it has none)" : "The project's own",
                      "Those of a file or a folder", "The sample"},
                     static_cast<int>(kind_), [this](int kind) { kind_ = static_cast<Kind>(kind); });
    if (kind_ != Kind::Other)
        return;
    view.file("Data", data_, "A SQLite file, a dump, or a folder of CSV files", DialogView::Pick::FileOrFolder);
    addTextOptions(view, encoding_, dateOrder_);
}

RowChoice RowLines::choice(const SampleOptions& sample) const {
    if (kind_ != Kind::Other)
        return {.sample = kind_ == Kind::Sample ? std::optional(sample) : std::nullopt};
    if (data_.empty())
        throw InputError("Choose the file or the folder that holds the rows.");
    return {data_.native(), encoding_, dateOrder_};
}

} // namespace rowsmith::ui
