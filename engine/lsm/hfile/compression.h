#pragma once

#include "engine/lsm/descriptor.h"
#include "engine/lsm/util/bytes.h"

#include <cstddef>
#include <string_view>

namespace rowsmith::lsm {

/// Appends a block's payload as HBase stores it: a gzip member, or Hadoop's framing around raw Snappy or LZ4.
void compress(Compression codec, std::string_view payload, Buffer& out);

/// The payload, which lies in `room` unless the codec is NONE. Throws CorruptionError unless it has `size` bytes.
std::string_view decompress(Compression codec, std::string_view stored, std::size_t size, Buffer& room);

} // namespace rowsmith::lsm
