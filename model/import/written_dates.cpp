#include "model/import/written_dates.h"

#include "model/import/text.h"

#include <QRegularExpression>
#include <fmt/core.h>

namespace rowsmith {
namespace {

struct DateParts {
    std::array<QString, 3> fields;
    QString separator;
    QString time;
};

int monthNamed(const QString& word) {
    static const QStringList months =
        QString("january february march april may june july august september october november december").split(' ');
    for (int i = 0; i < months.size(); ++i) {
        if (months[i].startsWith(word, Qt::CaseInsensitive))
            return i + 1;
    }
    return 0;
}

std::optional<DateParts> datePartsOf(const QString& text) {
    static const QRegularExpression parted(
        R"(^(?:[A-Za-z]{3,9},\ )?(\d{1,4}|[A-Za-z]{3,9})([-/.\ ])\ ?(\d{1,2}|[A-Za-z]{3,9})(?:\2|,)\ ?(\d{1,4})(?:,?[\ T]+(.*))?$)");
    static const QRegularExpression packed(R"(^(\d{4})()(\d\d)(\d\d)[ T]?(.*)$)");
    QRegularExpressionMatch match = parted.match(text);
    if (!match.hasMatch())
        match = packed.match(text);
    if (!match.hasMatch())
        return std::nullopt;
    return DateParts{{match.captured(1), match.captured(3), match.captured(4)}, match.captured(2), match.captured(5)};
}

std::optional<DateOrder> orderShownBy(const DateParts& parts) {
    const auto& [first, second, third] = parts.fields;
    if (first[0].isLetter())
        return DateOrder::MonthFirst;
    if (first.size() == 4)
        return DateOrder::YearFirst;
    if (third.size() != 4)
        return std::nullopt;
    if (second[0].isLetter() || first.toInt() > 12)
        return DateOrder::DayFirst;
    return second.toInt() > 12 ? std::optional(DateOrder::MonthFirst) : std::nullopt;
}

std::optional<std::string> isoTime(const QString& text) {
    static const QRegularExpression clock(
        R"(^(\d\d?)[:.]?(\d\d)(?:[:.]?(\d\d)(?:([.,:])(\d+))?)?\s*(?:([ap])\.?m\.?)?\s*(z|utc|gmt|[-+]\d\d?(?::?\d\d)?)?$)",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
    const QRegularExpressionMatch match = clock.match(text);
    if (!match.hasMatch())
        return std::nullopt;
    int hour = match.captured(1).toInt();
    if (const QString half = match.captured(6).toLower(); !half.isEmpty() && hour <= 12)
        hour = hour % 12 + (half == "p" ? 12 : 0);
    // After a colon, SQL Server means thousandths.
    const QString fraction = match.captured(5).rightJustified(match.captured(4) == ":" ? 3 : 1, '0');
    const QString zone = match.captured(7);
    return fmt::format("{:02}:{:02}:{:02}.{}{}", hour, match.captured(2).toInt(), match.captured(3).toInt(),
                       fraction.toStdString(), zone.isEmpty() || zone[0].isLetter() ? "" : zone.toStdString());
}

QString shortText(std::string_view text) {
    text = trimmed(text);
    return text.size() > 64 ? QString() : QString::fromUtf8(QByteArrayView(text));
}

} // namespace

std::optional<std::string> isoSpelling(std::string_view text, std::optional<DateOrder> order) {
    const QString written = shortText(text);
    const auto parts = datePartsOf(written);
    if (!parts)
        return written.contains(':') ? isoTime(written) : std::nullopt;
    const bool told = order.has_value();
    const auto& [first, second, third] = parts->fields;
    if (first[0].isLetter() || first.size() == 4 || !order)
        order = orderShownBy(*parts);
    else if (second[0].isLetter() && (order != DateOrder::YearFirst || third.size() == 4))
        order = DateOrder::DayFirst;
    // No one writes the month first with points.
    if (!order && (parts->separator == "." || first.toInt() == second.toInt()))
        order = DateOrder::DayFirst;
    if (!order)
        return std::nullopt;
    const QString& year = order == DateOrder::YearFirst ? first : third;
    const QString& month = order == DateOrder::MonthFirst ? first : second;
    const QString& day = order == DateOrder::YearFirst ? third : order == DateOrder::DayFirst ? first : second;
    const auto time = parts->time.isEmpty() ? std::optional<std::string>("00:00") : isoTime(parts->time);
    if (!time || (year.size() != 4 && !(told && year.size() == 2)))
        return std::nullopt;
    const int century = year.size() == 4 ? 0 : year.toInt() < 50 ? 2000 : 1900;
    return fmt::format("{:04}-{:02}-{:02} {}", century + year.toInt(),
                       month[0].isLetter() ? monthNamed(month) : month.toInt(), day.toInt(), *time);
}

std::optional<DateOrder> provenOrder(std::string_view text) {
    const auto parts = datePartsOf(shortText(text));
    const bool digits = parts && parts->fields[0][0].isDigit() && parts->fields[1][0].isDigit();
    const auto order = digits ? orderShownBy(*parts) : std::nullopt;
    return order == DateOrder::YearFirst ? std::nullopt : order;
}

DateOrder orderOfFormat(std::string_view format) {
    const std::string lower = asciiLower(format);
    const size_t first = lower.find_first_of("dmyr");
    if (first == std::string::npos || lower[first] == 'd')
        return DateOrder::DayFirst;
    return lower[first] == 'm' ? DateOrder::MonthFirst : DateOrder::YearFirst;
}

} // namespace rowsmith
