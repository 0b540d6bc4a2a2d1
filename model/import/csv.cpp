#include "model/import/csv.h"

#include "model/import/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

namespace rowsmith {
namespace {

constexpr size_t mostFields = 100'000;
constexpr auto npos = std::string_view::npos;

/// The separator that gives the most lines the same number of fields. Commas lose ties: they are also in numbers.
char likeliestSeparator(std::string_view head) {
    char best = ',';
    int bestLines = 0;
    for (const char candidate : {'\t', ';', '|', ','}) {
        std::map<int, int> linesByCount;
        int count = 0;
        bool quoted = false;
        for (const char c : head) {
            quoted ^= c == '"';
            count += !quoted && c == candidate ? 1 : 0;
            if (!quoted && c == '\n')
                ++linesByCount[std::exchange(count, 0)];
        }
        ++linesByCount[count];
        for (const auto& [separators, lines] : linesByCount) {
            if (separators > 0 && lines > bestLines) {
                best = candidate;
                bestLines = lines;
            }
        }
    }
    return best;
}

} // namespace

CsvReader::CsvReader(TextStream& stream, char separator)
    : stream_(stream), separator_(separator), start_(stream.rest().data()) {
    if (separator_ != '\0')
        return;
    const std::string_view head = stream.rest().substr(0, 1 << 16);
    if (head.starts_with("sep=") && head.size() > 5 && (head[5] == '\r' || head[5] == '\n')) {
        separator_ = head[4];
        stream.readLine();
    } else {
        separator_ = likeliestSeparator(head);
    }
}

bool CsvReader::next() {
    std::optional<size_t> length;
    do {
        start_ = stream_.rest().data();
        if (stream_.rest().empty() && stream_.complete())
            return false;
        length = split(stream_.rest());
    } while (!length && stream_.more());
    if (!length)
        throw InputError(place(), "a quote is opened here and never closed");
    stream_.pass(*length);
    unescaped_.resize(std::max(unescaped_.size(), escaped_.size()));
    for (size_t i = 0; i < escaped_.size(); ++i) {
        std::string_view& text = fields_[escaped_[i]].text;
        std::string& plain = unescaped_[i];
        plain.clear();
        for (size_t quote = 0; (quote = text.find('"')) != npos; text.remove_prefix(quote + 2))
            plain += text.substr(0, quote + 1);
        text = plain += text;
    }
    return true;
}

std::optional<size_t> CsvReader::split(std::string_view text) {
    fields_.clear();
    escaped_.clear();
    for (size_t at = 0;; ++at) {
        if (fields_.size() == mostFields)
            throw InputError(place(), fmt::format("there are more than {} fields, the limit", mostFields));
        const size_t start = at;
        while (at < text.size() && text[at] == ' ')
            ++at;
        const bool quoted = at < text.size() && text[at] == '"';
        if (quoted) {
            const auto end = takeQuoted(text, at);
            if (!end)
                return std::nullopt;
            at = *end;
        }
        const size_t tail = at;
        while (at < text.size() && text[at] != separator_ && text[at] != '\n')
            ++at;
        if (at == text.size() && !stream_.complete())
            return std::nullopt;
        const bool last = at == text.size() || text[at] == '\n';
        if (!quoted)
            fields_.push_back({text.substr(start, at - start - (last && at > start && text[at - 1] == '\r' ? 1 : 0))});
        else if (at > tail && !trimmed(text.substr(tail, at - tail)).empty())
            throw InputError(place(), "text follows a closing quote. A quote inside a quoted field must be doubled");
        if (last)
            return std::min(at + 1, text.size());
    }
}

std::optional<size_t> CsvReader::takeQuoted(std::string_view text, size_t at) {
    const size_t start = at + 1;
    for (at = start; (at = text.find('"', at)) != npos; at += 2) {
        if (at + 1 == text.size() || text[at + 1] != '"') {
            fields_.push_back({text.substr(start, at - start), true});
            return at + 1;
        }
        if (escaped_.empty() || escaped_.back() != fields_.size())
            escaped_.push_back(fields_.size());
    }
    return std::nullopt;
}

bool CsvReader::blank() const {
    return std::ranges::all_of(fields_,
                               [](const CsvField& each) { return !each.quoted && trimmed(each.text).empty(); });
}

} // namespace rowsmith
