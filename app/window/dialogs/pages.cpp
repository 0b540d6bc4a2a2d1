#include "app/window/dialogs/pages.h"

#include <QMap>

#include <map>

namespace rowsmith::ui {
namespace {

const std::map<QString, PageMaker*>& allPages() {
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
    return pages;
}

} // namespace

PageMaker* pageNamed(const QString& kind) {
    return allPages().at(kind);
}

QStringList pageNames() {
    return QMap<QString, PageMaker*>(allPages()).keys();
}

} // namespace rowsmith::ui
