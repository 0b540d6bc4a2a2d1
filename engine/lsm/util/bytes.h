#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>

namespace rowsmith::lsm {

static_assert(std::endian::native == std::endian::little);

template <std::integral T>
constexpr T byteSwapped(T value) {
    if constexpr (sizeof(T) == 8)
        return static_cast<T>(__builtin_bswap64(static_cast<std::uint64_t>(value)));
    else if constexpr (sizeof(T) == 4)
        return static_cast<T>(__builtin_bswap32(static_cast<std::uint32_t>(value)));
    else if constexpr (sizeof(T) == 2)
        return static_cast<T>(__builtin_bswap16(static_cast<std::uint16_t>(value)));
    else
        return value;
}

template <typename T>
T loadNative(const char* from) {
    T value;
    std::memcpy(&value, from, sizeof value);
    return value;
}

template <typename T>
char* storeNative(char* to, T value) {
    std::memcpy(to, &value, sizeof value);
    return to + sizeof value;
}

template <std::integral T>
T loadBig(const char* from) {
    return byteSwapped(loadNative<T>(from));
}

/// From the start of `bytes`, which must be long enough.
template <std::integral T>
T loadBig(std::string_view bytes) {
    return loadBig<T>(&bytes.front());
}

template <std::integral T>
char* storeBig(char* to, T value) {
    return storeNative(to, byteSwapped(value));
}

// Keys, qualifiers and most values are a few bytes long, so a call to memcpy or memcmp would cost more than the work.

[[gnu::always_inline]] inline char* storeBytes(char* to, std::string_view bytes) {
    const char* from = bytes.data();
    const std::size_t size = bytes.size();
    if (size > 32) {
        std::memcpy(to, from, size);
    } else if (size >= 16) {
        std::memcpy(to, from, 16);
        std::memcpy(to + size - 16, from + size - 16, 16);
    } else if (size >= 8) {
        std::memcpy(to, from, 8);
        std::memcpy(to + size - 8, from + size - 8, 8);
    } else if (size >= 4) {
        std::memcpy(to, from, 4);
        std::memcpy(to + size - 4, from + size - 4, 4);
    } else if (size > 0) {
        to[0] = from[0];
        to[size / 2] = from[size / 2];
        to[size - 1] = from[size - 1];
    }
    return to + size;
}

/// `to = from` for a view that was just computed. GCC would pass it through the stack as two stores and one wide load,
/// which stalls the processor for longer than all the rest of reading a cell takes.
[[gnu::always_inline]] inline void setView(std::string_view& to, std::string_view from) {
    std::construct_at(&to, from.data(), from.size());
}

/// Negative, zero or positive, comparing unsigned bytes.
[[gnu::always_inline]] inline int compareBytes(std::string_view left, std::string_view right) {
    const std::size_t size = std::min(left.size(), right.size());
    if (size >= 8) {
        for (std::size_t at = 0;; at = std::min(at + 8, size - 8)) {
            const auto a = loadBig<std::uint64_t>(left.data() + at);
            const auto b = loadBig<std::uint64_t>(right.data() + at);
            if (a != b)
                return a < b ? -1 : 1;
            if (at == size - 8)
                break;
        }
    } else {
        for (std::size_t at = 0; at < size; ++at)
            if (left[at] != right[at])
                return static_cast<unsigned char>(left[at]) - static_cast<unsigned char>(right[at]);
    }
    return left.size() < right.size() ? -1 : static_cast<int>(left.size() > right.size());
}

[[gnu::always_inline]] inline bool sameBytes(std::string_view left, std::string_view right) {
    const std::size_t size = left.size();
    if (size != right.size())
        return false;
    const char* a = left.data();
    const char* b = right.data();
    const auto ends = [&]<typename Word>(Word) {
        const std::size_t last = size - sizeof(Word);
        return ((loadNative<Word>(a) ^ loadNative<Word>(b)) |
                (loadNative<Word>(a + last) ^ loadNative<Word>(b + last))) == 0;
    };
    if (size >= 8)
        return ends(std::uint64_t{}) && (size <= 16 || std::memcmp(a + 8, b + 8, size - 16) == 0);
    if (size >= 4)
        return ends(std::uint32_t{});
    return size == 0 || (a[size - 1] == b[size - 1] && a[0] == b[0] && a[size / 2] == b[size / 2]);
}

inline std::size_t sharedPrefix(std::string_view left, std::string_view right) {
    return std::ranges::mismatch(left, right).in1 - left.begin();
}

/// The bytes from `skip` on as a number that sorts as they do. Missing bytes count as zero.
template <std::unsigned_integral T>
T leadingBytes(std::string_view bytes, std::size_t skip) {
    if (bytes.size() >= skip + sizeof(T))
        return loadBig<T>(bytes.data() + skip);
    T value = 0;
    for (std::size_t at = skip; at < bytes.size(); ++at)
        value |= static_cast<T>(static_cast<unsigned char>(bytes[at])) << 8 * (sizeof(T) - 1 - (at - skip));
    return value;
}

/// The size of a Hadoop VLong, from its first byte.
inline std::size_t vlongSize(char first) {
    const unsigned code = static_cast<unsigned char>(first);
    return code < 0x80 || code > 0x8F ? 1 : 9 - (code & 7);
}

/// Writes up to 9 bytes.
inline char* storeVLong(char* to, std::uint64_t value) {
    if (value > 127) {
        const int size = static_cast<int>(std::bit_width(value) + 7) / 8;
        *to++ = static_cast<char>(-112 - size);
        for (int shift = 8 * (size - 1); shift > 0; shift -= 8)
            *to++ = static_cast<char>(value >> shift);
    }
    *to++ = static_cast<char>(value);
    return to;
}

/// Growable bytes that, unlike a string's, are not cleared before they are written.
class Buffer {
public:
    std::string_view view() const { return {data_.get(), size_}; }
    char* data() { return data_.get(); }
    std::size_t size() const { return size_; }
    void clear() { size_ = 0; }

    /// Room for `count` bytes after the end. `setEnd` then says how many were written.
    char* room(std::size_t count) {
        if (size_ + count > capacity_)
            grow(size_ + count);
        return data_.get() + size_;
    }
    void setEnd(const char* end) { size_ = end - data_.get(); }

    void bytes(std::string_view bytes) { setEnd(storeBytes(room(bytes.size()), bytes)); }
    template <std::integral T>
    void big(T value) {
        setEnd(storeBig(room(sizeof value), value));
    }
    void vlong(std::uint64_t value) { setEnd(storeVLong(room(9), value)); }
    /// Seven bits a byte, lowest first, as in protobuf and HBase's delta encoders.
    void varint(std::uint64_t value) {
        char* to = room(10);
        for (; value > 127; value >>= 7)
            *to++ = static_cast<char>(value | 128);
        *to++ = static_cast<char>(value);
        setEnd(to);
    }
    /// A varint length, then the bytes.
    void sized(std::string_view text) {
        varint(text.size());
        bytes(text);
    }

private:
    void grow(std::size_t needed);

    std::unique_ptr<char[]> data_;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

/// Reads what `Buffer` writes. Throws CorruptionError on running out of bytes.
class Parser {
public:
    explicit Parser(std::string_view bytes) : rest_(bytes) {}

    bool atEnd() const { return rest_.empty(); }
    std::string_view rest() const { return rest_; }

    std::string_view bytes(std::size_t count) {
        if (count > rest_.size())
            cutShort();
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }
    template <std::integral T>
    T big() {
        return loadBig<T>(bytes(sizeof(T)));
    }
    std::uint64_t vlong();
    std::uint64_t varint() {
        std::uint64_t value = 0;
        for (int shift = 0; shift < 64; shift += 7) {
            const auto byte = big<std::uint8_t>();
            value |= std::uint64_t{byte & 127U} << shift;
            if (byte < 128)
                return value;
        }
        cutShort();
    }
    std::string_view sized() { return bytes(varint()); }

private:
    [[noreturn]] static void cutShort();

    std::string_view rest_;
};

std::uint32_t crc32c(std::string_view bytes);

} // namespace rowsmith::lsm
