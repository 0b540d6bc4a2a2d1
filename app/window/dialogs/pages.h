#pragma once

#include "app/window/dialogs/dialog_page.h"

namespace rowsmith::ui {

/// Throws std::out_of_range for a name that is not listed.
PageMaker* pageNamed(const QString& kind);

PageMaker databasePage;
PageMaker importPage;
PageMaker reimportPage;
PageMaker samplePage;
PageMaker verifyPage;
PageMaker workloadFilesPage;

} // namespace rowsmith::ui
