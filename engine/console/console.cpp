#include "engine/console/console.h"

#include "engine/console/commands.h"
#include "engine/console/statement.h"
#include "model/error.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <istream>
#include <optional>
#include <ostream>
#include <vector>

namespace rowsmith::console {
namespace {

/// Room for the largest cell with every byte escaped.
constexpr std::size_t longestStatement = 64U << 20;
/// A statement is parsed again with each further line. This allows for some thousands of lines.
constexpr std::size_t mostBytesParsed = 2 * longestStatement;

/// A message may quote a name that was typed with control characters, which must not steer the terminal.
std::string printableMessage(std::string message) {
    std::ranges::replace_if(message, [](unsigned char letter) { return letter < ' ' || letter == 127; }, '?');
    return message;
}

/// False at the end of the input.
bool appendLine(std::istream& in, std::string& text) {
    char letter = 0;
    const std::size_t start = text.size();
    while (in.get(letter) && letter != '\n' && letter != '\r') {
        if (letter == '\0')
            throw InputError("it holds a zero byte; save the script as UTF-8, and write such bytes as \"\\x00\"");
        if (text.size() == longestStatement)
            throw InputError("a statement has at most 64 MiB");
        text += letter;
    }
    if (!in && text.size() == start)
        return false;
    if (in && letter == '\r' && in.peek() == '\n')
        in.ignore();
    text += '\n';
    return true;
}

class Session {
public:
    Session(lsm::Store& store, std::istream& in, Output& output, const ConsoleOptions& options)
        : store_(store), in_(in), output_(output), prompts_(options.prompts), stop_(options.stop) {}

    void run() {
        for (bool more = true; more;) {
            firstLine_ = linesRead_ + 1;
            try {
                more = runNext();
            } catch (const InputError& error) {
                report(error);
            } catch (const lsm::Error& error) {
                report(error);
            }
        }
    }

private:
    void report(const std::exception& error) const {
        if (!prompts_)
            throw InputError(fmt::format("line {}", firstLine_), error.what());
        *prompts_ << "Error: " << printableMessage(error.what()) << '\n';
    }

    std::optional<std::vector<Statement>> read() {
        std::string text;
        for (std::size_t parsed = 0; parsed < mostBytesParsed; parsed += text.size()) {
            if (prompts_)
                *prompts_ << (text.empty() ? "store> " : "     > ") << std::flush;
            if (!appendLine(in_, text)) {
                if (!text.empty())
                    break;
                return std::nullopt;
            }
            if (++linesRead_ == 1 && text.starts_with("\xEF\xBB\xBF"))
                text.erase(0, 3);
            if (auto statements = parseStatements(text))
                return statements;
        }
        throw InputError("the statement does not end: a quote or a bracket is left open, or a comma comes last");
    }

    bool runNext() {
        const std::optional<std::vector<Statement>> statements = read();
        if (!statements)
            return false;
        for (const Statement& statement : *statements) {
            if (statement.command == "exit" || statement.command == "quit")
                return false;
            output_.begin(firstLine_, statement.command);
            execute(statement, store_, output_, stop_);
        }
        return true;
    }

    lsm::Store& store_;
    std::istream& in_;
    Output& output_;
    std::ostream* prompts_;
    std::stop_token stop_;
    int linesRead_ = 0;
    int firstLine_ = 1;
};

} // namespace

void TextOutput::text(std::string_view text) {
    out_ << text << '\n';
}

void TextOutput::row(lsm::RowView row) {
    for (const lsm::Cell& cell : row)
        out_ << fmt::format(" {:<20} column={}:{}, timestamp={}, value={}\n", printableBytes(cell.row),
                            printableBytes(cell.family), printableBytes(cell.qualifier), cell.timestamp,
                            printableBytes(cell.value));
}

void TextOutput::cost(const lsm::Counters& counters) {
    const lsm::Counters& c = counters;
    out_ << fmt::format(
                "Cost: RPCs {}, regions {}, rows scanned {}, rows filtered {}, block bytes {}, result bytes {}\n",
                c.rpcs, c.regions, c.rowsScanned, c.rowsFiltered, c.blockBytes, c.resultBytes)
         << fmt::format("      files opened {}, skipped by time {}, by key range {}, by Bloom filter {}\n",
                        c.filesOpened, c.filesSkippedByTime, c.filesSkippedByKeyRange, c.filesSkippedByBloom)
         << fmt::format("      blocks {}, seeks {}, cache hits {}, bytes from disk {}, delete markers {}\n", c.blocks,
                        c.seeks, c.cacheHits, c.diskBytes, c.deleteMarkers);
}

void runConsole(lsm::Store& store, std::istream& in, Output& output, const ConsoleOptions& options) {
    Session(store, in, output, options).run();
}

} // namespace rowsmith::console
