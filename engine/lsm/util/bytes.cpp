#include "engine/lsm/util/bytes.h"

#include "engine/lsm/error.h"

#include <isa-l/crc.h>

namespace rowsmith::lsm {

void Buffer::grow(std::size_t needed) {
    capacity_ = std::max({needed, 2 * capacity_, std::size_t{256}});
    auto larger = std::make_unique_for_overwrite<char[]>(capacity_);
    std::copy_n(data_.get(), size_, larger.get());
    data_ = std::move(larger);
}

std::uint64_t Parser::vlong() {
    const char first = bytes(1).front();
    const std::size_t size = vlongSize(first);
    if (size == 1)
        return static_cast<unsigned char>(first);
    std::uint64_t value = 0;
    for (const char byte : bytes(size - 1))
        value = value << 8 | static_cast<unsigned char>(byte);
    return value;
}

void Parser::cutShort() {
    throw CorruptionError("a record is cut short");
}

std::uint32_t crc32c(std::string_view bytes) {
    auto* data = reinterpret_cast<unsigned char*>(const_cast<char*>(bytes.data()));
    return ~crc32_iscsi(data, static_cast<int>(bytes.size()), ~0U);
}

} // namespace rowsmith::lsm
