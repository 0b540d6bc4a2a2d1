#include "app/window/costs/code_model.h"

#include "app/export/java/java_export.h"
#include "app/window/session/qt_text.h"

#include <QRegularExpression>
#include <QSyntaxHighlighter>

namespace rowsmith::ui {
namespace {

/// Enough for generated code, in which a comment has its lines to itself.
class JavaColours : public QSyntaxHighlighter {
public:
    JavaColours(QTextDocument* editor, const Theme& theme) : QSyntaxHighlighter(editor), theme_(theme) {
        connect(&theme, &Theme::changed, this, &QSyntaxHighlighter::rehighlight);
    }

private:
    void highlightBlock(const QString& line) override {
        static const QRegularExpression token(
            R"re((^\s*(?:/[*/]|\*).*)|("(?:[^"\\]|\\.)*")|\b(\d[\w.]*)|)re"
            R"re(\b(class|else|false|final|for|if|int|long|new|null|private|public|return|static|this|throws?|true|try|var|void)\b)re");
        const std::array inks{theme_.faintText, theme_.hue(1), theme_.hue(2), theme_.accent};
        for (const QRegularExpressionMatch& match : token.globalMatch(line))
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                      inks.at(match.lastCapturedIndex() - 1));
    }

    const Theme& theme_;
};

/// Without its comment, which repeats the SQL, and without the indent that it has in its class.
QString bareCode(const std::string& code) {
    static const QRegularExpression comment(R"(^ */\*\*[\s\S]*?\*/\n)", QRegularExpression::MultilineOption);
    static const QRegularExpression indent("^ {4}", QRegularExpression::MultilineOption);
    return qt(code).remove(comment).remove(indent).trimmed();
}

javagen::Method methodOf(const Analysis& analysis, int statement) {
    return JavaMethods(analysis).methodFor(analysis.scenario->workload->statements[statement],
                                           analysis.plans[statement]);
}

} // namespace

void CodeModel::colour(QQuickTextDocument* editor, Theme* theme) const {
    new JavaColours(editor->textDocument(), *theme);
}

void CodeModel::update(const std::shared_ptr<const Assessment>& assessment) {
    if (statement_ < 0 || statement_ >= std::ssize(assessment->analysis.plans) ||
        std::exchange(request_, {assessment, statement_}) == request_)
        return;
    job()->start([request = request_](const Progress&) { return methodOf(request.first->analysis, request.second); },
                 [this](const javagen::Method& method) {
                     sql_ = qt(request_.first->analysis.scenario->workload->statements[request_.second].sql);
                     java_ = bareCode(method.code);
                     gap_ = qt(method.gap);
                     setError({});
                 });
}

} // namespace rowsmith::ui
