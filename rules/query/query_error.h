#pragma once

#include "model/error.h"

#include <string>
#include <string_view>
#include <vector>

namespace rowsmith {

/// A statement is wrong or cannot be run. what() reads "line 2, column 8: cause".
class QueryError : public InputError {
public:
    QueryError(std::string_view sql, size_t offset, const std::string& cause);

    /// In bytes from the start of the statement's text.
    size_t offset() const { return offset_; }
    const std::string& cause() const { return cause_; }

private:
    size_t offset_;
    std::string cause_;
};

/// " Did you mean a or b?" for the names that are close to `missing`, or nothing.
std::string didYouMean(std::string_view missing, const std::vector<std::string>& names);

} // namespace rowsmith
