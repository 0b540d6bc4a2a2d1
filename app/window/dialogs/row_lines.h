#pragma once

#include "app/window/dialogs/dialog_page.h"
#include "engine/move/source_rows.h"

namespace rowsmith::ui {

/// The lines that choose which rows go to HBase.
class RowLines {
public:
    enum class Kind { Own, Other, Sample };

    /// The lines' handlers refer to this object. `withoutOwn` is offered first for a project that has no rows: Other
    /// where made-up rows could reach a server.
    void describe(DialogView& view, const Project& project, Kind withoutOwn = Kind::Sample);
    /// Throws InputError if other data is chosen but not named.
    RowChoice choice(const SampleOptions& sample) const;

private:
    std::optional<Kind> picked_;
    Kind kind_ = Kind::Own; ///< As last described.
    std::filesystem::path data_;
    std::string encoding_;
    std::optional<DateOrder> dateOrder_;
};

} // namespace rowsmith::ui
