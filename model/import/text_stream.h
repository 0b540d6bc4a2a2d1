#pragma once

#include "model/progress.h"

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace rowsmith {

/// The most that a reader may hold at once: one statement, one row or one log entry.
constexpr size_t mostPieceBytes = size_t{256} << 20;

/// A file, or text that was pasted.
struct Input {
    std::filesystem::path file;
    std::string_view text;          ///< UTF-8, where there is no file.
    std::string encoding;           ///< Of a file with no byte-order mark; empty for UTF-8.
    std::string label = "The text"; ///< What messages call text that has no file.

    std::string name() const { return file.empty() ? label : file.string(); }
    /// For an InputError.
    std::string place(int line) const { return name() + ", line " + std::to_string(line); }
};

/// Reads an Input of any size, gzipped or not, as UTF-8 through a window. Bytes that should already be UTF-8 are
/// not checked, since MySQL's dumps hold raw blobs.
class TextStream {
public:
    explicit TextStream(Input input, Progress progress = {}, std::string stage = {});
    ~TextStream();

    const Input& input() const { return input_; }

    /// What has been read and not yet passed. Views into it last until more or readLine is called.
    std::string_view rest() const { return window_.substr(start_); }
    /// Whether `rest` reaches the end of the input.
    bool complete() const { return complete_; }
    void pass(size_t bytes) { start_ += bytes; }

    /// Makes `rest` longer; false at the end of the input. Throws InputError beyond `mostPieceBytes`.
    bool more();
    /// Passes a line and gives it without its line end.
    std::optional<std::string_view> readLine();

    /// The line, from 1, of a byte in the window. It is quick where calls move forward.
    int lineAt(const char* byte);
    int line() { return lineAt(rest().begin()); }

private:
    class File;

    Input input_;
    Progress progress_;
    std::string stage_;
    std::unique_ptr<File> file_;
    std::string buffer_;
    std::string_view window_;
    size_t start_ = 0;
    bool complete_ = false;
    size_t counted_ = 0; ///< The offset in the window at which `line_` holds.
    int64_t line_ = 1;
};

/// Up to the first megabyte.
std::string headOf(const Input& input);

/// Text in a named encoding, such as "windows-1252", as UTF-8. Nothing if the name or the bytes are wrong.
std::optional<std::string> recode(std::string_view bytes, const std::string& encoding);

} // namespace rowsmith
