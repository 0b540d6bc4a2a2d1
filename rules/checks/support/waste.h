#pragma once

#include "rules/checks/inspection.h"

#include <optional>
#include <string>

namespace rowsmith {

/// A scan that passes over more rows than its statement needs. Counts are for one execution.
struct Waste {
    Reading reading;
    double scanned = 0;
    double needed = 0;

    /// "reads 2.1 M rows of orders to use 25"
    std::string text(const Layout& layout) const;
};

enum class Scans { Full, Partial };

/// The costliest such scan of the given kind among the statement's.
std::optional<Waste> worstWaste(Inspection& inspection, int statement, Scans scans);

/// Whether it wastes enough rows, often enough, to be a warning.
bool isGrave(Inspection& inspection, const Waste& waste);

/// Raises a finding about the waste, with the keys that would end it as remedies.
void raiseWaste(Inspection& inspection, const Waste& waste, Severity severity, std::string message);

} // namespace rowsmith
