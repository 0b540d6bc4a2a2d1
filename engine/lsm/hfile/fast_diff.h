#pragma once

#include "engine/lsm/hfile/format.h"
#include "engine/lsm/util/bytes.h"

#include <string_view>

namespace rowsmith::lsm {

/// Appends the FAST_DIFF payload for flat cells of one family, each followed by its sequence number.
void encodeFastDiff(std::string_view cells, Buffer& out);

/// Appends the flat cells of a FAST_DIFF payload, leaving out their tags. Throws CorruptionError.
void decodeFastDiff(std::string_view payload, CellSuffix suffix, Buffer& out);

} // namespace rowsmith::lsm
