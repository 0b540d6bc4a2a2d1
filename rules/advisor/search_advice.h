#pragma once

#include "model/progress.h"
#include "rules/plan/analysis.h"

#include <string>
#include <vector>

namespace rowsmith {

struct SearchIdea {
    Design design; ///< With one search index added or widened.
    int index = 0;
};

/// For each table that a statement searches for words, the design with an index of the columns that those statements
/// filter on. Other filters are left to index tables, which need no further server.
std::vector<SearchIdea> searchIdeas(const Analysis& analysis);

/// The design's search indexes, with each of those ideas that saves at least a twentieth of the workload's time.
std::vector<SearchIndex> worthwhileSearchIndexes(const Analysis& analysis, const Progress& progress);

} // namespace rowsmith
