#include "rules/query/syntax/parse_tree.h"

#include "rules/query/syntax/tree.h"

#include <fmt/core.h>
#include <pg_query.h>
#include <rapidjson/document.h>

namespace rowsmith::query {
namespace {

const rapidjson::Value& json(const void* value) {
    return *static_cast<const rapidjson::Value*>(value);
}

std::string_view textOf(const rapidjson::Value& value) {
    return {value.GetString(), value.GetStringLength()};
}

size_t locationOf(const PgQueryError& error, const Respelling& respelling) {
    // The parser counts characters from 1.
    size_t location = 0;
    for (int seen = 0; location < respelling.text.size(); ++location) {
        if ((respelling.text[location] & 0xC0) != 0x80 && ++seen >= error.cursorpos)
            break;
    }
    return location;
}

Refusal syntaxError(const PgQueryError& error, const Respelling& respelling) {
    const size_t location = locationOf(error, respelling);
    if (location == respelling.text.size())
        return {respelling.tokens.back().end(), "The statement ends too early."};
    const sql::Token& token = respelling.pieceAt(location).token;
    const std::string_view message = error.message;
    if (message.starts_with("syntax error"))
        return {token.offset, fmt::format("Syntax error at {}.", token.text.substr(0, 40))};
    return {token.offset, fmt::format("Syntax error: {}.", message.substr(0, message.find(" at or near")))};
}

} // namespace

Node Node::operator[](std::string_view field) const {
    if (!value_ || !json(value_).IsObject())
        return {};
    for (const auto& member : json(value_).GetObject()) {
        if (textOf(member.name) == field)
            return Node(&member.value);
    }
    return {};
}

std::vector<Node> Node::items() const {
    std::vector<Node> nodes;
    if (value_ && json(value_).IsArray()) {
        nodes.reserve(json(value_).Size());
        for (const auto& item : json(value_).GetArray())
            nodes.emplace_back(&item);
    }
    return nodes;
}

std::string_view Node::text() const {
    return value_ && json(value_).IsString() ? textOf(json(value_)) : "";
}

int Node::integer() const {
    return value_ && json(value_).IsInt() ? json(value_).GetInt() : 0;
}

std::string_view Node::kind() const {
    return body() ? textOf(json(value_).MemberBegin()->name) : "";
}

Node Node::body() const {
    const bool filled = value_ && json(value_).IsObject() && !json(value_).ObjectEmpty();
    return filled ? Node(&json(value_).MemberBegin()->value) : Node();
}

struct ParseTree::Document {
    PgQueryParseResult result;
    rapidjson::Document tree;

    explicit Document(const char* sql) : result(pg_query_parse(sql)) {}
    Document(const Document&) = delete;
    ~Document() { pg_query_free_parse_result(result); }
};

ParseTree::ParseTree(Respelling& respelling) {
    constexpr int mostUnnamed = 200;
    for (int unnamed = 0;; ++unnamed) {
        document_ = std::make_unique<Document>(respelling.text.c_str());
        const PgQueryError* error = document_->result.error;
        if (!error)
            break;
        if (unnamed == mostUnnamed || !std::string_view(error->message).ends_with("must have an alias"))
            throw syntaxError(*error, respelling);
        respelling.nameSubquery(locationOf(*error, respelling));
    }
    if (document_->tree.ParseInsitu(document_->result.parse_tree).HasParseError())
        throw Refusal{0, "The statement cannot be read."};
}

ParseTree::~ParseTree() = default;

Node ParseTree::statement() const {
    const rapidjson::Value& root = document_->tree;
    return Node(&root)["stmts"].items().at(0)["stmt"];
}

} // namespace rowsmith::query
