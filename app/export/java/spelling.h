#pragma once

#include "model/schema.h"
#include "model/value.h"

#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// How names and values are written in Java source. Everything comes out as ASCII, and users' text stays text.

namespace rowsmith::javagen {

/// The generated class cannot do this. what() says why.
struct Unsupported : std::runtime_error {
    using std::runtime_error::runtime_error;
};

std::string stringLiteral(std::string_view text);
/// The texts, quoted, each after a comma.
std::string moreQuoted(const std::vector<std::string>& texts);
/// The texts as an array.
std::string nameArray(const std::vector<std::string>& texts);

/// Text that cannot end its comment or be taken for markup. It keeps its lines.
std::string commentText(std::string_view text);

/// Hands out legal identifiers that differ from each other.
class Names {
public:
    explicit Names(std::set<std::string> taken = {}) : taken_(std::move(taken)) {}

    std::string variable(std::string_view wanted); ///< orderLines
    std::string type(std::string_view wanted);     ///< OrderLines
    std::string constant(std::string_view wanted); ///< ORDER_LINES

private:
    std::string claim(std::string name);

    std::set<std::string> taken_;
};

std::string_view typeOf(TypeKind kind);

/// `new Column(...)`
std::string columnText(const Column& column);

/// The value as an object of the type's Java class; for a number with more digits than the type has, a BigDecimal.
std::string literal(const Value& value, const Type& type);

} // namespace rowsmith::javagen
