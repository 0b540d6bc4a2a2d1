#include "engine/sample/term_values.h"

#include "engine/sample/nearby.h"
#include "engine/sample/row_index.h"
#include "rules/plan/pattern_shares.h"

#include <algorithm>
#include <cmath>

namespace rowsmith {
namespace {

constexpr size_t mostPeers = 200;

const Column& columnOf(const Witness& witness, const Term& term) {
    return witness.sample.schema().tables[witness.table].column(term.column);
}

/// The rows that agree with the witness in the columns that are held to one value, other than the term's own.
RowIndex::Group peersOf(const Witness& witness, const Term& term) {
    std::vector<int> pinned;
    for (const Term& other : witness.terms) {
        if (other.pins() && other.column != term.column && !isNull(witness.row[other.column]))
            pinned.push_back(other.column);
    }
    std::ranges::sort(pinned);
    return witness.sample.index(witness.table, pinned).find(project(witness.row, pinned));
}

/// The term's column in the witness and in a fair share of its peers, in order and without NULLs.
std::vector<const Value*> sortedValues(const Witness& witness, const Term& term, Random& random) {
    const std::vector<Row>& rows = witness.sample.rows(witness.table);
    const RowIndex::Group peers = peersOf(witness, term);
    std::vector<const Value*> values;
    for (size_t i = 0; i < std::min(peers.size(), mostPeers); ++i)
        values.push_back(&rows[peers.size() > mostPeers ? random.pick(peers) : peers[i]][term.column]);
    if (peers.size() > mostPeers)
        values.push_back(&witness.row[term.column]);
    std::erase_if(values, [](const Value* value) { return isNull(*value); });
    const Column& column = columnOf(witness, term);
    std::ranges::stable_sort(values, [&](const Value* one, const Value* other) {
        return compareValues(*one, *other, column.type, column.collation) < 0;
    });
    return values;
}

/// A value of the term's column that is not among `used`, from the witness's peers if they have one.
std::optional<Value> anotherValue(const Witness& witness, const Term& term, const std::vector<Value>& used,
                                  Random& random) {
    const Column& column = columnOf(witness, term);
    const std::vector<Row>& rows = witness.sample.rows(witness.table);
    const auto isNew = [&](const Value& value) {
        return !isNull(value) && std::ranges::none_of(used, [&](const Value& each) {
            return compareValues(each, value, column.type, column.collation) == 0;
        });
    };
    const RowIndex::Group peers = peersOf(witness, term);
    for (int draw = 0; draw < 16 && peers.size() < rows.size(); ++draw) {
        if (const Value& value = rows[random.pick(peers)][term.column]; isNew(value))
            return value;
    }
    const RowIndex& index = witness.sample.index(witness.table, {term.column});
    const size_t start = random.below(index.groupCount());
    for (size_t i = 0; i < index.groupCount(); ++i) {
        if (const Value& value = rows[index.group((start + i) % index.groupCount()).front()][term.column]; isNew(value))
            return value;
    }
    std::optional<Value> invented = used.empty() ? std::nullopt : nearbyValue(used.back(), column.type, 1);
    for (size_t i = 0; invented && !isNew(*invented) && i < used.size(); ++i)
        invented = nearbyValue(*invented, column.type, 1);
    return invented;
}

Value boundAt(const std::vector<const Value*>& values, size_t position, const Term& term, const Column& column) {
    const Value& inside = *values[position];
    if (!term.isStrict())
        return inside;
    const int outwards = term.isLower() ? -1 : 1;
    for (size_t i = position; i < values.size(); i += outwards) {
        if (compareValues(*values[i], inside, column.type, column.collation) != 0)
            return *values[i];
    }
    return nearbyValue(inside, column.type, outwards).value_or(inside);
}

void drawBounds(const Witness& witness, const Term& term, bool tight, Drawn& drawn, Random& random) {
    const auto opposite = std::ranges::find_if(witness.terms, [&](const Term& other) {
        return other.column == term.column && other.alternative == term.alternative && other.parameters.size() == 1 &&
               other.parameters != term.parameters && !drawn[other.parameters.front()] &&
               (term.isLower() ? other.isUpper() : other.isLower());
    });
    const Column& column = columnOf(witness, term);
    const std::vector<const Value*> values = sortedValues(witness, term, random);
    const size_t own = std::ranges::find(values, &witness.row[term.column]) - values.begin();
    if (own == values.size())
        return;
    size_t first = tight ? own : values.size() / 2;
    size_t last = tight ? own : (values.size() - 1) / 2;
    if (opposite != witness.terms.end()) {
        const size_t size = std::max<size_t>(1, (values.size() + 1) / 3);
        first = std::min(own - std::min(own, random.below(size)), values.size() - size);
        last = first + size - 1;
        drawn[opposite->parameters.front()] = boundAt(values, opposite->isLower() ? first : last, *opposite, column);
    }
    drawn[term.parameters.front()] = boundAt(values, term.isLower() ? first : last, term, column);
}

/// The start of the witness's text that picks out about the share of its peers that estimates assume.
std::string prefixOf(const Witness& witness, const Term& term, Random& random) {
    const std::vector<const Value*> values = sortedValues(witness, term, random);
    std::string text = displayText(witness.row[term.column]);
    text.resize(std::min({text.find_first_of("%_[\\"), text.size(), size_t{16}}));
    size_t best = 0;
    double bestDistance = HUGE_VAL;
    for (size_t length = 1; length <= text.size(); ++length) {
        const bool last = length == text.size();
        // A prefix ends between characters, and so not in the middle of the last one that the cut left.
        if (last ? (text.back() & 0x80) != 0 : (text[length] & 0xc0) == 0x80)
            continue;
        const std::string_view prefix = std::string_view(text).substr(0, length);
        const auto matches = std::ranges::count_if(values, [&](const Value* value) {
            const auto* other = std::get_if<std::string>(value);
            return other ? other->starts_with(prefix) : displayText(*value).starts_with(prefix);
        });
        const double distance =
            std::abs(std::log(static_cast<double>(matches) / static_cast<double>(values.size()) / prefixShare));
        if (distance < bestDistance) {
            bestDistance = distance;
            best = length;
        }
    }
    return text.substr(0, best);
}

/// The word of the witness's text that picks out about the share of its peers that estimates assume.
std::string keywordOf(const Witness& witness, const Term& term, Random& random) {
    const std::vector<const Value*> values = sortedValues(witness, term, random);
    const std::string text = displayText(witness.row[term.column]);
    constexpr size_t mostTried = 200;
    std::string best;
    double bestDistance = HUGE_VAL;
    for (size_t start = 0; start < std::min(text.size(), mostTried);) {
        const std::string word = text.substr(start, text.find_first_of(" \t\n,.%_[\\", start) - start);
        start += word.size() + 1;
        const auto matches = std::ranges::count_if(
            values, [&](const Value* value) { return displayText(*value).find(word) != std::string::npos; });
        const double distance =
            std::abs(std::log(static_cast<double>(matches) / static_cast<double>(values.size()) / keywordShare));
        if (!word.empty() && distance < bestDistance) {
            bestDistance = distance;
            best = word;
        }
    }
    return best;
}

} // namespace

void drawEqualities(const Witness& witness, Drawn& drawn, Random& random) {
    for (const Term& term : witness.terms) {
        if (term.comparison != Comparison::Equal)
            continue;
        const Value& own = witness.row[term.column];
        std::vector<Value> used = term.constants;
        // The branches of an OR on one column should differ too.
        for (const Term& other : witness.terms) {
            for (const int parameter : other.parameters) {
                if (drawn[parameter] && other.comparison == Comparison::Equal && other.column == term.column &&
                    (&other == &term || term.alternative > 0))
                    used.push_back(fitValue(*drawn[parameter], columnOf(witness, term).type).value_or(Value{}));
            }
        }
        for (const int parameter : term.parameters) {
            if (drawn[parameter])
                continue;
            const bool ownWanted = !isNull(own) && std::ranges::count(used, own) == 0;
            drawn[parameter] = ownWanted ? own : anotherValue(witness, term, used, random);
            if (drawn[parameter])
                used.push_back(*drawn[parameter]);
        }
    }
}

void drawRanges(const Witness& witness, const std::vector<Parameter>& parameters, bool tight, Drawn& drawn,
                Random& random) {
    for (const Term& term : witness.terms) {
        for (const int parameter : term.parameters) {
            if (drawn[parameter] || isNull(witness.row[term.column]))
                continue;
            if (term.comparison == Comparison::NotEqual)
                drawn[parameter] = anotherValue(witness, term, {witness.row[term.column]}, random);
            else if (term.comparison == Comparison::StartsWith)
                drawn[parameter] = prefixOf(witness, term, random) +
                                   (parameters[parameter].role == Parameter::Role::Pattern ? "%" : "");
            else if (term.comparison == Comparison::Contains)
                drawn[parameter] = keywordOf(witness, term, random);
            else if (term.isLower() || term.isUpper())
                drawBounds(witness, term, tight, drawn, random);
        }
    }
}

} // namespace rowsmith
