#include "engine/sql/hook.h"

#include <sqlite3.h>

#include <algorithm>
#include <exception>

namespace rowsmith::hooks {
namespace {

template <typename Hook>
struct Binding {
    const Hook& hook;
    Session& session;

    static Binding& of(sqlite3_context* context) { return *static_cast<Binding*>(sqlite3_user_data(context)); }
    static void destroy(void* binding) { delete static_cast<Binding*>(binding); }
};

void setResult(sqlite3_context* context, const Value& value) {
    if (const auto* integer = std::get_if<int64_t>(&value))
        sqlite3_result_int64(context, *integer);
    else if (const auto* real = std::get_if<double>(&value))
        sqlite3_result_double(context, *real);
    else if (const auto* text = std::get_if<std::string>(&value))
        sqlite3_result_text64(context, text->data(), text->size(), SQLITE_TRANSIENT, SQLITE_UTF8);
    else if (const auto* blob = std::get_if<Blob>(&value))
        sqlite3_result_blob64(context, blob->bytes.data(), blob->bytes.size(), SQLITE_TRANSIENT);
}

/// No exception may pass through SQLite.
void guarded(sqlite3_context* context, const auto& work) {
    try {
        work();
    } catch (const std::exception& error) {
        sqlite3_result_error(context, error.what(), -1);
    }
}

void callFunction(sqlite3_context* context, int count, sqlite3_value** values) {
    const auto& binding = Binding<Function>::of(context);
    const std::span all(values, count);
    if (binding.hook.kind == Function::Kind::Strict &&
        std::ranges::any_of(all, [](sqlite3_value* value) { return sqlite3_value_type(value) == SQLITE_NULL; }))
        return;
    guarded(context, [&] { setResult(context, binding.hook.call({binding.session, all})); });
}

/// SQLite keeps a zeroed pointer for each group, and always ends a group with finish().
Accumulator*& accumulatorOf(sqlite3_context* context) {
    auto** slot = static_cast<Accumulator**>(sqlite3_aggregate_context(context, sizeof(void*)));
    if (!slot)
        throw std::bad_alloc();
    if (!*slot)
        *slot = Binding<Aggregate>::of(context).hook.start().release();
    return *slot;
}

template <void (Accumulator::*change)(const Arguments&)>
void step(sqlite3_context* context, int count, sqlite3_value** values) {
    guarded(context, [&] {
        (accumulatorOf(context)->*change)({Binding<Aggregate>::of(context).session, std::span(values, count)});
    });
}

void current(sqlite3_context* context) {
    guarded(context, [&] { setResult(context, accumulatorOf(context)->result()); });
}

void finish(sqlite3_context* context) {
    guarded(context, [&] { setResult(context, std::unique_ptr<Accumulator>(accumulatorOf(context))->result()); });
}

int collate(void* ordering, int oneSize, const void* one, int otherSize, const void* other) {
    return compareUnder(*static_cast<const query::Ordering*>(ordering),
                        {static_cast<const char*>(one), size_t(oneSize)},
                        {static_cast<const char*>(other), size_t(otherSize)});
}

void defineCollation(void* /*unused*/, sqlite3* database, int /*encoding*/, const char* name) {
    if (auto ordering = query::Ordering::named(name))
        sqlite3_create_collation_v2(database, name, SQLITE_UTF8, new query::Ordering(std::move(*ordering)), collate,
                                    [](void* owned) { delete static_cast<query::Ordering*>(owned); });
}

} // namespace

bool Arguments::isNull(size_t index) const {
    return sqlite3_value_type(values_[index]) == SQLITE_NULL;
}

Value Arguments::value(size_t index) const {
    switch (sqlite3_value_type(values_[index])) {
    case SQLITE_INTEGER:
        return integer(index);
    case SQLITE_FLOAT:
        return real(index);
    case SQLITE_TEXT:
        return std::string(text(index));
    case SQLITE_BLOB:
        return Blob{std::string(text(index))};
    default:
        return {};
    }
}

std::string_view Arguments::text(size_t index) const {
    const auto* bytes = static_cast<const char*>(sqlite3_value_blob(values_[index]));
    return bytes ? std::string_view(bytes, sqlite3_value_bytes(values_[index])) : "";
}

int64_t Arguments::integer(size_t index) const {
    return sqlite3_value_int64(values_[index]);
}

double Arguments::real(size_t index) const {
    return sqlite3_value_double(values_[index]);
}

Collation Arguments::collation(size_t index) const {
    return query::Ordering::named(text(index)).value().collation;
}

void install(sqlite3* database, Session& session) {
    for (const auto family : {conversionFunctions(), numberFunctions(), textFunctions(), patternFunctions(),
                              timeFunctions(), timeFormatFunctions()}) {
        for (const Function& function : family) {
            const int flags = SQLITE_UTF8 | (function.kind == Function::Kind::Volatile ? 0 : SQLITE_DETERMINISTIC);
            sqlite3_create_function_v2(database, function.name, -1, flags, new Binding<Function>{function, session},
                                       callFunction, nullptr, nullptr, Binding<Function>::destroy);
        }
    }
    for (const Aggregate& aggregate : aggregates())
        sqlite3_create_window_function(database, aggregate.name, -1, SQLITE_UTF8,
                                       new Binding<Aggregate>{aggregate, session}, step<&Accumulator::add>, finish,
                                       current, step<&Accumulator::remove>, Binding<Aggregate>::destroy);
    sqlite3_collation_needed(database, nullptr, defineCollation);
}

} // namespace rowsmith::hooks
