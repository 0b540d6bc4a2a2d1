#include "engine/lsm/util/row_sort.h"

#include "engine/lsm/util/key.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <memory>
#include <thread>
#include <vector>

namespace rowsmith::lsm {
namespace {

constexpr std::size_t headBytes = 7;
constexpr std::size_t fewEntries = 24;
constexpr std::size_t entriesWorthAThread = 50'000;

/// Seven bytes of the row from `depth` on, then how many are left, up to 8. Equal heads below 8 mean equal rows.
std::uint64_t headAt(std::string_view row, std::size_t depth) {
    return (leadingBytes<std::uint64_t>(row, depth) & ~std::uint64_t{0xFF}) |
           std::min(row.size() - depth, headBytes + 1);
}

bool rowGoesOn(std::uint64_t head) {
    return (head & 0xFF) > headBytes;
}

/// Entries whose rows agree in their first `depth` bytes, with as much spare room.
struct Bucket {
    std::span<SortEntry> entries;
    SortEntry* spare;
    std::size_t depth;
};

void insertionSort(std::span<SortEntry> entries) {
    const auto before = [](const SortEntry& left, const SortEntry& right) {
        if (left.head != right.head)
            return left.head < right.head;
        return rowGoesOn(left.head) && compareBytes(sizedRow(left.record), sizedRow(right.record)) < 0;
    };
    for (std::size_t next = 1; next < entries.size(); ++next) {
        const SortEntry moving = entries[next];
        std::size_t at = next;
        for (; at > 0 && before(moving, entries[at - 1]); --at)
            entries[at] = entries[at - 1];
        entries[at] = moving;
    }
}

/// The bits in which the heads differ, after moving on to bytes where some do. Zero if the rows are all equal.
std::uint64_t findDifference(Bucket& bucket) {
    const std::span<SortEntry> entries = bucket.entries;
    for (;;) {
        std::uint64_t difference = 0;
        for (const SortEntry& entry : entries)
            difference |= entry.head ^ entries.front().head;
        if (difference != 0 || !rowGoesOn(entries.front().head))
            return difference;
        bucket.depth += headBytes;
        for (std::size_t at = 0; at < entries.size(); ++at) {
            __builtin_prefetch(entries[std::min(at + 12, entries.size() - 1)].record);
            entries[at].head = headAt(sizedRow(entries[at].record), bucket.depth);
        }
    }
}

/// One radix pass on the highest bits that differ. The parts that need more passes go to `open`.
void partition(Bucket bucket, std::vector<Bucket>& open) {
    const std::uint64_t difference = findDifference(bucket);
    if (difference == 0)
        return;
    constexpr int mostBits = 12;
    const int bits = std::clamp(static_cast<int>(std::bit_width(bucket.entries.size())) - 1, 4, mostBits);
    const int shift = std::max(0, static_cast<int>(std::bit_width(difference)) - bits);
    const std::size_t parts = std::size_t{1} << bits;
    const auto digit = [&](const SortEntry& entry) { return entry.head >> shift & (parts - 1); };

    std::array<std::uint32_t, (1U << mostBits) + 1> starts;
    std::fill_n(starts.begin(), parts + 1, 0);
    for (const SortEntry& entry : bucket.entries)
        ++starts[digit(entry) + 1];
    for (std::size_t part = 1; part < parts; ++part)
        starts[part] += starts[part - 1];
    for (const SortEntry& entry : bucket.entries)
        bucket.spare[starts[digit(entry)]++] = entry;
    std::copy_n(bucket.spare, bucket.entries.size(), bucket.entries.begin());

    for (std::size_t part = 0, start = 0; part < parts; start = starts[part++]) {
        const std::span<SortEntry> entries = bucket.entries.subspan(start, starts[part] - start);
        if (entries.size() > fewEntries)
            open.push_back({entries, bucket.spare + start, bucket.depth});
        else
            insertionSort(entries);
    }
}

void finish(std::vector<Bucket> open) {
    while (!open.empty()) {
        const Bucket bucket = open.back();
        open.pop_back();
        partition(bucket, open);
    }
}

} // namespace

SortEntry SortEntry::of(const char* record, std::string_view row) {
    return {headAt(row, 0), record};
}

void sortByRow(std::span<SortEntry> entries) {
    if (entries.size() <= fewEntries) {
        insertionSort(entries);
        return;
    }
    std::vector<SortEntry> spare(entries.size());
    std::vector<Bucket> buckets;
    partition({entries, spare.data(), 0}, buckets);
    if (entries.size() < entriesWorthAThread) {
        finish(std::move(buckets));
        return;
    }
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t index = next++; index < buckets.size(); index = next++)
            finish({buckets[index]});
    };
    const std::jthread helper(work);
    work();
}

} // namespace rowsmith::lsm
