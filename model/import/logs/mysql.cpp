#include "model/import/logs/formats.h"
#include "model/import/text.h"
#include "model/temporal.h"

#include <fmt/core.h>

#include <utility>

namespace rowsmith::logs {
namespace {

constexpr auto npos = std::string_view::npos;

/// The lines that the server writes each time it opens a log.
bool isBanner(std::string_view line) {
    return line.ends_with("started with:") || line.starts_with("Tcp port: ") || line.starts_with("TCP Port: ") ||
           (line.starts_with("Time") && line.ends_with("Argument"));
}

/// Takes "2024-01-31T09:00:00.123456Z" or the older "240131  9:00:00" off the front.
std::optional<int64_t> takeTime(std::string_view& line) {
    if (line.size() > 19 && line[4] == '-' && line[10] == 'T') {
        const auto time = firstTime(line.substr(0, 27));
        line.remove_prefix(time ? std::min(line.find_first_of(" \t"), line.size()) : 0);
        return time;
    }
    if (line.size() < 15 || line[6] != ' ' || line[9] != ':')
        return std::nullopt;
    const std::string iso = fmt::format("20{}-{}-{} {}", line.substr(0, 2), line.substr(2, 2), line.substr(4, 2),
                                        trimmed(line.substr(7, 8)));
    const auto time = parseTemporal(iso, TypeKind::Timestamp);
    line.remove_prefix(time ? 15 : 0);
    return time;
}

template <typename Number>
std::optional<Number> numberAfter(std::string_view line, std::string_view label) {
    const size_t at = line.find(label);
    return at == npos ? std::nullopt : std::optional(leadingNumber<Number>(line.substr(at + label.size())));
}

struct GeneralEntry {
    std::optional<int64_t> time;
    int64_t session = 0;
    bool runs = false;
    std::string_view argument;
};

std::optional<GeneralEntry> generalEntry(std::string_view line) {
    static constexpr std::array<std::string_view, 24> commands{
        "Query",      "Execute",          "Prepare",     "Connect",     "Quit",  "Init DB",   "Close stmt",
        "Reset stmt", "Field List",       "Statistics",  "Ping",        "Fetch", "Long Data", "Refresh",
        "Set option", "Change user",      "Binlog Dump", "Processlist", "Kill",  "Shutdown",  "Debug",
        "Sleep",      "Reset Connection", "Bulk_execute"};
    GeneralEntry entry{takeTime(line)};
    const size_t id = line.find_first_not_of(" \t");
    const size_t idEnd = line.find_first_not_of("0123456789", id);
    if (idEnd == npos || idEnd == id || line[idEnd] != ' ' || (id == 0 && !entry.time))
        return std::nullopt;
    entry.session = leadingNumber<int64_t>(line);
    line.remove_prefix(idEnd + 1);
    const auto* command = std::ranges::find_if(commands, [&](std::string_view each) { return line.starts_with(each); });
    if (command == commands.end())
        return std::nullopt;
    entry.runs = command - commands.begin() < 2;
    entry.argument = line.substr(command->size());
    return entry;
}

} // namespace

bool isMySqlSlowLine(std::string_view line) {
    return line.starts_with("# Query_time: ");
}

void readMySqlSlowLog(TextStream& stream, Tally& tally) {
    std::string sql;
    Execution entry;
    bool stamped = false; // Once there are Unix times, the local ones of "# Time" are not mixed in.
    for (;;) {
        auto line = stream.readLine();
        const bool banner = line && isBanner(*line);
        if (!line || banner || line->starts_with("# Time: ") || line->starts_with("# User@Host: ") ||
            (isMySqlSlowLine(*line) && !sql.empty())) {
            entry.sql = sql;
            if (entry.ms)
                tally.add(entry);
            sql.clear();
            entry = {};
        }
        if (!line)
            return;
        if (banner || (sql.empty() && (line->empty() || line->starts_with("use "))))
            continue;
        if (sql.empty() && line->starts_with('#')) {
            if (isMySqlSlowLine(*line))
                entry.ms = 1000 * *numberAfter<double>(*line, "Query_time:");
            else if (const auto id = numberAfter<int64_t>(*line, line->starts_with("# Thread_id:") ? "_id:" : " Id:"))
                entry.session = *id;
            else if (const auto limit = numberAfter<double>(*line, "Log_slow_rate_limit:"))
                entry.calls = std::max(*limit, 1.0);
            std::string_view rest = line->substr(line->starts_with("# Time: ") && !stamped ? 8 : line->size());
            if (const auto time = takeTime(rest))
                tally.seeTime(*time);
        } else if (const auto stamp = sql.empty() && line->starts_with("SET ")
                                          ? numberAfter<double>(*line, "timestamp=")
                                          : std::nullopt) {
            if (!std::exchange(stamped, true))
                tally.forgetTimes();
            tally.seeTime(static_cast<int64_t>(*stamp * 1e6));
        } else {
            if (sql.empty() && entry.ms)
                *entry.ms *= entry.calls;
            continueEntry(sql, *line);
        }
    }
}

bool isMySqlGeneralLine(std::string_view line) {
    return generalEntry(line).has_value();
}

void readMySqlGeneralLog(TextStream& stream, Tally& tally) {
    std::string sql;
    std::optional<int64_t> session; // Set while a statement is being read.
    for (;;) {
        const auto line = stream.readLine();
        const auto entry = line ? generalEntry(*line) : std::nullopt;
        if (line && !entry && !isBanner(*line)) {
            if (session)
                continueEntry(sql, *line);
            continue;
        }
        if (session)
            tally.add({.sql = sql, .session = *session});
        if (!line)
            return;
        session = entry && entry->runs ? std::optional(entry->session) : std::nullopt;
        if (session)
            sql = entry->argument;
        if (entry && entry->time)
            tally.seeTime(*entry->time);
    }
}

} // namespace rowsmith::logs
