#include "app/window/dialogs/pages.h"

#include <map>

namespace rowsmith::ui {

PageMaker* pageNamed(const QString& kind) {
    static const std::map<QString, PageMaker*> pages{
        {"advisor", advisorPage},   {"cluster", clusterPage},
        {"database", databasePage}, {"export", exportPage},
        {"hardware", hardwarePage}, {"import", importPage},
        {"patterns", patternsPage}, {"prices", pricesPage},
        {"reimport", reimportPage}, {"report", reportPage},
        {"sample", samplePage},     {"sizes", sizesPage},
        {"source", sourcePage},     {"suggestedKeys", suggestedKeysPage},
        {"verify", verifyPage},     {"workloadFiles", workloadFilesPage},
    };
    return pages.at(kind);
}

} // namespace rowsmith::ui
