#include "app/window/tutorials/card_text.h"

#include "app/window/session/qt_text.h"
#include "model/wording.h"

#include <algorithm>

namespace rowsmith::ui {

using tutorials::Piece;

QString styled(const tutorials::Prose& prose, const std::map<std::string, std::string>& figures) {
    QString text;
    for (const Piece& piece : prose) {
        const QString escaped = qt(piece.text).toHtmlEscaped();
        if (piece.kind == Piece::Kind::Figure) {
            const auto found = figures.find(piece.text);
            const QString value = found == figures.end() ? "…" : qt(found->second).toHtmlEscaped();
            text += "<var>" + QString(value).replace(' ', QChar::Nbsp) + "</var>";
        } else {
            text += piece.kind == Piece::Kind::Strong ? "<b>" + escaped + "</b>"
                    : piece.kind == Piece::Kind::Code ? "<tt>" + escaped + "</tt>"
                                                      : escaped;
        }
    }
    return text;
}

QString styledClauses(std::vector<std::string> clauses) {
    // That a whole HTable or design is missing says more than its details do.
    std::ranges::stable_partition(clauses, [](const std::string& clause) { return clause.starts_with("the"); });
    constexpr ptrdiff_t most = 2;
    const auto end = clauses.begin() + std::min(most, std::ssize(clauses));
    return styled(tutorials::parseProse(joined({clauses.begin(), end}, "; ") + (end == clauses.end() ? "." : "; …")));
}

} // namespace rowsmith::ui
