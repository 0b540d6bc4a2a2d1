#pragma once

#include <stop_token>

namespace rowsmith::sqlite {

/// While this lives, a long statement on this thread, such as a sort of a whole table, throws Cancelled once `stop`
/// is requested. It is for work that reaches SQLite through a RowSource, which takes no Progress.
class StopScope {
public:
    explicit StopScope(std::stop_token stop);
    StopScope(const StopScope&) = delete;
    StopScope& operator=(const StopScope&) = delete;
    ~StopScope();

    /// Of the calling thread's innermost scope.
    static bool stopRequested();

private:
    std::stop_token stop_;
    const StopScope* outer_;
};

} // namespace rowsmith::sqlite
