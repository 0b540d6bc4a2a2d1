#include "engine/sql/hook.h"
#include "model/collation.h"
#include "model/error.h"
#include "model/keywords.h"

#include <QRegularExpression>
#include <fmt/core.h>

#include <utility>

namespace rowsmith::hooks {
namespace {

/// A LIKE pattern, read once for all the rows.
class Pattern {
public:
    Pattern(std::string_view pattern, std::string_view escape, const Collation& folding, bool brackets) {
        while (!pattern.empty()) {
            const bool escaped = !escape.empty() && pattern.starts_with(escape) && pattern.size() > escape.size();
            pattern.remove_prefix(escaped ? escape.size() : 0);
            size_t length = characterLength(pattern);
            Step step;
            if (!escaped && (pattern[0] == '%' || pattern[0] == '_')) {
                step.kind = pattern[0];
            } else if (!escaped && brackets && pattern[0] == '[') {
                length = std::min(pattern.find(']'), pattern.size() - 1) + 1;
                step = {'[', pattern[length - 1] == ']' ? foldText(pattern.substr(1, length - 2), folding) : ""};
            } else {
                step.text = foldText(pattern.substr(0, length), folding);
            }
            if (step.kind == 0 && !steps_.empty() && steps_.back().kind == 0)
                steps_.back().text += step.text;
            else
                steps_.push_back(std::move(step));
            pattern.remove_prefix(length);
        }
    }

    /// On a mismatch only the latest % takes another character, which keeps it from being exponential.
    bool matches(std::string_view text) const {
        size_t step = 0;
        size_t retryStep = 0;
        std::string_view retryText;
        while (step < steps_.size() || !text.empty()) {
            if (step < steps_.size() && steps_[step].kind == '%') {
                retryStep = ++step;
                retryText = text;
                if (step == steps_.size())
                    return true;
            } else if (step < steps_.size() && take(steps_[step], text)) {
                ++step;
            } else if (retryText.empty()) {
                return false;
            } else {
                retryText.remove_prefix(characterLength(retryText));
                text = retryText;
                step = retryStep;
            }
        }
        return true;
    }

private:
    struct Step {
        char kind = 0; ///< % _ [ or 0 for plain text.
        std::string text;
    };

    static bool inSet(std::string_view set, std::string_view character) {
        const bool negated = set.starts_with('^');
        set.remove_prefix(negated ? 1 : 0);
        const auto next = [&] {
            const std::string_view first = set.substr(0, characterLength(set));
            set.remove_prefix(first.size());
            return first;
        };
        while (!set.empty()) {
            const std::string_view low = next();
            const std::string_view high = set.size() > 1 && set[0] == '-' ? (next(), next()) : low;
            if (low <= character && character <= high)
                return !negated;
        }
        return negated;
    }

    static bool take(const Step& step, std::string_view& text) {
        if (step.kind == 0 ? !text.starts_with(step.text) : text.empty())
            return false;
        const size_t length = step.kind == 0 ? step.text.size() : characterLength(text);
        if (step.kind == '[' && !inSet(step.text, text.substr(0, length)))
            return false;
        text.remove_prefix(length);
        return true;
    }

    std::vector<Step> steps_;
};

/// What `make` gives for the arguments after the first. They seldom change from row to row, so the latest is kept.
template <typename Compiled>
const Compiled& compiled(const Arguments& arguments, const auto& make) {
    thread_local std::vector<std::string> source;
    thread_local Dialect dialect;
    thread_local std::optional<Compiled> latest;
    bool same = latest && dialect == arguments.session().schema->dialect;
    source.resize(arguments.size());
    for (size_t i = 1; i < arguments.size(); ++i)
        same = same && source[i] == arguments.text(i);
    if (!same) {
        latest = make();
        dialect = arguments.session().schema->dialect;
        for (size_t i = 1; i < arguments.size(); ++i)
            source[i] = arguments.text(i);
    }
    return *latest;
}

/// rs_like(text, pattern, escape, collation). A collation that pads lets the text have further spaces at its end.
Value like(const Arguments& arguments) {
    Collation folding = arguments.collation(3);
    const bool padded = std::exchange(folding.padSpace, false);
    const std::string_view escape = arguments.text(2);
    if (!escape.empty() && characterLength(escape) != escape.size())
        throw InputError("The ESCAPE of LIKE must be one character.");
    const Pattern& pattern = compiled<Pattern>(
        arguments, [&] { return Pattern(arguments.text(1), escape, folding, arguments.in(Dialect::SqlServer)); });
    const std::string folded = folding.folds() ? foldText(arguments.text(0), folding) : "";
    const std::string_view text = folding.folds() ? folded : arguments.text(0);
    return int64_t{pattern.matches(text) ||
                   (padded && pattern.matches(text.substr(0, text.find_last_not_of(' ') + 1)))};
}

Value patternStart(const Arguments& arguments) {
    return query::patternStart(arguments.text(0), arguments.text(1), arguments.in(Dialect::SqlServer)).start;
}

/// rs_matches(text, regular expression, flags)
Value matches(const Arguments& arguments) {
    const auto text = [&](size_t index) { return QString::fromUtf8(QByteArrayView(arguments.text(index))); };
    const auto& expression = compiled<QRegularExpression>(arguments, [&] {
        return QRegularExpression(text(1), text(2).contains('i') ? QRegularExpression::CaseInsensitiveOption
                                                                 : QRegularExpression::NoPatternOption);
    });
    if (!expression.isValid())
        throw InputError(fmt::format("'{}' is not a valid regular expression.", arguments.text(1).substr(0, 60)));
    return int64_t{expression.match(text(0)).hasMatch()};
}

/// rs_starts_with(text, folded start, collation)
Value startsWith(const Arguments& arguments) {
    return int64_t{foldText(arguments.text(0), arguments.collation(2)).starts_with(arguments.text(1))};
}

/// rs_has_keyword(text, loose keyword)
Value hasKeyword(const Arguments& arguments) {
    return int64_t{looseText(arguments.text(0)).find(arguments.text(1)) != std::string::npos};
}

constexpr Function functions[]{{"rs_like", like},
                               {"rs_pattern_start", patternStart},
                               {"rs_matches", matches},
                               {"rs_starts_with", startsWith},
                               {"rs_has_keyword", hasKeyword}};

} // namespace

std::span<const Function> patternFunctions() {
    return functions;
}

} // namespace rowsmith::hooks
