#include "app/window/designing/find_model.h"

#include "app/window/session/qt_text.h"

#include <algorithm>

namespace rowsmith::ui {
namespace {

constexpr size_t mostMatches = 100;

struct Match {
    int rank;
    QString name;
    Subject subject;
};

} // namespace

void FindModel::search(const QString& text) {
    text_ = text.trimmed();
    std::vector<Match> found;
    const auto consider = [&](const QString& name, qsizetype start, int kindRank, const Subject& subject) {
        const qsizetype at = name.indexOf(text_, start, Qt::CaseInsensitive);
        const int closeness = at != start ? 2 : name.size() - start == text_.size() || text_.isEmpty() ? 0 : 1;
        if (at >= 0)
            found.push_back({3 * kindRank + closeness, name, subject});
    };
    const std::vector<Table>& tables = document().schema().tables;
    for (int table = 0; table < std::ssize(tables); ++table) {
        const QString name = qt(tables[table].name);
        consider(name, 0, 0, {.table = table});
        for (int column = 0; !text_.isEmpty() && column < std::ssize(tables[table].columns); ++column)
            consider(name + '.' + qt(tables[table].columns[column].name), text_.contains('.') ? 0 : name.size() + 1, 2,
                     {.table = table, .column = column});
    }
    for (int htable = 0; htable < std::ssize(document().design().htables); ++htable)
        consider(qt(document().design().htables[htable].name), 0, 1, {.htable = htable});
    for (int index = 0; index < std::ssize(document().layout().searchIndexes); ++index)
        consider(qt(document().layout().searchIndexes[index].name), 0, 1, {.searchIndex = index});
    std::ranges::stable_sort(found, {}, &Match::rank);
    found.resize(std::min(found.size(), mostMatches));

    subjects_.clear();
    QList<QVariantMap> rows;
    for (const Match& match : found) {
        const QString kind = match.subject.htable >= 0        ? "HTable"
                             : match.subject.searchIndex >= 0 ? "search index"
                             : match.subject.column >= 0      ? "column"
                                                              : "table";
        rows.append({{"title", match.name}, {"where", kind}, {"icon", kind.toLower().section(' ', 0, 0)}});
        subjects_.push_back(match.subject);
    }
    rows_.assign(rows);
}

void FindModel::choose(int match) {
    if (match < 0 || match >= std::ssize(subjects_))
        return;
    selection().select(subjects_[match]);
    selection().reveal();
}

} // namespace rowsmith::ui
