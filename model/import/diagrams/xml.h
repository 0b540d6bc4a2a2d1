#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace rowsmith::diagram {

struct XmlElement {
    std::string name;
    std::vector<std::pair<std::string, std::string>> attributes;
    std::string text; ///< Trimmed.
    std::vector<XmlElement> children;
    int line = 0;

    // What is missing is empty, or 0.
    const std::string& operator[](std::string_view attribute) const;
    const XmlElement& child(std::string_view childName) const;
    /// The first child with this value of the attribute.
    const XmlElement& childWith(std::string_view attribute, std::string_view value) const;
    bool exists() const { return !name.empty(); }
};

/// The root element. Throws InputError for malformed XML, for any entity declaration, and beyond 200 levels or
/// 5 million elements.
XmlElement parseXml(std::string_view text, const std::string& place);

/// The name of the root element, from the start of a document; empty if it is not XML.
std::string xmlRootName(std::string_view start);

/// 0 unless the text is a finite number.
double numberIn(std::string_view text);

} // namespace rowsmith::diagram
