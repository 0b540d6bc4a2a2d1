#pragma once

#include "app/window/dialogs/dialog_page.h"

namespace rowsmith::ui {

/// Throws std::out_of_range for a name that is not listed.
PageMaker* pageNamed(const QString& kind);
QStringList pageNames();

PageMaker advisorPage;
PageMaker clusterPage;
PageMaker databasePage;
PageMaker exportPage;
PageMaker hardwarePage;
PageMaker importPage;
PageMaker patternsPage;
PageMaker pricesPage;
PageMaker reimportPage;
PageMaker reportPage;
PageMaker samplePage;
PageMaker sizesPage;
PageMaker sourcePage;
PageMaker suggestedKeysPage;
PageMaker verifyPage;
PageMaker workloadFilesPage;

} // namespace rowsmith::ui
