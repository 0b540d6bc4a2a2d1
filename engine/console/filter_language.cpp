#include "engine/console/filter_language.h"

#include "engine/console/statement.h"
#include "model/error.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

namespace rowsmith::console {
namespace {

using Arguments = std::vector<std::string>;

bool flag(const std::string& word) {
    return Literal{.text = word}.asFlag("a filter's flag");
}

lsm::Filter valueFilter(const Arguments& given) {
    static constexpr std::array<std::string_view, 6> operators{"<", "<=", "=", "!=", ">=", ">"};
    const auto* op = std::ranges::find(operators, given[2]);
    if (op == operators.end())
        throw InputError("a filter compares with <, <=, =, !=, >= or >");
    const bool prefixOnly = given[3].starts_with("binaryprefix:");
    if (!prefixOnly && !given[3].starts_with("binary:"))
        throw InputError("the store compares with 'binary:VALUE' or 'binaryprefix:VALUE'");
    if (given.size() == 6 && !flag(given[5]))
        throw InputError("the store's SingleColumnValueFilter tests only the newest version");
    return lsm::SingleColumnValueFilter{given[0],
                                        given[1],
                                        static_cast<lsm::CompareOp>(op - operators.begin()),
                                        given[3].substr(given[3].find(':') + 1),
                                        given.size() == 6 && flag(given[4]),
                                        prefixOnly};
}

lsm::Filter namedFilter(const std::string& name, const Arguments& given) {
    const std::size_t count = given.size();
    if (name == "SingleColumnValueFilter" && (count == 4 || count == 6))
        return valueFilter(given);
    if (name == "PrefixFilter" && count == 1)
        return lsm::PrefixFilter{given[0]};
    if ((name == "ColumnPrefixFilter" && count == 1) || name == "MultipleColumnPrefixFilter")
        return lsm::ColumnPrefixFilter{given};
    if (name == "ColumnRangeFilter" && count == 4)
        return lsm::ColumnRangeFilter{given[0], flag(given[1]), given[2], flag(given[3])};
    if (name == "KeyOnlyFilter" && count == 0)
        return lsm::KeyOnlyFilter{};
    if (name == "FirstKeyOnlyFilter" && count == 0)
        return lsm::FirstKeyOnlyFilter{};
    throw InputError(fmt::format("the store has no filter {} with {} arguments; \"help 'scan'\" lists its filters",
                                 printableBytes(name), count));
}

class Reader {
public:
    explicit Reader(std::string_view text) : rest_(text) {}

    lsm::Filter whole() {
        lsm::Filter filter = list(lsm::FilterList::Mode::Any, 0);
        skipSpace();
        if (!rest_.empty())
            fail("AND, OR or the end");
        return filter;
    }

private:
    [[noreturn]] void fail(std::string_view expected) const {
        throw InputError(
            fmt::format("expected {} in the filter at \"{}\"", expected, printableBytes(rest_.substr(0, 20))));
    }

    void skipSpace() { rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t\n"))); }

    bool take(std::string_view token) {
        skipSpace();
        const bool found = rest_.starts_with(token);
        rest_.remove_prefix(found ? token.size() : 0);
        return found;
    }

    void expect(std::string_view token) {
        if (!take(token))
            fail(token);
    }

    std::string upTo(std::size_t end) {
        end = std::min(end, rest_.size());
        return std::string(std::exchange(rest_, rest_.substr(end)).substr(0, end));
    }

    std::string word() {
        skipSpace();
        return upTo(rest_.find_first_of(" \t\n(),'"));
    }

    std::string argument() {
        if (!take("'"))
            return word();
        for (std::string text;; text += upTo(1)) {
            text += upTo(rest_.find('\''));
            if (upTo(1).empty())
                fail("a closing quote");
            if (!rest_.starts_with('\''))
                return text;
        }
    }

    lsm::Filter single(int depth) {
        if (depth > 40)
            fail("fewer nested brackets");
        if (take("(")) {
            lsm::Filter inner = list(lsm::FilterList::Mode::Any, depth + 1);
            expect(")");
            return inner;
        }
        const std::string name = word();
        expect("(");
        Arguments given;
        while (!take(")")) {
            if (!given.empty())
                expect(",");
            given.push_back(argument());
        }
        return namedFilter(name, given);
    }

    /// AND binds more tightly than OR.
    lsm::Filter list(lsm::FilterList::Mode mode, int depth) {
        const bool any = mode == lsm::FilterList::Mode::Any;
        lsm::FilterList made{mode};
        do
            made.filters.push_back(any ? list(lsm::FilterList::Mode::All, depth) : single(depth));
        while (take(any ? "OR" : "AND"));
        return made.filters.size() == 1 ? std::move(made.filters[0]) : lsm::Filter(std::move(made));
    }

    std::string_view rest_;
};

} // namespace

lsm::Filter parseFilter(std::string_view text) {
    return Reader(text).whole();
}

} // namespace rowsmith::console
