#pragma once

#include "app/tutorials/figures.h"
#include "app/tutorials/script.h"

#include <functional>
#include <map>
#include <string>

namespace rowsmith::tutorials {

/// Plays the tutorial with no window, and hands each step's figures to `take`. Throws InputError if the store's
/// console refuses one of its commands.
void readThrough(const Script& script, const SampleOptions& options, const std::map<std::string, std::string>& given,
                 const std::function<void(int step, const Readings&)>& take, const Progress& progress = {});

} // namespace rowsmith::tutorials
