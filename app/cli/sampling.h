#pragma once

#include "app/cli/command.h"
#include "app/cli/invocation.h"
#include "engine/sample/sample.h"

#include <functional>
#include <map>
#include <string>

namespace rowsmith::cli {

/// What the commands that use the sample take.
Option sampleOption();
Option seedOption();
Option parameterOption();

SampleOptions sampleOptions(const Invocation& call);

/// The values of --param by name. Throws InputError for a name that is not `known`.
std::map<std::string, std::string> givenParameters(const Invocation& call,
                                                   const std::function<bool(const std::string&)>& known);

} // namespace rowsmith::cli
