#include "model/import/csv.h"
#include "model/import/logs/formats.h"
#include "model/import/quantity.h"
#include "model/import/table_lookup.h"
#include "model/import/text.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace rowsmith::logs {
namespace {

constexpr auto npos = std::string_view::npos;

bool take(std::string_view& text, std::string_view start) {
    const bool found = text.starts_with(start);
    text.remove_prefix(found ? start.size() : 0);
    return found;
}

/// Counts "statement:" and "execute" messages. Those for "parse", "bind" and further fetches repeat their text.
void readMessage(std::string_view message, std::optional<int64_t> time, int64_t session, Tally& tally) {
    std::optional<double> ms;
    if (take(message, "duration: ")) {
        ms = leadingNumber<double>(message);
        message = trimmed(message.substr(std::min(message.find(" ms"), message.size())));
        if (message == "ms")
            return tally.addDuration(session, *ms);
        take(message, "ms");
        message = trimmed(message);
    }
    const size_t colon = message.find(": ");
    if (colon == npos || !(message.starts_with("statement: ") || message.starts_with("execute ")) ||
        message.starts_with("execute fetch from "))
        return;
    if (time)
        tally.seeTime(*time);
    tally.add({.sql = message.substr(colon + 2), .ms = ms, .session = session});
}

/// Where the message of a LOG line starts. Two spaces follow every severity.
size_t messageStart(std::string_view line) {
    size_t colon = line.find(":  ");
    if (colon == npos)
        return npos;
    return line.substr(0, colon).ends_with("LOG") ? colon + 3 : npos;
}

/// The process id, which most prefixes put in brackets.
int64_t sessionIn(std::string_view prefix) {
    for (size_t at = 0; (at = prefix.find('[', at)) != npos;) {
        if (const auto id = leadingNumber<int64_t>(prefix.substr(++at)))
            return id;
    }
    return 0;
}

} // namespace

bool isPostgresLine(std::string_view line) {
    return messageStart(line) != npos;
}

void readPostgresLog(TextStream& stream, Tally& tally) {
    std::string message;
    std::optional<int64_t> time;
    int64_t session = 0;
    for (;;) {
        auto line = stream.readLine();
        if (line && (line->empty() || line->starts_with('\t') || line->starts_with("  "))) {
            if (!message.empty())
                continueEntry(message, *line);
            continue;
        }
        readMessage(message, time, session, tally);
        message.clear();
        if (!line)
            return;
        if (const size_t start = messageStart(*line); start != npos) {
            time = firstTime(line->substr(0, start));
            session = sessionIn(line->substr(0, start));
            line->remove_prefix(start);
            take(*line, "00000: "); // Under log_error_verbosity = verbose.
            message = *line;
        }
    }
}

bool isPostgresCsvLine(std::string_view line) {
    std::string plain(line.substr(0, 1000));
    std::erase(plain, '"');
    const size_t severity = plain.find("LOG");
    return severity != npos && severity > 0 && severity + 4 < plain.size() &&
           plain[severity - 1] == plain[severity + 3] && std::string_view(",;\t|").find(plain[severity - 1]) != npos &&
           plain[severity + 4] == '0';
}

void readPostgresCsvLog(TextStream& stream, Tally& tally) {
    enum Field { Time = 0, Process = 3, Severity = 11, Message = 13 };
    for (CsvReader csv(stream); csv.next();) {
        const auto fields = csv.fields();
        if (fields.size() > Message && trimmed(fields[Severity].text) == "LOG")
            readMessage(trimmed(fields[Message].text), firstTime(fields[Time].text),
                        leadingNumber<int64_t>(fields[Process].text), tally);
    }
}

bool isPostgresJsonLine(std::string_view line) {
    return line.starts_with('{') && line.find("\"error_severity\"") != npos;
}

void readPostgresJsonLog(TextStream& stream, Tally& tally) {
    while (const auto line = stream.readLine()) {
        const QJsonObject entry = QJsonDocument::fromJson(QByteArrayView(*line).toByteArray()).object();
        if (entry[u"error_severity"] == "LOG") {
            readMessage(entry[u"message"].toString().toStdString(),
                        firstTime(entry[u"timestamp"].toString().toStdString()), entry[u"pid"].toInteger(), tally);
        }
    }
}

bool isStatementStatisticsHeader(std::string_view line) {
    std::vector<std::string> titles;
    for (size_t at = 0; at < line.size() && titles.size() < 200;) {
        const size_t end = std::min(line.find_first_of(",;\t|", at), line.size());
        titles.push_back(looseName(line.substr(at, end - at)));
        at = end + 1;
    }
    return std::ranges::count(titles, "query") > 0 && std::ranges::count(titles, "calls") > 0;
}

void readStatementStatistics(TextStream& stream, Tally& tally) {
    std::map<std::string, size_t, std::less<>> columns;
    CsvReader csv(stream);
    while (!(columns.contains("query") && columns.contains("calls")) && csv.next()) {
        columns.clear();
        for (size_t i = 0; i < csv.fields().size(); ++i)
            columns.try_emplace(looseName(csv.fields()[i].text), i);
    }
    const auto field = [&](std::string_view title) {
        const auto found = columns.find(title);
        return found != columns.end() && found->second < csv.fields().size() ? trimmed(csv.fields()[found->second].text)
                                                                             : "";
    };
    const auto duration = [&](std::string_view title, std::string_view oldTitle) {
        const auto plain = plainNumber(field(columns.contains(title) ? title : oldTitle),
                                       csv.separator() == ';' ? LoneMark::DecimalComma : LoneMark::DecimalPoint);
        return plain ? std::optional(leadingNumber<double>(*plain)) : std::nullopt;
    };
    while (csv.next()) {
        const auto calls = parseCount(field("calls"));
        if (field("query").empty() || sameName(field("calls"), "calls"))
            continue;
        if (!calls)
            throw InputError(csv.place(), "its calls are not a number. Quote a query that holds the separator");
        std::optional<double> ms = duration("totalexectime", "totaltime");
        if (const auto mean = ms ? std::nullopt : duration("meanexectime", "meantime"))
            ms = *mean * *calls;
        if (*calls > 0)
            tally.add({.sql = field("query"), .ms = ms, .calls = *calls});
    }
}

} // namespace rowsmith::logs
