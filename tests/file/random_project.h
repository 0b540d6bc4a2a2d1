#pragma once

#include "model/project.h"

namespace rowsmith {

/// A project with awkward names, in which each field has its default about half the time. Its designs are well
/// formed but do not fit its schema.
Project randomProject(unsigned seed);

} // namespace rowsmith
