#pragma once

#include "app/export/java/spelling.h"
#include "model/layout/layout.h"

#include <map>
#include <string>
#include <vector>

namespace rowsmith::javagen {

/// The layout as Java constants, with a key builder for each HTable.
class Declarations {
public:
    /// Throws Unsupported for bytes that the generated class cannot write.
    Declarations(const Layout& layout, Names& members);

    const Layout& layout() const { return layout_; }
    const std::string& source(int table) const { return sources_[table]; }
    const std::string& relation(int table) const { return relations_.at(table); }
    const std::string& searchIndex(int index) const { return searchIndexes_.at(index); }
    /// An expression for the node.
    std::string node(NodeRef ref) const;

    const std::string& keyBuilders() const { return keyBuilders_; }
    const std::string& constants() const { return constants_; }

private:
    void declareSource(int table, Names& members);
    void declareHTable(int htable, Names& members);
    void declareRelation(int table, Names& members);
    void declareSearchIndex(int index, Names& members);
    void addKeyBuilder(int htable, Names& members);

    const Layout& layout_;
    std::vector<std::string> sources_;
    std::vector<std::string> htables_;
    std::map<int, std::string> relations_;
    std::map<int, std::string> searchIndexes_;
    std::string keyBuilders_;
    std::string constants_;
};

} // namespace rowsmith::javagen
