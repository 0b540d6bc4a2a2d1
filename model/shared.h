#pragma once

#include <memory>
#include <utility>

namespace rowsmith {

/// An immutable value whose copies share their storage, and so can be read from any thread.
template <typename T>
class Shared {
public:
    Shared() : Shared(T{}) {}
    Shared(T value) : value_(std::make_shared<const T>(std::move(value))) {}

    const T& operator*() const { return *value_; }
    const T* operator->() const { return value_.get(); }

    /// Replaces the value with a changed copy. Other holders keep the old one.
    template <typename Change>
    void edit(const Change& change) {
        T copy = *value_;
        change(copy);
        *this = std::move(copy);
    }

    /// True if neither has been edited since one was copied from the other: a quick test for caches.
    bool sameAs(const Shared& other) const { return value_ == other.value_; }
    bool operator==(const Shared& other) const { return sameAs(other) || *value_ == *other.value_; }

private:
    std::shared_ptr<const T> value_;
};

} // namespace rowsmith
