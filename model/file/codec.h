#pragma once

#include "model/file/json.h"
#include "model/names.h"
#include "model/shared.h"

#include <fmt/core.h>

#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// How values are spelled in JSON. A codec has read(Input, Value&) and write(Output, const Value&).
//
// A struct lists its fields once, in the order of the file, for both directions:
//
//     template <typename Fields>
//     void describe(Fields& field, Of<Check>) {
//         field("name", &Check::name);          // left out where it has the struct's default
//         field.required("sql", &Check::sql);
//     }
//
// A third argument gives a field a codec other than Plain.

namespace rowsmith::json {

template <typename T>
struct Of {};

/// Text, numbers, enums by name, and described structs.
struct Plain {
    static void read(const Input& in, bool& value) { value = in.boolean(); }
    static void read(const Input& in, int& value) { value = in.integer(); }
    static void read(const Input& in, double& value) { value = in.number(); }
    static void read(const Input& in, std::string& value) { value = in.text(); }
    static void write(Output& out, bool value) { out.boolean(value); }
    static void write(Output& out, int value) { out.number(value); }
    static void write(Output& out, double value) { out.number(value); }
    static void write(Output& out, const std::string& value) { out.text(value); }

    template <typename T>
    static void read(const Input& in, T& value);
    template <typename T>
    static void write(Output& out, const T& value);
};

template <typename T, template <typename...> typename Wrapper>
constexpr bool isA = false;
template <template <typename...> typename Wrapper, typename... Arguments>
inline constexpr bool isA<Wrapper<Arguments...>, Wrapper> = true;

/// Applies the codec to the values inside any lists, optionals and Shared.
template <typename Codec, typename T>
void read(const Input& in, T& value, const Codec& codec) {
    if constexpr (isA<T, std::vector>) {
        value.resize(in.size());
        for (size_t i = 0; i < value.size(); ++i)
            read(in.item(i), value[i], codec);
    } else if constexpr (isA<T, std::optional>) {
        read(in, value.emplace(), codec);
    } else if constexpr (isA<T, Shared>) {
        value.edit([&](auto& inner) { read(in, inner, codec); });
    } else {
        codec.read(in, value);
    }
}

template <typename Codec, typename T>
void write(Output out, const T& value, const Codec& codec) {
    if constexpr (isA<T, std::vector>) {
        out.list();
        for (const auto& item : value)
            write(out.item(), item, codec);
    } else if constexpr (isA<T, std::optional> || isA<T, Shared>) {
        write(std::move(out), *value, codec);
    } else {
        codec.write(out, value);
    }
}

/// A number within bounds.
struct Within {
    double lowest = 0;
    double highest = std::numeric_limits<double>::infinity();

    template <typename Number>
    void read(const Input& in, Number& value) const {
        Plain::read(in, value);
        if (value < lowest)
            in.fail(fmt::format("this must be at least {}, but is {}", lowest, value));
        if (value > highest)
            in.fail(fmt::format("this must be at most {}, but is {}", highest, value));
    }
    static void write(Output& out, double value) { out.number(value); }
};

constexpr Within notNegative;

template <typename T>
const T& defaultOf() {
    static const T value{};
    return value;
}

/// Gathers the names that a struct's JSON may have.
template <typename T>
struct FieldLister {
    const T& value;
    std::vector<std::string_view>& names;

    void operator()(std::string_view name, const auto&...) { names.push_back(name); }
    void required(std::string_view name, const auto&...) { names.push_back(name); }
    void onlyRead(std::string_view name, const auto&) { names.push_back(name); }

    template <typename Part>
    void inlined(Part T::* member) {
        FieldLister<Part> fields{value.*member, names};
        describe(fields, Of<Part>());
    }
};

template <typename T>
struct FieldReader {
    /// Holds the fields that are listed earlier, so that a later field's codec may depend on them.
    T& value;
    const Input& in;

    template <typename Field, typename Codec = Plain>
    void operator()(std::string_view name, Field T::* member, const Codec& codec = {}) {
        if (const auto field = in.field(name))
            read(*field, value.*member, codec);
    }

    template <typename Field, typename Codec = Plain>
    void required(std::string_view name, Field T::* member, const Codec& codec = {}) {
        const auto field = in.field(name);
        if (!field)
            in.fail(fmt::format("\"{}\" is missing", name));
        read(*field, value.*member, codec);
    }

    /// A field that is never written. `take` gets it and the struct.
    template <typename Take>
    void onlyRead(std::string_view name, const Take& take) {
        if (const auto field = in.field(name))
            take(*field, value);
    }

    /// The part's fields stand among the struct's own.
    template <typename Part>
    void inlined(Part T::* member) {
        FieldReader<Part> fields{value.*member, in};
        describe(fields, Of<Part>());
    }
};

template <typename T>
struct FieldWriter {
    const T& value;
    Output& out;

    template <typename Field, typename Codec = Plain>
    void operator()(std::string_view name, Field T::* member, const Codec& codec = {}) {
        if (value.*member != defaultOf<T>().*member)
            required(name, member, codec);
    }

    template <typename Field, typename Codec = Plain>
    void required(std::string_view name, Field T::* member, const Codec& codec = {}) {
        write(out.field(name), value.*member, codec);
    }

    void onlyRead(std::string_view, const auto&) {}

    template <typename Part>
    void inlined(Part T::* member) {
        FieldWriter<Part> fields{value.*member, out};
        describe(fields, Of<Part>());
    }
};

template <typename T, typename... Context>
void readFields(const Input& in, T& value, const Context&... context) {
    static const std::vector<std::string_view> names = [&] {
        std::vector<std::string_view> found;
        FieldLister<T> fields{value, found};
        describe(fields, Of<T>(), context...);
        return found;
    }();
    in.allowOnly(names);
    FieldReader<T> fields{value, in};
    describe(fields, Of<T>(), context...);
}

template <typename T, typename... Context>
void writeFields(Output& out, const T& value, const Context&... context) {
    out.object();
    FieldWriter<T> fields{value, out};
    describe(fields, Of<T>(), context...);
}

/// A struct whose describe() takes a further argument.
template <typename Context>
struct With {
    Context context;

    void read(const Input& in, auto& value) const { readFields(in, value, context); }
    void write(Output& out, const auto& value) const { writeFields(out, value, context); }
};

template <typename T>
void Plain::read(const Input& in, T& value) {
    if constexpr (std::is_enum_v<T>) {
        const auto named = enumNamed<T>(in.text());
        if (!named) {
            const auto& names = EnumNames<T>::values;
            in.failUnknown("choice", in.text(), std::vector<std::string_view>(names.begin(), names.end()));
        }
        value = *named;
    } else {
        readFields(in, value);
    }
}

template <typename T>
void Plain::write(Output& out, const T& value) {
    if constexpr (std::is_enum_v<T>)
        out.text(nameOf(value));
    else
        writeFields(out, value);
}

} // namespace rowsmith::json
