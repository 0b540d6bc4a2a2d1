#pragma once

#include "model/file/json.h"
#include "model/schema.h"

namespace rowsmith {

/// Keys name their tables and columns, so that a new column changes one line of the file.
struct SchemaCodec {
    static void read(const json::Input& in, Schema& schema);
    static void write(json::Output& out, const Schema& schema);
};

} // namespace rowsmith
