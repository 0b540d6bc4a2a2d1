#include "rules/query/syntax/pieces.h"

namespace rowsmith::query {
namespace {

void respellInsert(Pieces& pieces, size_t verb) {
    if (pieces.isAny(verb + 1, {"ignore", "or", "all", "first"}))
        pieces.refuse(verb + 1, "Only a plain INSERT can be run. Write a SELECT and then an INSERT or UPDATE.");
    if (!pieces[verb + 1].is("into"))
        pieces.insert(verb + 1, {"into"});
    for (size_t on = verb; pieces[on = pieces.find(on + 1, {"on"})].is("on");) {
        if (pieces.isAny(on + 1, {"duplicate", "conflict"}))
            pieces.refuse(on, "ON DUPLICATE KEY and ON CONFLICT cannot be run. Write a SELECT and then an INSERT or "
                              "UPDATE.");
    }
    const size_t rows = pieces.find(verb + 3, {"value", "values", "select", "set"});
    if (pieces[rows].is("value"))
        pieces.edit(rows).as = "values";
    if (!pieces[rows].is("set"))
        return;
    // SET a = 1, b = 2 becomes (a, b) VALUES (1, 2).
    pieces.edit(rows).as = "(";
    pieces.insert(rows + 1, {")", "values", "("});
    size_t namesEnd = rows + 1;
    for (size_t at = rows + 4; pieces[at + 1].is("="); at = pieces.find(at, {","}) + 1) {
        pieces.erase(at + 1, at + 2);
        pieces.swapRuns(namesEnd, at, at + 1);
        ++at;
        if (namesEnd++ > rows + 1) {
            pieces.insert(namesEnd++ - 1, {","});
            ++at;
        }
    }
    pieces.insert(pieces.size(), {")"});
}

/// UPDATE a JOIN b ON ... SET ... becomes UPDATE a SET ... FROM a JOIN b ON ...
void respellUpdate(Pieces& pieces, size_t verb) {
    const size_t set = pieces.find(verb, {"set"});
    const size_t join = pieces.find(verb, {",", "join", "inner", "left", "right", "cross", "natural"});
    if (join >= set || set == pieces.size())
        return;
    const size_t where = pieces.find(set, {"where", "order", "limit"});
    const size_t target = pieces[set + 2].is(".") ? set + 1 : join - 1;
    pieces.copy(target, set);
    pieces.insert(where + 1, {"from"});
    pieces.swapRuns(verb + 1, set, where + 2);
}

/// DELETE a FROM a JOIN b ON ... becomes DELETE FROM a USING a JOIN b ON ...
void respellDelete(Pieces& pieces, size_t verb) {
    if (pieces.reads(verb + 2, {".", "*"}))
        pieces.erase(verb + 2, verb + 4);
    if (!pieces[verb + 1].is("from"))
        pieces.insert(verb + 1, {"from"});
    const size_t from = pieces.find(verb + 2, {"from", ",", "using", "where"});
    if (pieces[from].is(","))
        pieces.refuse(from, "A DELETE from several tables cannot be run. Write one for each table.");
    if (pieces[from].is("from"))
        pieces.edit(from).as = "using";
}

} // namespace

void respellWrite(Pieces& pieces) {
    const size_t verb = pieces[0].is("with") ? pieces.find(0, {"select", "insert", "update", "delete"}) : 0;
    if (!pieces.isAny(verb, {"insert", "update", "delete"}))
        return;
    while (pieces.isAny(verb + 1, {"low_priority", "high_priority", "delayed"}))
        pieces.erase(verb + 1, verb + 2);
    if (const size_t output = pieces.find(verb, {"output"});
        pieces[output + 1].token.is("inserted") || pieces[output + 1].token.is("deleted"))
        pieces.erase(output, pieces.find(output, {"values", "select", "default", "from", "where"}));
    if (const size_t returning = pieces.find(verb, {"returning"}); returning < pieces.size())
        pieces.erase(pieces.find(returning, {"into"}), pieces.size());
    if (pieces[verb].is("insert")) {
        respellInsert(pieces, verb);
        return;
    }
    if (pieces.reads(verb + 1, {"top", "("})) {
        pieces.edit(verb + 1).as = "limit";
        pieces.swapRuns(verb + 1, pieces.after(verb + 2), pieces.size());
    }
    pieces[verb].is("update") ? respellUpdate(pieces, verb) : respellDelete(pieces, verb);
    if (const size_t tail = pieces.find(verb, {"order", "limit"}); pieces.isAny(tail, {"order", "limit"})) {
        const bool returns = pieces.find(verb, {"returning"}) < tail;
        pieces.insert(tail, {returns ? "," : "returning", tailMarker, "(", "(", "select"});
        pieces.edit(tail + 1).quoted = true;
        pieces.insert(pieces.size(), {")", ")"});
    }
}

} // namespace rowsmith::query
