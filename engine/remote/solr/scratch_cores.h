#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

// A sample's core is named after the machine, the user and the process that made it, so that one which a killed
// process left is known as abandoned.

namespace rowsmith {

class SolrConnection;

/// How the names of a process's scratch cores start.
std::string scratchPrefix(pid_t process);

/// Whether the name is that of a scratch core of this user on this machine, whose process is gone.
bool isAbandoned(std::string_view core);

/// Leaves what Solr will not list or drop to a later run. Throws only Cancelled.
void dropAbandonedCores(SolrConnection& solr);

} // namespace rowsmith
