#include "model/import/diagrams/xml.h"

#include "model/error.h"
#include "model/import/text.h"

#include <QXmlStreamReader>
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace rowsmith::diagram {
namespace {

constexpr size_t deepest = 200;
constexpr size_t mostElements = 5'000'000;

const XmlElement& foundOrEmpty(const std::vector<XmlElement>& children, std::vector<XmlElement>::const_iterator found) {
    static const XmlElement missing;
    return found == children.end() ? missing : *found;
}

std::string utf8(QStringView text) {
    return text.toUtf8().toStdString();
}

/// XML allows no space before its declaration, but pasted text often has some.
QString withoutLeadingSpace(std::string_view text) {
    return QString::fromUtf8(trimmed(text));
}

} // namespace

const std::string& XmlElement::operator[](std::string_view attribute) const {
    static const std::string missing;
    const auto found = std::ranges::find_if(attributes, [&](const auto& each) { return each.first == attribute; });
    return found == attributes.end() ? missing : found->second;
}

const XmlElement& XmlElement::child(std::string_view childName) const {
    return foundOrEmpty(children, std::ranges::find(children, childName, &XmlElement::name));
}

const XmlElement& XmlElement::childWith(std::string_view attribute, std::string_view value) const {
    return foundOrEmpty(children,
                        std::ranges::find_if(children, [&](const auto& each) { return each[attribute] == value; }));
}

XmlElement parseXml(std::string_view text, const std::string& place) {
    QXmlStreamReader reader(withoutLeadingSpace(text));
    reader.setNamespaceProcessing(false);
    const auto fail = [&](const std::string& cause) {
        throw InputError(fmt::format("{}, line {}", place, reader.lineNumber()), cause);
    };
    XmlElement document;
    std::vector<XmlElement*> open{&document};
    size_t count = 0;
    while (!reader.atEnd()) {
        reader.readNext();
        if (reader.isDTD() && !reader.entityDeclarations().empty()) {
            fail("it declares XML entities, which are not expanded");
        } else if (reader.isStartElement()) {
            if (open.size() > deepest)
                fail(fmt::format("the XML is nested more than {} deep", deepest));
            if (++count > mostElements)
                fail(fmt::format("it has more than {} elements, which is the limit", mostElements));
            XmlElement& element = open.back()->children.emplace_back();
            element.name = utf8(reader.qualifiedName());
            element.line = static_cast<int>(reader.lineNumber());
            for (const QXmlStreamAttribute& attribute : reader.attributes())
                element.attributes.emplace_back(utf8(attribute.qualifiedName()), utf8(attribute.value()));
            open.push_back(&element);
        } else if (reader.isCharacters() && !reader.isWhitespace()) {
            open.back()->text += utf8(reader.text());
        } else if (reader.isEndElement()) {
            open.back()->text = std::string(trimmed(open.back()->text));
            open.pop_back();
        }
    }
    if (reader.hasError() || document.children.empty())
        fail("this is not valid XML: " + reader.errorString().toStdString());
    return std::move(document.children.front());
}

std::string xmlRootName(std::string_view start) {
    if (!trimmed(start).starts_with('<'))
        return {};
    QXmlStreamReader reader(withoutLeadingSpace(start.substr(0, 1 << 20)));
    reader.setNamespaceProcessing(false);
    while (!reader.atEnd()) {
        reader.readNext();
        if (reader.isDTD() || reader.isStartElement())
            return utf8(reader.isDTD() ? reader.dtdName() : reader.qualifiedName());
    }
    return {};
}

double numberIn(std::string_view text) {
    double number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return std::isfinite(number) ? number : 0;
}

} // namespace rowsmith::diagram
