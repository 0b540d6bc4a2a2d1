#include "model/import/diagrams/drawio_cells.h"

#include "model/error.h"
#include "model/import/diagrams/pattern.h"
#include "model/import/diagrams/xml.h"
#include "model/import/text.h"

#include <QByteArray>
#include <QString>
#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <memory>
#include <unordered_map>

namespace rowsmith::diagram {
namespace {

constexpr int deepest = 50;

/// A page is base64 of raw deflate of percent-encoded XML. `room` is how much more the file may unpack to.
std::string unpack(const std::string& packed, const std::string& place, size_t& room) {
    QByteArray input = QByteArray::fromBase64(QByteArray::fromStdString(packed));
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(input.data()), .avail_in = static_cast<uInt>(input.size())};
    inflateInit2(&stream, -MAX_WBITS);
    const std::unique_ptr<z_stream, int (*)(z_stream*)> ended(&stream, inflateEnd);
    QByteArray output;
    std::string chunk(1 << 16, '\0');
    for (int status = Z_OK; status != Z_STREAM_END;) {
        stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
        stream.avail_out = chunk.size();
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            throw InputError(place, "its compressed data is damaged or cut short");
        const size_t count = chunk.size() - stream.avail_out;
        if (count > room)
            throw InputError(place,
                             fmt::format("it unpacks to more than {} MiB, which is the limit", mostFileBytes >> 20));
        room -= count;
        output.append(chunk.data(), static_cast<qsizetype>(count));
    }
    return QByteArray::fromPercentEncoding(output).toStdString();
}

std::string characterNamed(std::string_view name) {
    static const std::map<std::string_view, const char*> named{{"nbsp", " "}, {"amp", "&"},   {"lt", "<"},
                                                               {"gt", ">"},   {"quot", "\""}, {"apos", "'"}};
    if (const auto found = named.find(name); found != named.end())
        return found->second;
    const bool hex = name.starts_with("#x");
    uint32_t number = 0;
    if (name.starts_with('#'))
        std::from_chars(name.data() + (hex ? 2 : 1), name.data() + name.size(), number, hex ? 16 : 10);
    const char32_t code = number;
    return code == 0 ? "" : QString::fromUcs4(&code, 1).toStdString();
}

std::string htmlAsText(std::string_view html) {
    static const Pattern lineBreak(R"(</?(?:br|div|p|tr|li|hr|h\d)\b[^<>]*>)");
    static const Pattern cellEnd("</t[dh]>");
    static const Pattern tag("</?[a-z][^<>]*>");
    const std::string marked = tag.replace(cellEnd.replace(lineBreak.replace(html, "\n"), " "), "");
    std::string text;
    for (size_t i = 0; i < marked.size(); ++i) {
        const size_t length = marked[i] == '&' ? std::string_view(marked).substr(i, 10).find(';') : std::string::npos;
        const std::string character =
            length == std::string::npos ? "" : characterNamed(marked.substr(i + 1, length - 1));
        text += character.empty() ? marked.substr(i, 1) : character;
        i += character.empty() ? 0 : length;
    }
    return text;
}

void setText(Cell& cell, const std::string& value) {
    static const Pattern underline(R"(<u\b|text-decoration[^;"]{0,20}underline)");
    static const Pattern rule("<hr|<table");
    static const Pattern space(R"([^\S\n]+|\x{200b})");
    const auto fontStyle = cell.styleOf("fontStyle").value_or("0");
    cell.underlined = fontStyle.size() == 1 && fontStyle[0] >= '4' && fontStyle[0] <= '7';
    if (value.empty())
        return;
    const bool html = cell.styleOf("html") == "1";
    cell.underlined |= html && underline.match(value);
    cell.ruled = html && rule.match(value);
    const std::string text = space.replace(html ? htmlAsText(value) : value, " ");
    for (const std::string_view line : trimmedLines(text)) {
        if (!line.empty())
            cell.text += std::string(cell.text.empty() ? "" : "\n") + excerpt(line, longestLine);
    }
}

Position pointOf(const XmlElement& element) {
    return {numberIn(element["x"]), numberIn(element["y"])};
}

Position operator+(Position one, Position other) {
    return {one.x + other.x, one.y + other.y};
}

void readPage(const XmlElement& model, Page& page) {
    const auto& elements = model.child("root").children;
    std::unordered_map<std::string, size_t> byId;
    for (size_t i = 0; i < elements.size(); ++i)
        byId.try_emplace(elements[i]["id"], i);
    byId.erase("");
    page.resize(elements.size());
    std::vector<int> depths(elements.size());
    for (size_t i = 0; i < elements.size(); ++i) {
        // A cell with properties of its own is wrapped in an element that holds its id and its label.
        const XmlElement& element = elements[i].name == "mxCell" ? elements[i] : elements[i].child("mxCell");
        const XmlElement& geometry = element.child("mxGeometry");
        const auto linked = [&](const char* name) {
            return byId.contains(element[name]) ? &page[byId[element[name]]] : nullptr;
        };
        Cell& cell = page[i];
        cell.style = element["style"];
        setText(cell, &element == &elements[i] ? element["value"] : elements[i]["label"]);
        cell.isEdge = element["edge"] == "1";
        cell.source = linked("source");
        cell.target = linked("target");
        cell.width = numberIn(geometry["width"]);
        cell.height = numberIn(geometry["height"]);
        // draw.io writes a parent before its children, and holding to that rules out cycles.
        Position origin;
        if (Cell* parent = linked("parent");
            parent && byId[element["parent"]] < i && depths[byId[element["parent"]]] < deepest) {
            depths[i] = depths[byId[element["parent"]]] + 1;
            cell.parent = parent;
            parent->children.push_back(&cell);
            origin = parent->isEdge ? Position() : parent->at;
        }
        cell.at = origin + pointOf(geometry);
        cell.sourcePoint = origin + pointOf(geometry.childWith("as", "sourcePoint"));
        cell.targetPoint = origin + pointOf(geometry.childWith("as", "targetPoint"));
    }
}

} // namespace

std::optional<std::string_view> Cell::styleOf(std::string_view name) const {
    std::optional<std::string_view> value;
    for (std::string_view rest = style; !rest.empty();) {
        const std::string_view entry = rest.substr(0, rest.find(';'));
        if (entry == name)
            value = "1";
        else if (entry.starts_with(name) && entry[name.size()] == '=')
            value = entry.substr(name.size() + 1);
        rest.remove_prefix(std::min(entry.size() + 1, rest.size()));
    }
    return value;
}

std::deque<Page> readPages(std::string_view text, const std::string& place) {
    XmlElement root = parseXml(text, place);
    if (root.name == "svg")
        root = parseXml(std::string(root["content"]), "the diagram in " + place);
    std::deque<Page> pages;
    if (root.name == "mxGraphModel")
        readPage(root, pages.emplace_back());
    size_t room = mostFileBytes;
    for (const XmlElement& diagram : root.children) {
        const std::string pagePlace = fmt::format("{}, page {}", place, pages.size() + 1);
        if (diagram.child("mxGraphModel").exists())
            readPage(diagram.child("mxGraphModel"), pages.emplace_back());
        else if (diagram.name == "diagram" && !diagram.text.empty())
            readPage(parseXml(unpack(diagram.text, pagePlace, room), pagePlace), pages.emplace_back());
    }
    return pages;
}

} // namespace rowsmith::diagram
