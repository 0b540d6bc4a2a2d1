#pragma once

#include "model/design.h"
#include "model/file/json.h"

#include <filesystem>
#include <string>
#include <string_view>

// A design as people write it by hand; docs/project-file.md has the fields. Reading checks only its form, and throws
// InputError with the JSON path. Whether it fits a schema is for model/layout/ to say.

namespace rowsmith {

/// The name is empty unless the text gives one. `place` names the text in messages.
Design parseDesign(std::string_view text, const std::string& place = "the design");
Design loadDesign(const std::filesystem::path& file);

std::string designText(const Design& design);

/// For a design inside a larger document.
struct DesignCodec {
    static void read(const json::Input& in, Design& design);
    static void write(json::Output& out, const Design& design);
};

} // namespace rowsmith
