#include "model/import/diagrams/sketch.h"
#include "model/key_names.h"

#include <algorithm>
#include <map>
#include <set>

// Finds the columns that a drawn line stands for. Where two readings fit equally well, it keeps the bare line.

namespace rowsmith::diagram {
namespace {

using Words = std::vector<std::string>;
using Count = End::Count;

/// One way to read a line.
struct Reading {
    int score = 0;
    size_t line = 0;
    bool fromIsChild = false;
    std::vector<int> columns;
    std::vector<int> references;
};

bool sameFamily(const Column& one, const Column& other) {
    return !isKnownType(one.sourceType) || !isKnownType(other.sourceType) || canMatch(one.type, other.type);
}

class KeyFinder {
public:
    KeyFinder(Schema& schema, const std::deque<Entity>& entities, const std::vector<Line>& lines)
        : schema_(schema), entities_(entities), lines_(lines), chosen_(lines.size()) {
        for (const Table& table : schema.tables) {
            auto& names = words_.emplace_back();
            for (const Column& column : table.columns)
                names.push_back(nameWords(column.name));
        }
    }

    void run() {
        chooseByEvidence();
        chooseByElimination();
        std::set<std::string> drawnAsComposite;
        for (size_t i = 0; i < lines_.size(); ++i) {
            // Some generators draw a composite key once for each of its columns.
            if (chosen_[i] && chosen_[i]->columns.size() > 1)
                drawnAsComposite.insert(signature(lines_[i]));
            if (chosen_[i] || !drawnAsComposite.contains(signature(lines_[i])))
                addKey(lines_[i], chosen_[i].value_or(Reading{.fromIsChild = fromIsChild(lines_[i])}));
        }
    }

private:
    static std::string signature(const Line& line) {
        return std::to_string(line.from.entity) + " " + std::to_string(line.to.entity) + " " + line.label;
    }

    static bool manyToMany(const Line& line) { return line.from.count == Count::Many && line.to.count == Count::Many; }
    static bool directed(const Line& line) {
        return (line.from.count == Count::Many) != (line.to.count == Count::Many);
    }

    /// For a line that is not `directed`, only the likelier way.
    static bool fromIsChild(const Line& line) {
        if (directed(line) || manyToMany(line))
            return line.from.count == Count::Many;
        if (line.from.count != line.to.count)
            return line.to.count == Count::One;
        if (line.from.head != line.to.head)
            return line.to.head;
        return line.from.optional.value_or(false) && !line.to.optional.value_or(false);
    }

    std::optional<int> touchedColumn(const End& end) const {
        const auto& columns = schema_.tables[end.entity].columns;
        std::optional<int> found;
        for (int i = 0; i < std::ssize(columns) && !end.attribute.empty(); ++i) {
            if (end.attribute == columns[i].name)
                return i;
            if (end.attribute.starts_with(columns[i].name + " ") || end.attribute.ends_with(" " + columns[i].name))
                found = i;
        }
        return found;
    }

    std::vector<int> keyOf(const End& parent) const {
        const Table& table = schema_.tables[parent.entity];
        if (const auto touched = touchedColumn(parent);
            touched && (table.primaryKey.empty() || table.isUnique({*touched}, true)))
            return {*touched};
        for (int i = 0; i < std::ssize(table.columns) && table.primaryKey.empty(); ++i) {
            if (KeyName(table.name, table.columns[i].name).isOwnId())
                return {i};
        }
        return table.primaryKey;
    }

    /// How well each of the child's columns would refer to this column of the parent.
    std::vector<int> scores(const Line& line, const End& child, const End& parent, int reference) const {
        const Table& table = schema_.tables[child.entity];
        const Table& parentTable = schema_.tables[parent.entity];
        const auto& attributes = entities_[child.entity].attributes;
        const KeyName key(parentTable.name, parentTable.columns[reference].name);
        const KeyName role(line.label, parentTable.columns[reference].name);
        const Words label = nameWords(line.label);
        const bool marksKeys = std::ranges::any_of(attributes, &Attribute::foreign);
        const auto touched = touchedColumn(child);

        std::vector<int> scores(table.columns.size());
        for (int i = 0; i < std::ssize(scores); ++i) {
            const Words& name = words_[child.entity][i];
            const bool marked = attributes[i].foreign;
            const bool wholeKey = table.primaryKey == std::vector{i};
            if ((wholeKey && child.count == Count::Many && !marked) || (&table == &parentTable && i == reference))
                continue;
            int score = key.likeness(name);
            if (!label.empty() && label == name && (marked || score > 0 || name.size() > 1))
                score += 200;
            else if (role.likeness(name) == KeyName::Exact || role.likeness(name) == KeyName::WithRole)
                score += 110;
            else if (!label.empty() && (marked || score > 0) &&
                     std::search(name.begin(), name.end(), label.begin(), label.end()) != name.end())
                score += 80;
            // People hang a line on any row, so that counts only where the row could be a key.
            if (touched == i && (marked || (!marksKeys && !wholeKey && (score > 0 || !parent.attribute.empty()))))
                score += 150;
            else if (touched == i && !wholeKey && !parent.attribute.empty())
                score += 30;
            if (score == 0 && &table == &parentTable && !name.empty() && name[0] == "parent")
                score = KeyName::ShortTable;
            if (score == 0 && wholeKey && marked)
                score = KeyName::LastWord;
            if (score > 0 && (marked || sameFamily(table.columns[i], parentTable.columns[reference])))
                scores[i] = score + (marked ? 25 : 0);
        }
        return scores;
    }

    void addReadings(size_t index, bool fromChild, std::vector<Reading>& readings) const {
        const Line& line = lines_[index];
        const End& child = fromChild ? line.from : line.to;
        const End& parent = fromChild ? line.to : line.from;
        Reading reading{fromChild == fromIsChild(line) ? 1 : 0, index, fromChild, {}, keyOf(parent)};
        for (const int reference : reading.references) {
            std::vector<int> found = scores(line, child, parent, reference);
            if (reading.references.size() == 1) {
                for (int i = 0; i < std::ssize(found); ++i) {
                    if (found[i] > 0)
                        readings.push_back({reading.score + found[i], index, fromChild, {i}, reading.references});
                }
                return;
            }
            for (const int taken : reading.columns)
                found[taken] = 0;
            const auto best = std::ranges::max_element(found);
            if (best == found.end() || *best == 0)
                return;
            reading.score += *best;
            reading.columns.push_back(static_cast<int>(best - found.begin()));
        }
        if (!reading.columns.empty())
            readings.push_back(std::move(reading));
    }

    std::pair<int, std::vector<int>> claimOf(const Reading& reading) const {
        const Line& line = lines_[reading.line];
        return {(reading.fromIsChild ? line.from : line.to).entity, reading.columns};
    }

    void chooseByEvidence() {
        std::vector<Reading> readings;
        std::map<std::string, int> parallel;
        for (size_t i = 0; i < lines_.size() && readings.size() < mostReadings; ++i) {
            ++parallel[signature(lines_[i])];
            for (const bool fromChild : {true, false}) {
                if (!manyToMany(lines_[i]) && (!directed(lines_[i]) || fromChild == fromIsChild(lines_[i])))
                    addReadings(i, fromChild, readings);
            }
        }
        std::ranges::stable_sort(readings, std::greater(), &Reading::score);
        std::vector<bool> ambiguous(lines_.size());
        for (auto reading = readings.begin(); reading != readings.end(); ++reading) {
            if (chosen_[reading->line] || ambiguous[reading->line] || claimed_.contains(claimOf(*reading)))
                continue;
            int equals = 0;
            for (auto rival = reading;
                 rival != readings.end() && rival->line == reading->line && rival->score == reading->score; ++rival)
                equals += claimed_.contains(claimOf(*rival)) ? 0 : 1;
            int& linesLeft = parallel[signature(lines_[reading->line])];
            if (equals > linesLeft) {
                ambiguous[reading->line] = true;
            } else {
                --linesLeft;
                claimed_.insert(claimOf(*reading));
                chosen_[reading->line] = *reading;
            }
        }
    }

    /// A table's last bare line goes with its last column that is marked FK.
    void chooseByElimination() {
        std::map<int, std::vector<size_t>> bareLines;
        for (size_t i = 0; i < lines_.size(); ++i) {
            if (!chosen_[i] && !manyToMany(lines_[i]))
                bareLines[(fromIsChild(lines_[i]) ? lines_[i].from : lines_[i].to).entity].push_back(i);
        }
        std::set<std::pair<int, int>> used;
        for (const auto& [table, columns] : claimed_) {
            for (const int column : columns)
                used.emplace(table, column);
        }
        for (const auto& [table, bare] : bareLines) {
            const Line& line = lines_[bare[0]];
            const End& parent = fromIsChild(line) ? line.to : line.from;
            Reading reading{0, bare[0], fromIsChild(line), {}, keyOf(parent)};
            for (int i = 0; i < std::ssize(entities_[table].attributes); ++i) {
                if (entities_[table].attributes[i].foreign && !used.contains({table, i}))
                    reading.columns.push_back(i);
            }
            if (bare.size() == 1 && reading.columns.size() == 1 && reading.references.size() == 1 &&
                sameFamily(schema_.tables[table].columns[reading.columns[0]],
                           schema_.tables[parent.entity].columns[reading.references[0]]))
                chosen_[bare[0]] = std::move(reading);
        }
    }

    /// What the line's ends say becomes part of the columns.
    void addKey(const Line& line, const Reading& reading) {
        const End& child = reading.fromIsChild ? line.from : line.to;
        const End& parent = reading.fromIsChild ? line.to : line.from;
        Table& table = schema_.tables[child.entity];
        Table& parentTable = schema_.tables[parent.entity];
        const bool oneToOne = child.count == Count::One && parent.count == Count::One;
        const bool bare = reading.columns.empty();
        table.foreignKeys.push_back({.name = line.label,
                                     .columns = reading.columns,
                                     .table = parent.entity,
                                     .references = reading.references,
                                     .manyToMany = manyToMany(line),
                                     .drawnOneToOne = bare && oneToOne,
                                     .drawnOptional = bare && parent.optional.value_or(false)});
        if (bare)
            return;
        for (size_t i = 0; i < reading.columns.size(); ++i) {
            Column& column = table.columns[reading.columns[i]];
            if (parent.optional == false && !entities_[child.entity].attributes[reading.columns[i]].nullable)
                column.nullable = false;
            if (column.sourceType.empty())
                column.type = parentTable.columns[reading.references[i]].type;
        }
        if (oneToOne && !table.isUnique(reading.columns, true))
            table.indexes.push_back({.columns = reading.columns, .unique = true});
        if (!parentTable.isUnique(reading.references, true))
            parentTable.indexes.push_back({.columns = reading.references, .unique = true});
    }

    static constexpr size_t mostReadings = 1'000'000;

    Schema& schema_;
    const std::deque<Entity>& entities_;
    const std::vector<Line>& lines_;
    std::vector<std::vector<Words>> words_;
    std::vector<std::optional<Reading>> chosen_;
    std::set<std::pair<int, std::vector<int>>> claimed_;
};

} // namespace

void addLinesAsKeys(Schema& schema, const std::deque<Entity>& entities, const std::vector<Line>& lines) {
    KeyFinder(schema, entities, lines).run();
}

} // namespace rowsmith::diagram
