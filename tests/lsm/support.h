#pragma once

#include "engine/lsm/store.h"

#include <cstdint>
#include <filesystem>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith::lsm {

/// The same numbers with every standard library, which the distributions of <random> do not promise.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    /// From 0 to `count` - 1.
    int below(int count) { return static_cast<int>(engine_() % count); }
    bool oneIn(int count) { return below(count) == 0; }
    /// Any bytes, which compress a little.
    std::string bytes(int count);
    template <typename T>
    const T& pick(const std::vector<T>& items) {
        return items[below(static_cast<int>(items.size()))];
    }

private:
    std::mt19937_64 engine_;
};

/// One line for each cell, such as "row/family:qualifier@7=value".
std::string show(RowView row);
std::string showAll(Scanner& scanner);
std::string showAll(Table& table, const Scan& scan = {});
Counters costOf(Table& table, const Scan& scan);
void write(Table& table, const Mutation& mutation);

/// What the work threw, or nothing if it threw no `Problem`.
template <typename Problem, typename Work>
std::string messageOf(const Work& work) {
    try {
        work();
    } catch (const Problem& problem) {
        return problem.what();
    }
    return {};
}

/// A new folder, which goes with this.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::size_t fileCount() const;

private:
    std::filesystem::path path_;
};

} // namespace rowsmith::lsm
