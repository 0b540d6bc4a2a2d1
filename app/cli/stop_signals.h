#pragma once

#include <stop_token>

namespace rowsmith::cli {

/// Turns Ctrl-C, SIGTERM, SIGHUP and a closed output pipe into a request to stop, so that the job leaves nothing
/// behind. A second Ctrl-C ends the program at once, and so do the others if the job has not stopped in ten seconds.
/// Call it once, on the main thread, before any other thread starts.
std::stop_token stopOnSignals();

/// Once the job has stopped, ends the program as the signal would have. Returns after Ctrl-C, or if none came.
void passOnSignal();

} // namespace rowsmith::cli
