#include "model/import/logs/tally.h"

#include <algorithm>
#include <cmath>

namespace rowsmith::logs {
namespace {

using sql::Token;
using sql::TokenKind;

constexpr size_t mostHeldBytes = size_t{64} << 20;
constexpr size_t mostTokens = 1'000'000;
constexpr size_t mostSessions = 50'000;
constexpr size_t mostTransactions = 10'000;
constexpr size_t mostShapesInTransaction = 100;

} // namespace

void Tally::add(const Execution& execution) {
    tokens_.clear();
    sql::Tokenizer tokenizer(execution.sql, rules_);
    int statements = 1;
    for (Token token = tokenizer.next(); token.kind != TokenKind::End; token = tokenizer.next()) {
        if (token.kind == TokenKind::Unclosed || tokens_.size() == mostTokens) {
            setAside_["cut short or too long"] += execution.calls;
            return;
        }
        statements += !tokens_.empty() && tokens_.back().is(';') ? 1 : 0;
        tokens_.push_back(token);
    }
    Execution share = execution;
    if (share.ms)
        *share.ms /= statements;
    for (std::span<const Token> rest = tokens_; !rest.empty();) {
        const size_t length =
            std::ranges::find_if(rest, [](const Token& token) { return token.is(';'); }) - rest.begin();
        if (length > 0)
            addStatement(rest.first(length), share);
        rest = rest.subspan(std::min(length + 1, rest.size()));
    }
}

void Tally::addStatement(std::span<const Token> tokens, const Execution& execution) {
    Session& session = sessionOf(execution.session);
    session.untimed = -1;
    const bool writes = tokens[0].isOneOf({"insert", "update", "delete", "replace"});
    if (!writes && !tokens[0].isOneOf({"select", "with", "("})) {
        if (execution.session != 0)
            control(tokens[0], session);
        setAside_["for transactions, sessions and upkeep"] += execution.calls;
        return;
    }
    shape_.read(tokens);
    auto found = byKey_.find(shape_.key());
    if (found == byKey_.end()) {
        if (heldBytes_ > mostHeldBytes) {
            setAside_["of new shapes, when there were too many to hold"] += execution.calls;
            return;
        }
        found = byKey_.emplace(shape_.key(), shapes_.size()).first;
        shapes_.push_back({.values = -1, .writes = writes});
        heldBytes_ += shape_.key().size() + 2 * sizeof(ShapeCount);
    }
    ShapeCount& count = shapes_[found->second];
    count.calls += execution.calls;
    count.totalValues += execution.calls * shape_.values();
    const double mean = count.totalValues / count.calls;
    if (count.values < 0 || std::abs(shape_.values() - mean) < std::abs(count.values - mean)) {
        heldBytes_ -= count.sql.size();
        count.sql = shape_.text();
        count.values = shape_.values();
        heldBytes_ += count.sql.size();
    }
    count.timedCalls += execution.ms ? execution.calls : 0;
    count.totalMs += execution.ms.value_or(0);
    session.untimed = execution.ms ? -1 : found->second;
    if (session.inTransaction && session.shapes.size() < mostShapesInTransaction &&
        std::ranges::count(session.shapes, found->second) == 0)
        session.shapes.push_back(found->second);
}

void Tally::control(const Token& verb, Session& session) {
    if (!verb.isOneOf({"begin", "start", "commit", "end", "rollback", "abort"}))
        return;
    if (verb.isOneOf({"commit", "end"}) && session.shapes.size() > 1) {
        std::ranges::sort(session.shapes);
        if (transactions_.size() < mostTransactions || transactions_.contains(session.shapes))
            ++transactions_[session.shapes];
    }
    session.inTransaction = verb.isOneOf({"begin", "start"});
    session.shapes.clear();
}

Tally::Session& Tally::sessionOf(int64_t id) {
    if (sessions_.size() > mostSessions)
        sessions_.clear();
    return sessions_[id];
}

void Tally::addDuration(int64_t session, double ms) {
    int& shape = sessionOf(session).untimed;
    if (shape >= 0) {
        ++shapes_[shape].timedCalls;
        shapes_[shape].totalMs += ms;
    }
    shape = -1;
}

void Tally::seeTime(int64_t micros) {
    times_ = times_ ? std::pair(std::min(times_->first, micros), std::max(times_->second, micros))
                    : std::pair(micros, micros);
}

std::optional<double> Tally::seconds() const {
    return times_ ? std::optional(static_cast<double>(times_->second - times_->first) / 1e6) : std::nullopt;
}

} // namespace rowsmith::logs
