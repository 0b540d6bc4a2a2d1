#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/limits.h"
#include "rules/checks/support/reshape.h"

#include <fmt/core.h>

#include <set>

namespace rowsmith {
namespace {

constexpr int smallestBlock = 1 << 10;
constexpr int largestBlock = 16 << 20;

FamilySettings legal(FamilySettings settings) {
    const FamilySettings defaults;
    if (settings.versions < 1)
        settings.versions = defaults.versions;
    if (settings.ttlSeconds < 0)
        settings.ttlSeconds = defaults.ttlSeconds;
    if (settings.blockSize < smallestBlock || settings.blockSize > largestBlock)
        settings.blockSize = defaults.blockSize;
    return settings;
}

void checkFamily(Inspection& inspection, int htable, int index) {
    const FamilyLayout& family = inspection.layout.htables[htable].families[index];
    const FamilySettings& given = family.settings;
    const FamilySettings allowed = legal(given);
    if (allowed == given)
        return;
    const std::string fault = allowed.versions != given.versions ? fmt::format("{} versions", given.versions)
                              : allowed.blockSize != given.blockSize
                                  ? fmt::format("a block size of {} bytes", given.blockSize)
                                  : fmt::format("a TTL of {} seconds", given.ttlSeconds);
    const std::string message = fmt::format("Family {} of {} asks for {}, which HBase does not allow.", family.name,
                                            inspection.layout.htables[htable].name, fault);
    inspection.raise(Severity::Error, inspection.aboutFamily(htable, index), message).remedies = [=](const Analysis&) {
        return std::vector{
            changingFamily("Use the default", htable, index, [=](FamilySettings& settings) { settings = allowed; })};
    };
}

void checkSplits(Inspection& inspection, int htable) {
    const std::vector<std::string>& given = inspection.design.htables[htable].splits;
    std::set<std::string> allowed(given.begin(), given.end());
    std::erase_if(allowed, [](const std::string& split) { return split.empty() || std::ssize(split) > longestRowKey; });
    if (allowed.size() == given.size())
        return;
    const std::string message =
        fmt::format("Among the split points of {}, {} empty, repeated or too long, so it cannot be created.",
                    inspection.design.htables[htable].name,
                    counted(static_cast<double>(given.size() - allowed.size()), "is", "are"));
    inspection.raise(Severity::Error, inspection.aboutHTable(htable), message).remedies = [=](const Analysis&) {
        return std::vector<Remedy>{{"Remove those split points", [=](Design& design) {
                                        design.htables[htable].splits.assign(allowed.begin(), allowed.end());
                                    }}};
    };
}

void check(Inspection& inspection) {
    for (const int htable : inspection.htables()) {
        for (int family = 0; family < std::ssize(inspection.layout.htables[htable].families); ++family)
            checkFamily(inspection, htable, family);
        checkSplits(inspection, htable);
    }
}

} // namespace

Rule illegalSettingRule() {
    return {{.id = "illegal-setting",
             .severity = Severity::Error,
             .title = "Settings that HBase refuses",
             .explanation = "A family keeps at least one version, and its block size lies between 1 KiB and 16 MiB. "
                            "Split points are neither empty nor repeated.",
             .when = "For a family or a list of split points outside these bounds.",
             .remedy = "Go back to the default."},
            check};
}

} // namespace rowsmith
