#include "engine/sql/fixed.h"
#include "engine/sql/hook.h"
#include "engine/sql/interval.h"
#include "model/collation.h"
#include "model/error.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace rowsmith::hooks {
namespace {

/// An aggregate that ignores NULL and can take a value out again.
class Running : public Accumulator {
public:
    void add(const Arguments& arguments) final { change(arguments, 1); }
    void remove(const Arguments& arguments) final { change(arguments, -1); }
    Value result() final { return count_ == 0 ? Value() : total(count_); }

private:
    virtual void include(const Arguments& arguments, int sign) = 0;
    virtual Value total(int64_t count) const = 0;

    void change(const Arguments& arguments, int sign) {
        if (!arguments.isNull(0)) {
            count_ += sign;
            include(arguments, sign);
        }
    }

    int64_t count_ = 0;
};

class DecimalSum final : public Running {
    void include(const Arguments& arguments, int sign) override {
        const Fixed number = Fixed::parse(arguments.text(0));
        sum_ += sign > 0 ? number : -number;
    }
    Value total(int64_t /*count*/) const override { return sum_.text(); }

    Fixed sum_;
};

class IntervalSum final : public Running {
    void include(const Arguments& arguments, int sign) override {
        const auto interval = Interval::parse(arguments.text(0));
        const auto sum = interval ? (sum_ + interval->scaled(sign).value()).scaled(1) : std::nullopt;
        if (!sum)
            throw InputError("An interval is out of range.");
        sum_ = *sum;
    }
    Value total(int64_t /*count*/) const override { return sum_.text(); }

    Interval sum_;
};

/// Rational sums lose nothing, so the result does not depend on the order of the rows.
template <bool ofSample>
class Variance final : public Running {
    void include(const Arguments& arguments, int sign) override {
        if (!std::isfinite(arguments.real(0)))
            throw InputError("The spread of infinite values cannot be computed.");
        const mpq_class number(arguments.real(0));
        sum_ += sign * number;
        squares_ += sign * number * number;
    }
    Value total(int64_t count) const override {
        if (ofSample && count < 2)
            return {};
        return mpq_class((squares_ - sum_ * sum_ / long{count}) / long{ofSample ? count - 1 : count}).get_d();
    }

    mpq_class sum_;
    mpq_class squares_;
};

/// The value of a subquery that must not give several rows.
class Only final : public Accumulator {
    void add(const Arguments& arguments) override {
        if (value_)
            throw InputError("A subquery that stands for one value gave several rows.");
        value_ = arguments.value(0);
    }
    Value result() override { return value_.value_or(Value()); }

    std::optional<Value> value_;
};

/// rs_join(text, separator, collation for DISTINCT or NULL, then for each sort key: value, collation, flags).
/// The flags are 1 for descending and 2 for NULLs first.
class Join final : public Accumulator {
    struct Item {
        std::string text;
        std::string separator;
        Row keys;
    };

    void add(const Arguments& arguments) override {
        if (arguments.isNull(0) ||
            (!arguments.isNull(2) && !seen_.insert(foldText(arguments.text(0), arguments.collation(2))).second))
            return;
        Item& item = items_.emplace_back(Item{std::string(arguments.text(0)), std::string(arguments.text(1))});
        for (size_t i = 3; i < arguments.size(); i += 3) {
            item.keys.push_back(arguments.value(i));
            if (items_.size() == 1)
                orders_.emplace_back(query::Ordering::named(arguments.text(i + 1)).value_or(query::Ordering()),
                                     arguments.integer(i + 2));
        }
    }

    bool before(const Item& one, const Item& other) const {
        for (size_t i = 0; i < orders_.size(); ++i) {
            const Value& left = one.keys[i];
            const Value& right = other.keys[i];
            const auto& [ordering, flags] = orders_[i];
            if (isNull(left) != isNull(right))
                return isNull(left) == ((flags & 2) != 0);
            const auto* leftText = std::get_if<std::string>(&left);
            const auto* rightText = std::get_if<std::string>(&right);
            const int order = leftText && rightText ? compareUnder(ordering, *leftText, *rightText)
                                                    : int{right < left} - int{left < right};
            if (order != 0)
                return (order < 0) != ((flags & 1) != 0);
        }
        // SQL leaves the rest open. This choice makes the answer the same for any order of the rows.
        return one.text < other.text;
    }

    Value result() override {
        std::ranges::sort(items_, [&](const Item& one, const Item& other) { return before(one, other); });
        std::string text;
        for (const Item& item : items_)
            text.append(&item == items_.data() ? "" : item.separator).append(item.text);
        return items_.empty() ? Value() : text;
    }

    std::vector<Item> items_;
    std::vector<std::pair<query::Ordering, int64_t>> orders_;
    std::set<std::string> seen_;
};

template <typename Kind>
std::unique_ptr<Accumulator> start() {
    return std::make_unique<Kind>();
}

constexpr Aggregate table[]{
    {"rs_sum", start<DecimalSum>},
    {"rs_sum_intervals", start<IntervalSum>},
    {"rs_variance_of_sample", start<Variance<true>>},
    {"rs_variance_of_all", start<Variance<false>>},
    {"rs_only", start<Only>},
    {"rs_join", start<Join>},
};

} // namespace

std::span<const Aggregate> aggregates() {
    return table;
}

} // namespace rowsmith::hooks
