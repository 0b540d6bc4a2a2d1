#pragma once

#include <nlohmann/json_fwd.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// All that the file formats see of the JSON library, which is slow to compile.

namespace rowsmith::json {

/// A value in a parsed document. Asking for the wrong kind throws InputError with the value's path.
/// It must not outlive the Input that it came from.
class Input {
public:
    /// Allows comments. Refuses a field that is given twice, and nesting deeper than 100. `place` names the text.
    static Input parse(std::string_view text, const std::string& place);

    bool isText() const;
    bool isList() const;
    bool isObject() const;

    bool boolean() const;
    int integer() const;
    double number() const;
    const std::string& text() const;

    size_t size() const;
    Input item(size_t index) const;

    std::vector<std::string_view> fieldNames() const;
    /// A null counts as left out.
    std::optional<Input> field(std::string_view name) const;
    /// Refuses any other field, and suggests the nearest of these.
    void allowOnly(std::span<const std::string_view> names) const;

    [[noreturn]] void fail(const std::string& cause) const;
    /// For a `word` that is none of the `known` ones. `what` is a noun for them.
    [[noreturn]] void failUnknown(std::string_view what, std::string_view word,
                                  std::span<const std::string_view> known) const;

private:
    struct Document;

    Input(std::shared_ptr<const Document> document, const nlohmann::json& value);
    void expect(bool holds, std::string_view kind) const;

    std::shared_ptr<const Document> document_;
    const nlohmann::json* value_;
};

/// A value being written. It is valid until its parent gets another item or field.
class Output {
public:
    /// A new document.
    Output();

    void boolean(bool value);
    /// What JSON cannot hold, an infinity or a NaN, is left out as null.
    void number(double value);
    void text(std::string_view value);
    void list();
    void object();

    Output item();
    /// Fields keep their order. Each name may be given once.
    Output field(std::string_view name);

    /// As readableText lays it out.
    std::string print() const;

private:
    explicit Output(nlohmann::ordered_json& value) : value_(&value) {}

    std::shared_ptr<nlohmann::ordered_json> document_;
    nlohmann::ordered_json* value_;
};

/// Indented so that each record, such as a column, has one line whatever its length: a change is then one line of a
/// diff.
std::string readableText(const nlohmann::ordered_json& value);

} // namespace rowsmith::json
