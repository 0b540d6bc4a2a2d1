#pragma once

#include "engine/sample/sample.h"

#include <memory>
#include <string>

namespace rowsmith {

std::shared_ptr<const Sample> generated(const Schema& schema, int64_t rows, uint64_t seed = 1);

int64_t totalRows(const Sample& sample);

/// The first type, NOT NULL, key, foreign key or check that the rows break; empty if all hold. SQLite judges checks.
std::string brokenConstraint(const Sample& sample);

/// The sample's schema with the facts of its own rows.
Schema measured(const Sample& sample);

} // namespace rowsmith
