#pragma once

#include <string>
#include <string_view>
#include <vector>

// How numbers and lists are worded for people, alike in findings, plans, the window and the command line.

namespace rowsmith {

/// "0.5", "25", "1,200", "48 k", "2.1 M", "3 billion".
std::string countText(double count);

/// "1 row", "2.1 M rows". The plural adds an s unless it is given.
std::string counted(double count, std::string_view noun, std::string_view plural = {});

/// "512 B", "64 KiB", "1.4 GiB".
std::string bytesText(double bytes);

/// "0.15 ms", "12 ms", "3.4 s", "12 min", "2.5 h".
std::string durationText(double ms);

/// A share from 0 to 1: "0.4%", "35%", "100%". Only the whole is 100%.
std::string percentText(double share);

/// With its first letter a capital, if that is ASCII.
std::string capitalised(std::string text);

std::string joined(const std::vector<std::string>& items, std::string_view separator = ", ");

/// "a", "a and b", "a, b and c". Beyond `most` items it ends in "and 4 more".
std::string listed(std::vector<std::string> items, size_t most = 8);

/// Between two of the quote, which is doubled inside, as SQL writes strings and names.
std::string inQuotes(std::string_view text, char quote);

/// Bytes as the HBase shell shows them: printable ASCII as it is, and the rest as \xNN.
std::string printableBytes(std::string_view bytes);

} // namespace rowsmith
