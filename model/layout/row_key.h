#pragma once

#include "model/layout/layout.h"

#include <span>
#include <string>
#include <string_view>

namespace rowsmith {

/// Builds a row key, or the start of one, a field at a time.
class KeyBuilder {
public:
    explicit KeyBuilder(const RowKeyLayout& key) : key_(&key) { clear(); }

    void clear();
    /// Adds the next field. The value of a constant is ignored.
    void add(const Value& value);

    /// With a salt, the first byte is right only once the salted fields are in, or after setBucket.
    const std::string& bytes() const { return bytes_; }
    /// What all keys with these fields start with: the same, and the separator if more fields follow.
    std::string prefix() const;
    void setBucket(int bucket) { bytes_.front() = static_cast<char>(bucket); }

private:
    const RowKeyLayout* key_;
    std::string bytes_;
    int fields_ = 0;
};

void appendField(std::string& out, const KeyField& field, const Value& value);

/// Removes the fields from the front of `bytes` and appends their values, NULL for a constant.
void takeFields(std::string_view& bytes, std::span<const KeyField> fields, Row& values);

/// The row key of a sequence's counter in the sequence table.
std::string sequenceRow(const Schema& schema, TableColumn column);

inline constexpr std::string_view sequenceTable = "rowsmith_sequences";
inline constexpr std::string_view sequenceFamily = "d";
inline constexpr std::string_view sequenceQualifier = "last";

} // namespace rowsmith
