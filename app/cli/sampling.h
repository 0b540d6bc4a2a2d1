#pragma once

#include "app/cli/command.h"
#include "app/cli/invocation.h"
#include "engine/sample/sample.h"

namespace rowsmith::cli {

/// What the commands that use the sample take.
Option sampleOption();
Option seedOption();

SampleOptions sampleOptions(const Invocation& call);

} // namespace rowsmith::cli
