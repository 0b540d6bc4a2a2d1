#include "app/window/costs/sql_assistant.h"

#include "app/window/costs/sql_words.h"
#include "app/window/session/qt_text.h"
#include "model/sql/tokenizer.h"
#include "rules/query/bound_statement.h"
#include "rules/query/query_error.h"

#include <QSyntaxHighlighter>
#include <QTextLayout>

namespace rowsmith::ui {
namespace {

int lengthOf(std::string_view utf8) {
    return static_cast<int>(qt(utf8).size());
}

QColor inkOf(const sql::Token& token, const Palette& palette) {
    switch (token.kind) {
    case sql::TokenKind::Word:
        return isSqlKeyword(token.text) ? palette.accent : palette.text;
    case sql::TokenKind::String:
    case sql::TokenKind::Unclosed:
        return palette.hue(1);
    case sql::TokenKind::Number:
    case sql::TokenKind::Blob:
        return palette.hue(2);
    case sql::TokenKind::Parameter:
        return palette.hue(3);
    case sql::TokenKind::Comment:
        return palette.faintText;
    default:
        return palette.text;
    }
}

} // namespace

/// Strings and comments span lines, so the ranges are worked out for the whole text.
class SqlAssistant::Highlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

    void show(QList<QTextLayout::FormatRange> ranges) {
        ranges_ = std::move(ranges);
        rehighlight();
    }

private:
    void highlightBlock(const QString& line) override {
        const int offset = currentBlock().position();
        const auto endOf = [](const QTextLayout::FormatRange& range) { return range.start + range.length; };
        for (auto range = std::ranges::upper_bound(std::as_const(ranges_), offset, {}, endOf);
             range != ranges_.cend() && range->start < offset + line.size(); ++range) {
            const int start = std::max(range->start - offset, 0);
            setFormat(start, endOf(*range) - offset - start, range->format);
        }
    }

    QList<QTextLayout::FormatRange> ranges_;
};

void SqlAssistant::attach(QQuickTextDocument* editor, Theme* theme) {
    highlighter_ = new Highlighter(editor->textDocument());
    theme_ = theme;
    connect(theme, &Theme::changed, this, &SqlAssistant::recolour);
    recolour();
}

void SqlAssistant::refresh() {
    if (!std::exchange(schema_, document().project().schema).sameAs(schema_))
        check();
}

void SqlAssistant::setText(const QString& text) {
    if (std::exchange(text_, text) == text)
        return;
    error_.clear();
    errorStart_ = -1;
    recolour();
    emit checked();
}

void SqlAssistant::check() {
    const std::string sql = text_.toStdString();
    error_.clear();
    errorStart_ = -1;
    try {
        if (!text_.trimmed().isEmpty())
            bindStatement(*schema_, sql);
    } catch (const QueryError& error) {
        error_ = qt(error.cause());
        errorStart_ = lengthOf(sql.substr(0, error.offset()));
    } catch (const InputError& error) {
        error_ = qt(error.what());
    }
    recolour();
    emit checked();
}

void SqlAssistant::recolour() {
    if (!highlighter_)
        return;
    const std::string sql = text_.toStdString();
    const auto tokens = sql::tokenize(sql, {.dialect = schema_->dialect, .comments = true});
    QList<QTextLayout::FormatRange> ranges;
    size_t byte = 0;
    int position = 0;
    bool marked = errorStart_ < 0;
    for (const sql::Token& token : tokens) {
        position += lengthOf(std::string_view(sql).substr(byte, token.offset - byte));
        byte = token.offset;
        QTextLayout::FormatRange range{position, lengthOf(token.text), {}};
        range.format.setForeground(inkOf(token, *theme_));
        if (!marked && (position + range.length > errorStart_ || &token == &tokens.back())) {
            marked = true;
            range.format.setForeground(theme_->error);
            range.format.setBackground(theme_->soft(theme_->error));
            range.format.setFontUnderline(true);
        }
        ranges << range;
    }
    static_cast<Highlighter&>(*highlighter_).show(std::move(ranges));
}

QVariantList SqlAssistant::completions(int cursor, bool asked) const {
    const std::string sql = text_.toStdString();
    const size_t end = text_.left(cursor).toUtf8().size();
    const auto [start, choices] = completeSql(*schema_, sql, end);
    const std::string typed = sql.substr(start, end - start);
    const bool whole = std::ranges::any_of(choices, [&](const Completion& each) { return sameName(each.text, typed); });
    if (!asked && (whole || (typed.size() < 2 && !sql.substr(0, start).ends_with('.'))))
        return {};
    static constexpr std::array icons{"column", "table", "code"};
    QVariantList rows;
    for (const Completion& choice : choices)
        rows << QVariantMap{{"text", qt(choice.text)},
                            {"detail", qt(choice.detail)},
                            {"icon", icons[static_cast<size_t>(choice.kind)]},
                            {"start", lengthOf(sql.substr(0, start))}};
    return rows;
}

} // namespace rowsmith::ui
