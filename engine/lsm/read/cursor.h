#pragma once

#include "engine/lsm/util/key.h"

#include <cstdint>
#include <string_view>

namespace rowsmith::lsm {

/// Walks the cells of one file or one MemStore in order, markers and old versions included.
class Cursor {
public:
    enum class State {
        Exhausted,
        AtCell,
        /// A seek has been put off, and `key()` is the earliest place where it could land.
        Deferred,
        /// A Bloom filter has ruled a column out, and `key()` is the end of that column.
        Placeholder,
    };

    virtual ~Cursor() = default;

    State state() const { return state_; }
    const Key& key() const { return key_; }
    std::string_view value() const { return value_; }
    /// Of two cells with the same key, the one from the newer source comes first.
    int age() const { return age_; }
    /// True for a FileCursor.
    bool onFile() const { return onFile_; }

    /// These two need `State::AtCell`.
    virtual std::uint64_t sequence() const = 0;
    virtual void next() = 0;

    /// Goes to the first cell that is not below `target`.
    virtual void seek(const Key& target) = 0;
    /// Goes to the first cell of the last row below `row`. An empty `row` is above all.
    virtual void seekPreviousRow(std::string_view row) = 0;

protected:
    Cursor(int age, bool onFile) : age_(age), onFile_(onFile) {}
    Cursor(const Cursor&) = default;
    Cursor& operator=(const Cursor&) = default;

    [[gnu::always_inline]] void show(const FlatCell& cell) {
        const Key key = cell.key();
        setView(key_.row, key.row);
        setView(key_.qualifier, key.qualifier);
        key_.timestamp = key.timestamp;
        key_.type = key.type;
        setView(value_, cell.value());
    }

    Key key_;
    std::string_view value_;
    State state_ = State::Exhausted;
    int age_;
    bool onFile_;
};

} // namespace rowsmith::lsm
