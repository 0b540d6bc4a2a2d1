#include "engine/remote/solr/scratch_cores.h"

#include "engine/remote/solr/solr_cores.h"

#include <QCryptographicHash>
#include <QSysInfo>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <csignal>
#include <filesystem>

namespace rowsmith {
namespace {

/// Containers may share a host's name and its users, but each numbers its processes by itself.
const std::string& ownerPrefix() {
    static const std::string prefix = [] {
        std::error_code ignored;
        const std::string owner = fmt::format("{} {} {} {}", QSysInfo::machineHostName().toStdString(),
                                              QSysInfo::machineUniqueId().toStdString(), geteuid(),
                                              std::filesystem::read_symlink("/proc/self/ns/pid", ignored).string());
        const QByteArray digest = QCryptographicHash::hash(QByteArrayView(owner), QCryptographicHash::Sha256);
        return fmt::format("sample_{}_", digest.toHex().left(12).toStdString());
    }();
    return prefix;
}

} // namespace

std::string scratchPrefix(pid_t process) {
    return fmt::format("{}{}_", ownerPrefix(), process);
}

bool isAbandoned(std::string_view core) {
    if (!core.starts_with(ownerPrefix()))
        return false;
    pid_t process = 0;
    std::from_chars(core.data() + ownerPrefix().size(), core.data() + core.size(), process);
    // Signal 0 is not sent: it only asks whether the process exists.
    return process > 0 && core.starts_with(scratchPrefix(process)) && kill(process, 0) != 0 && errno == ESRCH;
}

void dropAbandonedCores(SolrConnection& solr) {
    try {
        for (const std::string& core : coreNames(solr)) {
            if (isAbandoned(core))
                dropCore(solr, core);
        }
    } catch (const SolrError&) { // NOLINT(bugprone-empty-catch): another run may be dropping the same core.
    }
}

} // namespace rowsmith
