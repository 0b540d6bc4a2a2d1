#pragma once

#include "engine/lsm/cell.h"
#include "engine/lsm/counters.h"
#include "engine/lsm/store.h"

#include <cstdint>
#include <iosfwd>
#include <stop_token>
#include <string_view>

namespace rowsmith::console {

/// Takes what the commands have to show.
class Output {
public:
    virtual ~Output() = default;

    virtual void begin(int /*line*/, std::string_view /*command*/) {}
    /// One or more lines of printable text, without the last line's end.
    virtual void text(std::string_view text) = 0;
    /// The answer of `count`, `incr` and the like, which `text` also words.
    virtual void number(std::int64_t /*value*/) {}
    virtual void row(lsm::RowView row) = 0;
    virtual void cost(const lsm::Counters& counters) = 0;
};

/// Prints as HBase's shell does, and each read's cost after it.
class TextOutput : public Output {
public:
    explicit TextOutput(std::ostream& out) : out_(out) {}

    void text(std::string_view text) override;
    void row(lsm::RowView row) override;
    void cost(const lsm::Counters& counters) override;

private:
    std::ostream& out_;
};

struct ConsoleOptions {
    /// If set, someone is typing: it gets the prompts and the mistakes, and the console goes on. If not, the first
    /// mistake throws InputError naming its line.
    std::ostream* prompts = nullptr;
    std::stop_token stop; ///< Throws Cancelled between commands and between rows.
};

/// Runs commands of HBase's shell until `exit` or the end of the input.
void runConsole(lsm::Store& store, std::istream& in, Output& output, const ConsoleOptions& options = {});

} // namespace rowsmith::console
