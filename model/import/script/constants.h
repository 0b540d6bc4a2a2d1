#pragma once

#include "model/import/script/cursor.h"
#include "model/import/written_dates.h"
#include "model/schema.h"
#include "model/value.h"

#include <string>
#include <vector>

namespace rowsmith::script {

/// Works out the expressions that dumps put in VALUES and DEFAULT: literals, casts, joined strings, and the usual
/// functions for dates, bytes and characters.
class Constants {
public:
    explicit Constants(Dialect dialect) : dialect_(dialect) {}

    /// Throws NotUnderstood unless the whole of `cursor` is such an expression.
    Value evaluate(Cursor cursor);

    /// Reads a literal into the storage that `value` has.
    void readLiteral(const sql::Token& token, Value& value) const;

private:
    Value expression(Cursor& cursor, int depth);
    Value operand(Cursor& cursor, int depth);
    Value call(const std::string& name, const Cursor& arguments, int depth);
    Value apply(const std::string& name, const std::vector<Value>& arguments);

    Dialect dialect_;
    int64_t uuids_ = 0;
};

} // namespace rowsmith::script
