#include "model/import/logs/formats.h"

#include "model/temporal.h"

namespace rowsmith::logs {

std::optional<int64_t> firstTime(std::string_view text) {
    for (size_t at = 0; at + 19 <= text.size(); ++at) {
        if (text[at + 4] != '-' || text[at + 13] != ':')
            continue;
        size_t end = at + 19;
        while (end < text.size() && end < at + 26 &&
               (end == at + 19 ? text[end] == '.' : text[end] >= '0' && text[end] <= '9'))
            ++end;
        if (const auto time = parseTemporal(text.substr(at, end - at), TypeKind::Timestamp))
            return time;
    }
    return std::nullopt;
}

void continueEntry(std::string& entry, std::string_view line) {
    if (entry.size() < mostPieceBytes / 4)
        (entry += '\n') += line;
}

} // namespace rowsmith::logs
