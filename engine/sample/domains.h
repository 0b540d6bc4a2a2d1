#pragma once

#include "engine/sample/value_maker.h"

#include <cstdint>
#include <vector>

namespace rowsmith {

/// A ValueMaker for every column. Columns that foreign keys join share one, so that equal codes mean equal values.
class Domains {
public:
    Domains(const Schema& schema, const Statistics& statistics, uint64_t seed);

    /// How many codes the column can take.
    uint32_t count(int table, int column) const { return makers_[entry(table, column).maker].count(); }
    bool nullable(int table, int column) const { return entry(table, column).limits.nullable; }

    /// False if the column is narrower than one it shares its values with, and cannot hold this one.
    bool admits(int table, int column, uint32_t code) const;

    /// Fitted to the column, which must admit the code.
    Value value(int table, int column, uint32_t code) const;

private:
    struct Entry {
        int table = 0;
        int column = 0;
        const Type* type = nullptr;
        Limits limits;
        size_t maker = 0;
        bool converts = false; ///< Its type has another form than the maker's.
        bool narrower = false;
    };

    const Entry& entry(int table, int column) const { return entries_[firsts_[table] + column]; }
    void addMaker(const Schema& schema, const Statistics& statistics, const std::vector<size_t>& members,
                  uint64_t seed);

    std::vector<size_t> firsts_;
    std::vector<Entry> entries_;
    std::vector<ValueMaker> makers_;
};

} // namespace rowsmith
