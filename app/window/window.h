#pragma once

namespace rowsmith {

/// Opens the window, on the file that the arguments name if any, and returns the exit status once it is closed.
int runWindow(int& argc, char** argv);

} // namespace rowsmith
