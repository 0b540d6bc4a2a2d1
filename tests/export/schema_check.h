#pragma once

#include <string>

namespace rowsmith::testing {

/// How the JSON breaks resources/schemas/export.schema.json; empty if it does not.
std::string exportSchemaFaults(const std::string& text);

} // namespace rowsmith::testing
