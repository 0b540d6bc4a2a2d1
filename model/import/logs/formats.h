#pragma once

#include "model/import/logs/tally.h"
#include "model/import/text_stream.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <string_view>

// The log formats. Each is recognised by a single line of it, and passes over what is not a statement.

namespace rowsmith::logs {

bool isPostgresLine(std::string_view line);
void readPostgresLog(TextStream& stream, Tally& tally);

bool isPostgresCsvLine(std::string_view line);
void readPostgresCsvLog(TextStream& stream, Tally& tally);

bool isPostgresJsonLine(std::string_view line);
void readPostgresJsonLog(TextStream& stream, Tally& tally);

bool isStatementStatisticsHeader(std::string_view line);
void readStatementStatistics(TextStream& stream, Tally& tally);

bool isMySqlSlowLine(std::string_view line);
void readMySqlSlowLog(TextStream& stream, Tally& tally);

bool isMySqlGeneralLine(std::string_view line);
void readMySqlGeneralLog(TextStream& stream, Tally& tally);

/// The first time in the text that is written as 2024-01-31 09:00:00.123, in microseconds. Its zone is ignored.
std::optional<int64_t> firstTime(std::string_view text);

/// Adds a line to an entry, up to a length beyond which the entry is cut short.
void continueEntry(std::string& entry, std::string_view line);

/// The number at the start, after spaces; 0 if there is none or it is out of all reason.
template <typename Number>
Number leadingNumber(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    Number number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number >= 0 && number < static_cast<Number>(1e12) ? number : 0;
}

} // namespace rowsmith::logs
