#pragma once

#include "model/schema.h"
#include "model/value.h"
#include "rules/query/hooks.h"

#include <memory>
#include <random>
#include <span>
#include <string_view>

struct sqlite3;
struct sqlite3_value;

// The functions that SQLite is taught. They throw InputError where the source database would fail.

namespace rowsmith::hooks {

/// What all the hooks of one connection share.
struct Session {
    const Schema* schema = nullptr;
    int64_t now = 0;
    std::minstd_rand random;
    int64_t recursionSteps = 0;
};

/// One call's arguments. Texts live until the call returns.
class Arguments {
public:
    Arguments(Session& session, std::span<sqlite3_value*> values) : session_(session), values_(values) {}

    Session& session() const { return session_; }
    bool in(Dialect dialect) const { return session_.schema->dialect == dialect; }
    bool likePostgreSql() const { return in(Dialect::PostgreSql) || in(Dialect::Generic); }

    size_t size() const { return values_.size(); }
    bool isNull(size_t index) const;
    Value value(size_t index) const;
    std::string_view text(size_t index) const;
    int64_t integer(size_t index) const;
    double real(size_t index) const;
    /// The collation that the argument names.
    Collation collation(size_t index) const;

private:
    Session& session_;
    std::span<sqlite3_value*> values_;
};

struct Function {
    enum class Kind {
        Strict,   ///< A NULL argument gives NULL without a call.
        SeesNull, ///< It is called with NULLs too.
        Volatile, ///< It is called anew for each row.
    };

    const char* name;
    Value (*call)(const Arguments&);
    Kind kind = Kind::Strict;
};

/// The state of an aggregate for one group.
class Accumulator {
public:
    virtual ~Accumulator() = default;
    virtual void add(const Arguments& arguments) = 0;
    /// Takes out a row that a window's frame has left behind.
    virtual void remove(const Arguments& /*arguments*/) {}
    virtual Value result() = 0;
};

struct Aggregate {
    const char* name;
    std::unique_ptr<Accumulator> (*start)();
};

std::span<const Function> conversionFunctions();
std::span<const Function> numberFunctions();
std::span<const Function> textFunctions();
std::span<const Function> patternFunctions();
std::span<const Function> timeFunctions();
std::span<const Function> timeFormatFunctions();
std::span<const Aggregate> aggregates();

/// Negative, zero or positive, as the first text sorts before, with or after the second.
int compareUnder(const query::Ordering& ordering, std::string_view one, std::string_view other);

/// Teaches the connection all the functions and collations. The session must outlive it.
void install(sqlite3* database, Session& session);

/// The length in bytes of the UTF-8 character that starts the text, which is not empty.
inline size_t characterLength(std::string_view text) {
    size_t length = 1;
    while (length < text.size() && (text[length] & 0xC0) == 0x80)
        ++length;
    return length;
}

} // namespace rowsmith::hooks
