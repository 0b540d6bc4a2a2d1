#include "app/cli/output.h"

#include "model/temporal.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace rowsmith::cli {
namespace {

constexpr int64_t exactInJson = int64_t{1} << 53;

/// fmt knows how many cells of a terminal a text takes, but says so only by padding it.
size_t displayWidth(const std::string& text) {
    const size_t roomy = 2 * text.size() + 1;
    return roomy - (fmt::formatted_size("{:{}}", text, roomy) - text.size());
}

/// Also "12 ms" and "2.1 M".
bool looksNumeric(const std::string& cell) {
    const size_t start = cell.starts_with('-') ? 1 : 0;
    const size_t end = std::min(cell.find_first_not_of("0123456789.,", start), cell.size());
    return end > start && (end == cell.size() || (cell[end] != '-' && cell.size() - end <= 8));
}

} // namespace

std::string textTable(const std::vector<std::string>& header, const TextRows& rows, int indent) {
    TextRows lines = rows;
    const size_t headerLines = header.empty() ? 0 : 1;
    lines.insert(lines.begin(), headerLines, header);

    std::vector<size_t> widths;
    std::vector<bool> toRight;
    for (size_t line = 0; line < lines.size(); ++line) {
        widths.resize(std::max(widths.size(), lines[line].size()));
        toRight.resize(widths.size(), !rows.empty());
        for (size_t column = 0; column < lines[line].size(); ++column) {
            std::string& cell = lines[line][column];
            std::ranges::replace_if(cell, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
            cell = terminalText(cell);
            widths[column] = std::max(widths[column], displayWidth(cell));
            if (line >= headerLines && !cell.empty() && cell != "NULL" && cell != "-" && !looksNumeric(cell))
                toRight[column] = false;
        }
    }
    if (!header.empty()) {
        auto& rule = *lines.emplace(lines.begin() + 1);
        for (const size_t width : widths)
            rule.emplace_back(width, '-');
    }

    std::string text;
    for (const auto& cells : lines) {
        std::string line(indent, ' ');
        for (size_t column = 0; column < cells.size(); ++column) {
            const std::string padding(widths[column] - displayWidth(cells[column]), ' ');
            line += (toRight[column] ? padding + cells[column] : cells[column] + padding) + "  ";
        }
        text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
}

std::string paragraph(std::string_view text, int indent) {
    const size_t width = 100 - indent;
    std::string lines;
    while (!text.empty()) {
        size_t end = text.size() <= width ? text.size() : text.rfind(' ', width);
        end = std::min(end == text.npos ? text.find(' ') : end, text.size());
        lines.append(indent, ' ').append(text.substr(0, end)).append("\n");
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return lines;
}

std::string terminalText(std::string_view text) {
    std::string safe;
    safe.reserve(text.size());
    for (size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        const auto next = i + 1 < text.size() ? static_cast<unsigned char>(text[i + 1]) : 0;
        if (byte == 0xC2 && next >= 0x80 && next < 0xA0)
            safe += fmt::format("\\x{:02X}", static_cast<unsigned char>(text[++i]));
        else if ((byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7F)
            safe += fmt::format("\\x{:02X}", byte);
        else
            safe += text[i];
    }
    return safe;
}

Json valueJson(const Value& value, const std::optional<Type>& type) {
    const bool decimal = type && type->kind == TypeKind::Decimal;
    if (const auto* integer = std::get_if<int64_t>(&value)) {
        const bool exact = *integer >= -exactInJson && *integer <= exactInJson;
        return exact && !decimal ? Json(*integer) : Json(std::to_string(*integer));
    }
    if (const auto* real = std::get_if<double>(&value))
        return std::isfinite(*real) && !decimal ? Json(*real) : Json(displayText(value));
    if (const auto* text = std::get_if<std::string>(&value))
        return type && type->kind == TypeKind::Timestamp ? isoTimestamp(*text) : *text;
    if (const auto* blob = std::get_if<Blob>(&value))
        return {{"hex", toHex(blob->bytes)}};
    return nullptr;
}

Json numberJson(std::optional<double> number) {
    if (!number)
        return nullptr;
    const bool whole = *number == std::trunc(*number) && std::abs(*number) <= exactInJson;
    return whole ? Json(static_cast<int64_t>(*number)) : Json(*number);
}

} // namespace rowsmith::cli
