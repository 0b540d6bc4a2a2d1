#pragma once

#include "rules/checks/catalogue.h"

#include <vector>

// To add a rule: write a file with a function that returns its Rule, list that in catalogue.cpp, and remake
// docs/rules.md with `rowsmith rules --markdown`.

namespace rowsmith {

class Inspection;

struct Rule {
    RuleInfo info;
    void (*check)(Inspection&) = nullptr;
};

const std::vector<Rule>& allRules();

} // namespace rowsmith
