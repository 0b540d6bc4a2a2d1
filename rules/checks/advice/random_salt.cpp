#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/reshape.h"

#include <fmt/core.h>

namespace rowsmith {
namespace {

void check(Inspection& inspection) {
    for (const int htable : inspection.htables()) {
        const Salt& salt = inspection.layout.node({htable, 0}).key.salt;
        if (!salt.random || salt.buckets == 0)
            continue;
        const std::string message = fmt::format("The salt of {} is random, so finding one row by its whole key takes "
                                                "{} Gets, and a write that is tried again can store the row twice.",
                                                inspection.layout.htables[htable].name, salt.buckets);
        Finding& finding = inspection.raise(Severity::Warning, inspection.aboutKey({htable, 0}), message);
        finding.effect = inspection.traffic().share(inspection.traffic().htables[htable].ms);
        finding.remedies = [htable](const Analysis&) {
            return std::vector<Remedy>{{"Compute the salt from the key",
                                        [=](Design& design) { design.htables[htable].key.salt.random = false; }},
                                       removingSalt(htable)};
        };
    }
}

} // namespace

Rule randomSaltRule() {
    return {{.id = "random-salt",
             .severity = Severity::Warning,
             .title = "Salts that cannot be computed again",
             .explanation = "A random salt spreads writes as well as a computed one does, but nobody can tell "
                            "afterwards which bucket a row is in. Every Get becomes one for each bucket, and a write "
                            "that is repeated lands in another bucket and makes a second row.",
             .when = "For each HTable with a random salt.",
             .remedy = "Compute the salt from the key."},
            check};
}

} // namespace rowsmith
