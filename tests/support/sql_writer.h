#pragma once

#include "tests/support/random_statement.h"

#include <string>
#include <vector>

namespace rowsmith::testing {

/// Writes the random pieces of one statement.
class SqlWriter {
public:
    /// A value that a query can mention.
    struct Item {
        std::string sql;
        Column like;    ///< Its type and collation.
        int table = -1; ///< Where its values come from, if they are a column's.
        int column = -1;
        /// False where it is one of several texts that its collation calls equal, so that only comparisons are safe.
        bool spelled = true;
    };
    using Items = std::vector<Item>;

    struct Select {
        std::string sql;
        Items outputs; ///< Named o0, o1, ...
        bool ordered = false;
    };

    SqlWriter(const Database& database, uint64_t seed) : database_(database), dice_(seed) {}

    Dice& dice() { return dice_; }
    Items columnsOf(int table, const std::string& alias) const;
    /// Mostly one that the item holds.
    Value valueFor(const Item& item);
    /// A literal or a parameter.
    std::string constant(const Value& value, const Type& type);
    std::string condition(const Items& own, const Items& outer, int depth);
    /// Equalities on the start of the table's key or of a foreign key, as applications mostly write them.
    std::string keyCondition(const Items& columns);
    Select select(int depth);

    RandomStatement finish(const std::string& sql, bool ordered);

private:
    struct Source {
        std::string from;
        Items items;
        std::vector<std::string> conditions;

        std::string sql() const;
    };

    bool in(Dialect dialect) const { return database_.schema.dialect == dialect; }
    std::string constantFor(const Item& item) { return constant(valueFor(item), item.like.type); }
    const Item* partner(const Item& item, const Items& candidates);
    std::string joinCondition(const Items& left, const Items& right);
    std::string test(const Item& item, const Items& all);
    std::string subqueryTest(const Items& visible, int depth);
    Item expression(const Items& items, int depth);
    Item aggregate(const Items& items);
    Source relation(int depth);
    Source source(const Items& outer, int depth);
    Select block(int depth);
    void addBranch(Select& select, int depth);

    const Database& database_;
    Dice dice_;
    int aliases_ = 0;
    std::vector<std::pair<Value, Type>> parameters_;
    std::vector<Select> commonTables_;
};

} // namespace rowsmith::testing
