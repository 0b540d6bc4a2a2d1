#include "rules/source/key_suggestions.h"

#include "model/key_names.h"
#include "model/orphans.h"
#include "model/wording.h"
#include "rules/query/bound_statement.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace rowsmith {
namespace {

using Words = std::vector<std::string>;

constexpr int joinScore = 200;
constexpr int rowsTried = 1000;

struct Candidate {
    int table = 0;
    std::vector<int> columns;
    int parent = 0;
    std::vector<int> references;

    auto operator<=>(const Candidate&) const = default;
};

struct Evidence {
    int names = 0; ///< The weakest likeness among its columns.
    std::set<std::string> statements;

    int score() const { return names + (statements.empty() ? 0 : joinScore); }
};

/// Without the prefix that all the table's columns share, as the c_ of c_custkey and c_name, unless only "id" is left.
std::string withoutPrefix(const Table& table, int column) {
    const std::string& name = table.columns[column].name;
    const std::string prefix = name.substr(0, name.find('_') + 1);
    const bool shared =
        table.columns.size() > 2 && prefix.size() <= 4 &&
        std::ranges::all_of(table.columns, [&](const Column& each) { return each.name.starts_with(prefix); });
    return shared && !sameName(name.substr(prefix.size()), "id") ? name.substr(prefix.size()) : name;
}

bool holdsAll(const ForeignKey& key, const std::vector<int>& columns) {
    return std::ranges::all_of(columns, [&](int column) { return std::ranges::count(key.columns, column) > 0; });
}

/// Part of a composite key refers to its parent's parent, which goes without saying. `all` is sorted by table.
std::vector<KeySuggestion> withoutImplied(const std::vector<KeySuggestion>& all) {
    std::vector<KeySuggestion> kept;
    std::ranges::copy_if(all, std::back_inserter(kept), [&](const KeySuggestion& each) {
        const auto siblings = std::ranges::equal_range(all, each.table, {}, &KeySuggestion::table);
        return std::ranges::none_of(siblings, [&](const KeySuggestion& other) {
            return &other != &each && holdsAll(other.key, each.key.columns);
        });
    });
    return kept;
}

class Suggester {
public:
    Suggester(const Project& project, const Progress& progress)
        : project_(project), schema_(*project.schema), progress_(progress) {
        for (int index = 0; index < std::ssize(schema_.tables); ++index) {
            const Table& table = schema_.tables[index];
            auto& words = words_.emplace_back();
            for (const Column& column : table.columns)
                words.push_back(nameWords(column.name));
            auto& keys = keyNames_.emplace_back();
            for (const int part : table.primaryKey)
                keys.emplace_back(table.name, withoutPrefix(table, part));
            if (!keys.empty())
                addClues(index);
        }
    }

    std::vector<KeySuggestion> run() {
        for (int table = 0; table < std::ssize(schema_.tables); ++table) {
            progress_.report("Comparing names",
                             static_cast<double>(table) / static_cast<double>(schema_.tables.size()));
            for (const int parent : likelyParents(table))
                compareNames(table, parent);
        }
        for (const Statement& statement : project_.workload->statements)
            readJoins(statement);
        std::erase_if(found_, [&](const auto& entry) { return !isOpen(entry.first); });
        dropContradicted();

        std::map<std::pair<int, std::vector<int>>, std::vector<Candidate>> rivals;
        for (const auto& [candidate, evidence] : found_) {
            std::vector<int> sorted = candidate.columns;
            std::ranges::sort(sorted);
            rivals[{candidate.table, sorted}].push_back(candidate);
        }
        std::vector<KeySuggestion> suggestions;
        for (auto& [columns, candidates] : rivals) {
            std::ranges::stable_sort(candidates, std::greater(), [&](const Candidate& each) { return scoreOf(each); });
            const Candidate& best = candidates[0];
            const bool tied = candidates.size() > 1 && scoreOf(candidates[1]) == scoreOf(best);
            // Two keys that are joined give a candidate each way.
            if (!tied && scoreOf(best) > scoreOf({best.parent, best.references, best.table, best.columns}))
                suggestions.push_back(suggestionOf(best));
        }
        return withoutImplied(suggestions);
    }

private:
    /// A column can resemble the table's key only if it has one of these words.
    void addClues(int index) {
        const Table& table = schema_.tables[index];
        const Words name = nameWords(table.name.substr(table.name.rfind('.') + 1));
        const Words key = nameWords(withoutPrefix(table, table.primaryKey.back()));
        if (name.empty() || key.empty())
            return;
        const std::string& telling = key.size() > 1 && key.back() == "id" ? key[key.size() - 2] : key.back();
        for (const std::string& clue :
             {name.back(), joined(name, ""), joined(name, "") + key.back(), joined(key, ""), telling}) {
            if (clue != "id")
                parentsByClue_[clue].insert(index);
        }
    }

    std::set<int> likelyParents(int table) const {
        std::set<int> parents{table};
        for (const Words& column : words_[table]) {
            for (const std::string& word : column) {
                if (const auto found = parentsByClue_.find(word); found != parentsByClue_.end())
                    parents.insert(found->second.begin(), found->second.end());
            }
        }
        return parents;
    }

    int likeness(int table, int column, int parent, size_t part) const {
        const Table& child = schema_.tables[table];
        const Table& other = schema_.tables[parent];
        const Column& referred = other.columns[other.primaryKey[part]];
        if ((table == parent && column == other.primaryKey[part]) ||
            !canMatch(child.columns[column].type, referred.type))
            return 0;
        const Words& name = words_[table][column];
        const KeyName& key = keyNames_[parent][part];
        if (table == parent && other.primaryKey.size() == 1 &&
            (name == Words{"parent"} || name == Words{"parent", "id"}))
            return KeyName::Exact;
        const int found = key.likeness(name);
        // A table's whole key refers to another's only where it bears the other's name and not its own.
        if (child.primaryKey == std::vector{column} && (found != KeyName::Exact || keyNames_[table][0].isOwnId()))
            return 0;
        // A text called category is more often a label than a key, and a column bid in bids is no key at all.
        const bool sameKind = child.columns[column].type.kind == referred.type.kind || referred.type.isNumber();
        return found == KeyName::TableAlone && (!sameKind || table == parent) ? 0 : found;
    }

    void compareNames(int table, int parent) {
        const std::vector<int>& key = schema_.tables[parent].primaryKey;
        Candidate composite{table, {}, parent, key};
        int weakest = KeyName::Exact;
        for (size_t part = 0; part < key.size() && weakest > 0; ++part) {
            std::pair best(0, 0);
            for (int column = 0; column < std::ssize(words_[table]); ++column) {
                const int score =
                    std::ranges::count(composite.columns, column) > 0 ? 0 : likeness(table, column, parent, part);
                if (score > 0 && key.size() == 1)
                    found_[{table, {column}, parent, key}].names = score;
                if (score > best.first)
                    best = {score, column};
            }
            weakest = std::min(weakest, best.first);
            composite.columns.push_back(best.second);
        }
        if (key.size() > 1 && weakest > KeyName::LastWord && table != parent)
            found_[composite].names = weakest;
    }

    void readJoins(const Statement& statement) {
        progress_.check();
        BoundStatement bound;
        try {
            bound = bindStatement(schema_, statement.sql);
        } catch (const InputError&) {
            return;
        }
        for (const Link& link : bound.links) {
            const int from = bound.uses[link.from].table;
            const int to = bound.uses[link.to].table;
            addJoin(statement, from, link.fromColumns, to, link.toColumns);
            addJoin(statement, to, link.toColumns, from, link.fromColumns);
        }
    }

    void addJoin(const Statement& statement, int table, const std::vector<int>& columns, int parent,
                 const std::vector<int>& equals) {
        std::vector<std::vector<int>> keys{schema_.tables[parent].primaryKey};
        for (const Index& index : schema_.tables[parent].indexes) {
            if (index.unique)
                keys.push_back(index.columns);
        }
        for (const std::vector<int>& key : keys) {
            Candidate candidate{table, {}, parent, key};
            for (const int part : key) {
                const auto found = std::ranges::find(equals, part);
                if (found != equals.end() &&
                    std::ranges::count(candidate.columns, columns[found - equals.begin()]) == 0)
                    candidate.columns.push_back(columns[found - equals.begin()]);
            }
            if (!key.empty() && candidate.columns.size() == key.size() && (table != parent || candidate.columns != key))
                return void(found_[candidate].statements.insert(statement.name));
        }
    }

    /// Whether no declared key covers the columns, in either direction.
    bool isOpen(const Candidate& candidate) const {
        const Table& child = schema_.tables[candidate.table];
        const Table& parent = schema_.tables[candidate.parent];
        for (size_t i = 0; i < candidate.columns.size(); ++i) {
            if (!canMatch(child.column(candidate.columns[i]).type, parent.columns[candidate.references[i]].type))
                return false;
        }
        const auto covers = [&](const ForeignKey& key) { return holdsAll(key, candidate.columns); };
        const auto refersBack = [&](const ForeignKey& key) {
            return key.table == candidate.table && key.columns == candidate.references &&
                   key.references == candidate.columns;
        };
        return std::ranges::none_of(child.foreignKeys, covers) && std::ranges::none_of(parent.foreignKeys, refersBack);
    }

    static ForeignKey keyOf(const Candidate& candidate) {
        return {.columns = candidate.columns, .table = candidate.parent, .references = candidate.references};
    }

    /// A few orphans are usual where no database has enforced the key.
    void dropContradicted() {
        if (project_.rowFile.empty() || !std::filesystem::exists(project_.rowFile))
            return;
        constexpr int64_t rowsSearched = 100 * int64_t{rowsTried}; // Most may hold NULL.
        const RowFile rows(project_.rowFile, schema_);
        std::erase_if(found_, [&](const auto& entry) {
            const ForeignKey key = keyOf(entry.first);
            int tried = 0;
            int orphans = 0;
            rows.forEachProjection(
                entry.first.table, key.columns,
                [&](const Row& row) {
                    progress_.check();
                    if (tried < rowsTried && std::ranges::none_of(row, isNull)) {
                        ++tried;
                        orphans += refersToNothing(rows, schema_, key, row) ? 1 : 0;
                    }
                },
                rowsSearched);
            return 2 * orphans > tried && rows.rowCount(key.table) > 0;
        });
    }

    int scoreOf(const Candidate& candidate) const {
        const auto found = found_.find(candidate);
        if (found == found_.end())
            return 0;
        // Of tables that share a key, the one that gave it its name is the parent.
        const Table& parent = schema_.tables[candidate.parent];
        const int last = candidate.references.back();
        const bool ownKey = parent.columns[last].name == withoutPrefix(parent, last);
        return found->second.score() + (isDrawn(candidate) ? 20 : 0) + (ownKey ? 1 : 0);
    }

    bool isDrawn(const Candidate& candidate) const {
        return std::ranges::any_of(schema_.tables[candidate.table].foreignKeys, [&](const ForeignKey& key) {
            return key.table == candidate.parent && key.columns.empty() && !key.manyToMany;
        });
    }

    KeySuggestion suggestionOf(const Candidate& candidate) const {
        const Table& child = schema_.tables[candidate.table];
        const Table& parent = schema_.tables[candidate.parent];
        const Evidence& evidence = found_.at(candidate);
        KeySuggestion suggestion{candidate.table, keyOf(candidate)};
        suggestion.key.enforced = isDrawn(candidate);
        suggestion.title =
            fmt::format("{} ({}) refers to {} ({})", child.name, joined(child.columnNames(candidate.columns)),
                        parent.name, joined(parent.columnNames(candidate.references)));
        std::vector<std::string> reasons;
        if (evidence.names > 0)
            reasons.emplace_back(evidence.names >= KeyName::SameAsKey ? "the names match" : "the names are alike");
        if (!evidence.statements.empty())
            reasons.push_back("joined in " + listed({evidence.statements.begin(), evidence.statements.end()}, 3));
        if (isDrawn(candidate))
            reasons.emplace_back("the diagram has a line");
        suggestion.reason = joined(reasons, "; ");
        return suggestion;
    }

    const Project& project_;
    const Schema& schema_;
    const Progress& progress_;
    std::vector<std::vector<Words>> words_;
    std::vector<std::vector<KeyName>> keyNames_;
    std::map<std::string, std::set<int>> parentsByClue_;
    std::map<Candidate, Evidence> found_;
};

} // namespace

std::vector<KeySuggestion> suggestForeignKeys(const Project& project, const Progress& progress) {
    return Suggester(project, progress).run();
}

} // namespace rowsmith
