#pragma once

#include "app/window/dialogs/dialog_page.h"
#include "engine/move/source_rows.h"

namespace rowsmith::ui {

/// The lines that choose which rows go to HBase.
class RowLines {
public:
    /// The lines' handlers refer to this object.
    void describe(DialogView& view, const Project& project);
    /// Throws InputError if other data is chosen but not named.
    RowChoice choice(const SampleOptions& sample) const;

private:
    enum class Kind { Own, Other, Sample };

    Kind kind_ = Kind::Own;
    std::filesystem::path data_;
    std::string encoding_;
    std::optional<DateOrder> dateOrder_;
};

} // namespace rowsmith::ui
