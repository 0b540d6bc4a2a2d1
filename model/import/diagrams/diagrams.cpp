#include "model/import/diagrams/diagrams.h"

#include "model/import/diagrams/pattern.h"
#include "model/import/text.h"

#include <QFile>
#include <QStringDecoder>

#include <array>

namespace rowsmith {
namespace {

constexpr size_t recognisedBytes = size_t{256} << 10;

struct Format {
    std::string_view extensions; ///< Each between spaces.
    bool (*looksLike)(std::string_view text);
    Imported (*read)(std::string_view text, const std::string& place);
};

constexpr std::array formats{
    Format{" .drawio .dio ", looksLikeDrawIo, readDrawIo},
    Format{" .dbm ", looksLikePgModeler, readPgModeler},
    Format{"", looksLikeWorkbenchXml, readWorkbenchXml},
    Format{" .mmd .mermaid ", looksLikeMermaid, readMermaid},
    Format{" .puml .plantuml .pu .iuml .wsd ", looksLikePlantUml, readPlantUml},
    Format{" .prisma ", looksLikePrisma, readPrisma},
    Format{" .dbml ", looksLikeDbml, readDbml},
};

const Format* recognise(std::string_view text) {
    for (const Format& format : formats) {
        if (format.looksLike(text))
            return &format;
    }
    return nullptr;
}

/// A script may hold a diagram in a comment or in its rows. Markdown may hold both, in fences.
bool isScript(std::string_view text) {
    static const diagram::Pattern statement(R"(^(?:create\s+(?:\w+\s+){0,2}table|insert\s+into|alter\s+table)\s)");
    return !trimmed(text).starts_with('<') && text.find("\n```") == std::string_view::npos &&
           statement.matchesALine(text);
}

} // namespace

std::optional<Imported> readDiagramFile(const std::filesystem::path& file) {
    const std::string place = file.string();
    const std::string extension = asciiLower(file.extension().string());
    const auto wholeText = [&] { return decodeText(readFileBytes(file), place); };
    if (extension == ".md" || extension == ".markdown")
        return readDiagramText(wholeText(), place);
    for (const Format& format : formats) {
        if (format.extensions.find(" " + extension + " ") != std::string_view::npos)
            return format.read(wholeText(), place);
    }

    QFile input(file);
    if (extension == ".sql" || !std::filesystem::is_regular_file(file) || !input.open(QIODevice::ReadOnly))
        return std::nullopt;
    const QByteArray bytes = input.read(recognisedBytes);
    if (extension == ".mwb" || looksLikeWorkbench(bytes.toStdString()))
        return readWorkbench(readFileBytes(file), place);
    QStringDecoder decode(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
    const std::string start = QString(decode(bytes)).toStdString();
    const Format* format = start.find('\0') != std::string::npos || isScript(start) ? nullptr : recognise(start);
    return format ? std::optional(format->read(wholeText(), place)) : std::nullopt;
}

std::optional<Imported> readDiagramText(std::string_view text, const std::string& place) {
    const Format* format = isScript(text) ? nullptr : recognise(text);
    return format ? std::optional(format->read(text, place)) : std::nullopt;
}

} // namespace rowsmith
