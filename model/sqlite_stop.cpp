#include "model/sqlite_stop.h"

#include <utility>

namespace rowsmith::sqlite {
namespace {

thread_local const StopScope* innermost = nullptr;

} // namespace

StopScope::StopScope(std::stop_token stop) : stop_(std::move(stop)), outer_(std::exchange(innermost, this)) {}

StopScope::~StopScope() {
    innermost = outer_;
}

bool StopScope::stopRequested() {
    return innermost && innermost->stop_.stop_requested();
}

} // namespace rowsmith::sqlite
