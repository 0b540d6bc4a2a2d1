#pragma once

#include "model/type.h"

#include <string>
#include <string_view>
#include <vector>

// What names say about which column refers to which table.

namespace rowsmith {

/// Lower case and singular: "OrderLines" and "order_lines" both give {"order", "line"}.
std::vector<std::string> nameWords(std::string_view name);

/// Whether values of the two types can be equal.
bool canMatch(const Type& one, const Type& other);

/// A column that is the whole or a part of a table's key.
class KeyName {
public:
    /// From the weakest evidence to the strongest, with an example that refers to shop_customers.id or to .c_id.
    enum Likeness {
        None = 0,
        LastWord = 40,   ///< paying_customer_id
        EndsInKey = 50,  ///< o_c_id
        TableAlone = 55, ///< customer
        ShortTable = 60, ///< customer_id
        WithRole = 70,   ///< paying_shop_customer_id
        SameAsKey = 90,  ///< c_id, though never a name as common as id
        Exact = 100,     ///< shop_customer_id
    };

    KeyName(std::string_view table, std::string_view column);

    /// How strongly a column with these nameWords seems to refer to it.
    Likeness likeness(const std::vector<std::string>& column) const;

    /// Whether it is named as a table's own id is: id or customer_id in customers.
    bool isOwnId() const;

    /// What a new column that refers to it should be called.
    const std::string& referringName() const { return referringName_; }

private:
    std::vector<std::string> table_;
    std::vector<std::string> key_;
    std::vector<std::string> bareKey_; ///< Without the table's name in front.
    std::string referringName_;
};

} // namespace rowsmith
