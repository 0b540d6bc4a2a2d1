#include "app/window/dialogs/pages.h"

#include <map>

namespace rowsmith::ui {

PageMaker* pageNamed(const QString& kind) {
    static const std::map<QString, PageMaker*> pages{
        {"database", databasePage}, {"import", importPage}, {"reimport", reimportPage},
        {"sample", samplePage},     {"verify", verifyPage}, {"workloadFiles", workloadFilesPage},
    };
    return pages.at(kind);
}

} // namespace rowsmith::ui
