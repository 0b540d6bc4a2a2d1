#pragma once

#include "rules/checks/finding.h"

#include <string>
#include <string_view>
#include <vector>

namespace rowsmith {

/// The texts are plain, and for someone who knows only SQL.
struct RuleInfo {
    std::string_view id;          ///< Also the anchor of its section in docs/rules.md.
    std::string_view paperNumber; ///< "2.1" for a rule of Ouanouki et al. (2017); empty for the others.
    Severity severity;            ///< The gravest that it raises.
    std::string_view title;       ///< Heads a group of its findings: "Too many column families".
    std::string_view explanation; ///< Why HBase behaves so, in a few sentences.
    std::string_view when;        ///< When it speaks, how gravely, and when it stays quiet.
    std::string_view remedy;
};

/// Errors first, then the paper's rules, then the rest.
const std::vector<RuleInfo>& ruleCatalogue();

/// Throws InputError if there is no such rule.
const RuleInfo& ruleInfo(std::string_view id);

/// The Markdown of docs/rules.md.
std::string ruleReference();

} // namespace rowsmith
