#pragma once

#include "model/relationships.h"
#include "rules/checks/fixes.h"

#include <string>
#include <vector>

namespace rowsmith {

/// What a pattern's small picture shows of one HTable.
struct PatternBox {
    struct Item {
        std::string table;
        MemberKind kind = MemberKind::Root;
    };
    struct Band {
        std::string family;
        std::vector<Item> items;
    };

    std::string htable;
    std::vector<std::string> key;
    std::vector<Band> families;
};

struct Pattern {
    std::string id;          ///< "one-family", "two-families", "two-htables", "tall", "copy", "from-TABLE", ...
    std::string paperNumber; ///< "1b"; empty if the paper does not list it.
    std::string title;
    std::string description;
    std::vector<PatternBox> picture;
    bool current = false;  ///< The design stores the relationship so already.
    bool cheapest = false; ///< On this workload. None is if no statement touches the tables.
    Preview preview;
    Shared<Design> design; ///< The whole design, with the pattern applied.
};

struct PatternGuide {
    std::string kind;  ///< "one-to-one", "one-to-many", or "many-to-many" for either key of a junction table.
    std::string title; ///< "customer to invoice, by customer_id"
    std::vector<Pattern> patterns; ///< Their previews say if one would add an error.
    std::string refusal;           ///< Why there are none.
    /// If no statement touches the tables, the paper's two questions, in the order of suggestPattern's arguments.
    std::vector<std::string> questions;
};

/// Each pattern costs one previewChange, so call it off the GUI thread.
PatternGuide guidePatterns(const Analysis& analysis, const Findings& findings, const Relationship& relationship);

struct Suggestion {
    int pattern = -1; ///< -1 if the guide has none.
    std::string reason;
};

/// The pattern that the answers to the guide's questions lead to.
Suggestion suggestPattern(const PatternGuide& guide, bool meaningfulAlone, bool readTogether);

} // namespace rowsmith
