#pragma once

#include "model/schema.h"
#include "model/sql/shape.h"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace rowsmith::logs {

/// One entry of a log. Its text may hold several statements.
struct Execution {
    std::string_view sql;
    std::optional<double> ms; ///< For all calls together.
    double calls = 1;
    int64_t session = 0; ///< 0 if the log does not say.
};

struct ShapeCount {
    std::string sql; ///< That of the execution whose lists are nearest to their mean length.
    int values = 0;
    double calls = 0;
    double totalValues = 0;
    double timedCalls = 0;
    double totalMs = 0;
    bool writes = false;
};

/// Counts a log's statements by shape, in bounded memory.
class Tally {
public:
    explicit Tally(Dialect dialect) : rules_{dialect} {}

    void add(const Execution& execution);
    /// A duration that is logged apart, for the session's last statement.
    void addDuration(int64_t session, double ms);
    void seeTime(int64_t micros);
    void forgetTimes() { times_.reset(); }

    Dialect dialect() const { return rules_.dialect; }
    const std::vector<ShapeCount>& shapes() const { return shapes_; }
    /// How often each set of shapes, by position, was committed as one transaction.
    const std::map<std::vector<int>, double>& transactions() const { return transactions_; }
    /// Calls by the reason that they were set aside for.
    const std::map<std::string_view, double>& setAside() const { return setAside_; }
    std::optional<double> seconds() const;

private:
    struct Session {
        int untimed = -1; ///< The shape that waits for its duration.
        bool inTransaction = false;
        std::vector<int> shapes;
    };

    void addStatement(std::span<const sql::Token> tokens, const Execution& execution);
    void control(const sql::Token& verb, Session& session);
    Session& sessionOf(int64_t id);

    sql::LexicalRules rules_;
    std::vector<sql::Token> tokens_;
    sql::Shape shape_;
    std::unordered_map<std::string, int> byKey_;
    std::vector<ShapeCount> shapes_;
    size_t heldBytes_ = 0;
    std::unordered_map<int64_t, Session> sessions_;
    std::map<std::vector<int>, double> transactions_;
    std::map<std::string_view, double> setAside_;
    std::optional<std::pair<int64_t, int64_t>> times_;
};

} // namespace rowsmith::logs
