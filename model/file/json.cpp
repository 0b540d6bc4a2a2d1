#include "model/file/json.h"

#include "model/error.h"
#include "model/names.h"
#include "model/wording.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace rowsmith::json {
namespace {

using Json = nlohmann::json;
using OrderedJson = nlohmann::ordered_json;

constexpr size_t deepest = 100;

/// Builds the document as the library would, but with our limits and our messages.
class Builder {
public:
    Builder(Json& root, std::string_view text, const std::string& place) : next_(&root), text_(text), place_(place) {}

    // NOLINTBEGIN(readability-identifier-naming): the library's SAX interface
    bool null() { return add(nullptr); }
    bool boolean(bool value) { return add(value); }
    bool number_integer(Json::number_integer_t value) { return add(value); }
    bool number_unsigned(Json::number_unsigned_t value) { return add(value); }
    bool number_float(double value, const std::string&) { return add(value); }
    bool string(std::string& value) { return add(std::move(value)); }
    bool binary(Json::binary_t&) { return false; }
    bool start_object(size_t) { return open(Json::object()); }
    bool start_array(size_t) { return open(Json::array()); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(std::string& name) {
        const auto [entry, added] = open_.back()->get_ref<Json::object_t&>().try_emplace(name);
        if (!added)
            repeatedValue = &entry->second;
        next_ = &entry->second;
        return added;
    }

    bool parse_error(size_t end, const std::string&, const Json::exception& error) {
        const std::string_view before = text_.substr(0, end - 1);
        const size_t lineStart = before.rfind('\n') + 1;
        std::string cause = error.what();
        if (const size_t dash = cause.find(" - "); dash != std::string::npos)
            cause.erase(0, dash + 3);
        else
            cause.erase(0, cause.find("] ") + 2);
        cause = cause.substr(0, std::min<size_t>(cause.find("; last read"), 200));
        if (text_.substr(lineStart).starts_with("<<<<<<<"))
            cause = "a merge conflict has not been resolved";
        throw InputError(fmt::format("{}, line {}, column {}", place_, std::ranges::count(before, '\n') + 1,
                                     before.size() - lineStart + 1),
                         "this is not valid JSON: " + cause);
    }
    // NOLINTEND(readability-identifier-naming)

    const Json* repeatedValue = nullptr;

private:
    bool add(Json value) {
        if (!open_.empty() && open_.back()->is_array())
            next_ = &open_.back()->emplace_back();
        *next_ = std::move(value);
        return true;
    }

    bool open(Json container) {
        if (open_.size() == deepest)
            throw InputError(place_, fmt::format("the JSON is nested more than {} deep", deepest));
        add(std::move(container));
        open_.push_back(next_);
        return true;
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    std::vector<Json*> open_;
    Json* next_;
    std::string_view text_;
    const std::string& place_;
};

/// Searches for the value, so that reading a sound file spends nothing on paths.
std::optional<std::string> pathTo(const Json& wanted, const Json& from) {
    if (&from == &wanted)
        return "";
    if (!from.is_structured())
        return std::nullopt;
    for (const auto& entry : from.items()) {
        if (const auto rest = pathTo(wanted, entry.value()))
            return (from.is_array() ? "[" + entry.key() + "]" : "." + entry.key()) + *rest;
    }
    return std::nullopt;
}

bool holdsRecords(const OrderedJson& value) {
    return value.is_structured() && std::ranges::any_of(value, [&](const OrderedJson& child) {
               return (value.is_array() && child.is_object()) || holdsRecords(child);
           });
}

void appendScalar(std::string& out, const OrderedJson& value) {
    out += value.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

void appendText(std::string& out, const std::string& text) {
    if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; }))
        out.append(1, '"').append(text).append(1, '"');
    else
        appendScalar(out, text);
}

void append(std::string& out, const OrderedJson& value, size_t depth) {
    if (value.is_string())
        return appendText(out, value.get_ref<const std::string&>());
    if (!value.is_structured() || value.empty())
        return appendScalar(out, value);
    const bool spread = depth < 2 || holdsRecords(value);
    out += value.is_array() ? '[' : '{';
    for (auto entry = value.begin(); entry != value.end(); ++entry) {
        if (entry != value.begin())
            out += spread ? "," : ", ";
        if (spread)
            out.append(1, '\n').append(2 * depth + 2, ' ');
        if (value.is_object()) {
            appendText(out, entry.key());
            out += ": ";
        }
        append(out, *entry, depth + 1);
    }
    if (spread)
        out.append(1, '\n').append(2 * depth, ' ');
    out += value.is_array() ? ']' : '}';
}

} // namespace

struct Input::Document {
    std::string place;
    Json root;
};

Input::Input(std::shared_ptr<const Document> document, const Json& value)
    : document_(std::move(document)), value_(&value) {}

Input Input::parse(std::string_view text, const std::string& place) {
    auto document = std::make_shared<Document>();
    document->place = place;
    Builder builder(document->root, text, place);
    Json::sax_parse(text, &builder, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
    if (builder.repeatedValue)
        Input(document, *builder.repeatedValue).fail("this field is given twice");
    return {document, document->root};
}

bool Input::isText() const {
    return value_->is_string();
}

bool Input::isList() const {
    return value_->is_array();
}

bool Input::isObject() const {
    return value_->is_object();
}

bool Input::boolean() const {
    expect(value_->is_boolean(), "true or false");
    return value_->get<bool>();
}

int Input::integer() const {
    expect(value_->is_number() && number() == std::trunc(number()), "a whole number");
    expect(std::abs(number()) <= std::numeric_limits<int>::max(), "a number no larger than 2147483647");
    return static_cast<int>(number());
}

double Input::number() const {
    expect(value_->is_number(), "a number");
    return value_->get<double>();
}

const std::string& Input::text() const {
    expect(isText(), "text in quotes");
    return value_->get_ref<const std::string&>();
}

size_t Input::size() const {
    expect(isList(), "a list in [ ]");
    return value_->size();
}

Input Input::item(size_t index) const {
    return {document_, value_->at(index)};
}

std::vector<std::string_view> Input::fieldNames() const {
    expect(isObject(), "an object in { }");
    std::vector<std::string_view> names;
    names.reserve(value_->size());
    for (const auto& entry : value_->get_ref<const Json::object_t&>())
        names.emplace_back(entry.first);
    return names;
}

std::optional<Input> Input::field(std::string_view name) const {
    expect(isObject(), "an object in { }");
    const auto found = value_->find(name);
    if (found == value_->end() || found->is_null())
        return std::nullopt;
    return Input(document_, *found);
}

void Input::allowOnly(std::span<const std::string_view> names) const {
    for (const std::string_view name : fieldNames()) {
        if (std::ranges::find(names, name) == names.end())
            failUnknown("field", name, names);
    }
}

void Input::fail(const std::string& cause) const {
    const std::string path = pathTo(*value_, document_->root).value_or("");
    const size_t dot = path.starts_with('.') ? 1 : 0;
    throw InputError(path.empty() ? document_->place : document_->place + ", at " + path.substr(dot), cause);
}

void Input::failUnknown(std::string_view what, std::string_view word, std::span<const std::string_view> known) const {
    const std::vector<std::string> names(known.begin(), known.end());
    const auto nearest = nearestName(word, names);
    const std::string hint = nearest         ? fmt::format(" Did you mean \"{}\"?", *nearest)
                             : names.empty() ? ""
                                             : fmt::format(" There are {}.", listed(names, 16));
    fail(fmt::format("there is no {} \"{}\".{}", what, word, hint));
}

void Input::expect(bool holds, std::string_view kind) const {
    if (holds)
        return;
    const std::string found = isList()     ? "a list"
                              : isObject() ? "an object"
                                           : value_->dump(-1, ' ', true).substr(0, 60);
    fail(fmt::format("expected {}, but found {}", kind, found));
}

Output::Output() : document_(std::make_shared<OrderedJson>()), value_(document_.get()) {}

void Output::boolean(bool value) {
    *value_ = value;
}

void Output::number(double value) {
    if (value == std::trunc(value) && std::abs(value) < 0x1p63)
        *value_ = static_cast<int64_t>(value);
    else
        *value_ = value;
}

void Output::text(std::string_view value) {
    *value_ = value;
}

void Output::list() {
    *value_ = OrderedJson::array();
}

void Output::object() {
    *value_ = OrderedJson::object();
}

Output Output::item() {
    return Output(value_->emplace_back());
}

Output Output::field(std::string_view name) {
    auto& fields = value_->get_ref<OrderedJson::object_t&>();
    // Growing this vector copies its values whole, since its keys are const.
    if (fields.empty())
        fields.reserve(12);
    fields.emplace_back(name, nullptr);
    return Output(fields.back().second);
}

std::string Output::print() const {
    return readableText(*value_);
}

std::string readableText(const OrderedJson& value) {
    std::string out;
    append(out, value, 0);
    out += '\n';
    return out;
}

} // namespace rowsmith::json
