#include "model/file/design_json.h"

#include "model/file/codec.h"
#include "model/import/text.h"
#include "model/value.h"
#include "model/wording.h"

#include <array>

namespace rowsmith::json {
namespace {

struct OrderCodec {
    static void read(const Input& in, bool& descending) {
        descending = sameName(in.text(), "desc");
        if (!descending && !sameName(in.text(), "asc"))
            in.failUnknown("order", in.text(), std::array<std::string_view, 2>{"asc", "desc"});
    }
    static void write(Output& out, bool descending) { out.text(descending ? "desc" : "asc"); }
};

/// Raw bytes as the HBase shell spells them, with \xNN.
struct BytesCodec {
    static void read(const Input& in, std::string& bytes) {
        const std::string_view text = in.text();
        for (size_t i = 0; i < text.size(); ++i) {
            const bool escaped = text.size() - i >= 4 && text.substr(i, 2) == "\\x";
            if (const auto byte = escaped ? fromHex(text.substr(i + 2, 2)) : std::nullopt) {
                bytes += *byte;
                i += 3;
            } else {
                bytes += text[i];
            }
        }
    }
    static void write(Output& out, const std::string& bytes) { out.text(printableBytes(bytes)); }
};

/// A bare name stands for the column.
struct KeyPartCodec {
    static void read(const Input& in, KeyPart& part) {
        if (in.isText())
            part.column = in.text();
        else
            readFields(in, part);
    }
    static void write(Output& out, const KeyPart& part) { writeFields(out, part); }
};

/// A bare list stands for the parts.
struct KeyCodec {
    static void read(const Input& in, Key& key) {
        if (in.isList())
            json::read(in, key.parts, KeyPartCodec());
        else
            readFields(in, key);
    }
    static void write(Output& out, const Key& key) { writeFields(out, key); }
};

struct MemberColumnCodec {
    static void read(const Input& in, MemberColumn& column) {
        if (in.isText()) {
            column.name = in.text();
            return;
        }
        readFields(in, column);
        if (!in.field("name") && !in.field("column"))
            in.fail("\"name\" is missing");
    }
    static void write(Output& out, const MemberColumn& column) {
        if (column == MemberColumn{column.name})
            out.text(column.name);
        else
            writeFields(out, column);
    }
};

} // namespace

template <typename Fields>
void describe(Fields& field, Of<KeyPart>) {
    field("column", &KeyPart::column);
    field("constant", &KeyPart::constant);
    field("order", &KeyPart::descending, OrderCodec());
    field("encoding", &KeyPart::encoding);
    field("width", &KeyPart::width, notNegative);
}

template <typename Fields>
void describe(Fields& field, Of<Salt>) {
    field.required("buckets", &Salt::buckets, notNegative);
    field("parts", &Salt::parts, notNegative);
    field("random", &Salt::random);
}

template <typename Fields>
void describe(Fields& field, Of<Key>) {
    field("parts", &Key::parts, KeyPartCodec());
    field("salt", &Key::salt);
    field("separator", &Key::separator);
}

template <typename Fields>
void describe(Fields& field, Of<MemberColumn>) {
    field("name", &MemberColumn::name);
    field.onlyRead("column", [](const Input& in, MemberColumn& column) { column.name = in.text(); });
    field("encoding", &MemberColumn::encoding);
    field("width", &MemberColumn::width, notNegative);
    field("qualifier", &MemberColumn::qualifier);
    field("counter", &MemberColumn::counter);
    field("pivot", &MemberColumn::pivot);
}

template <typename Fields>
void describe(Fields& field, Of<Member>) {
    field.required("table", &Member::table);
    field("as", &Member::kind);
    field("via", &Member::via);
    field("alias", &Member::alias);
    field("columns", &Member::columns, MemberColumnCodec());
    field("key", &Member::key, KeyCodec());
    field("marker", &Member::marker);
    field("keepNulls", &Member::keepNulls);
    field("keepUnmatched", &Member::keepUnmatched);
    field("members", &Member::members);
}

template <typename Fields>
void describe(Fields& field, Of<FamilySettings>) {
    field("versions", &FamilySettings::versions, notNegative);
    field("ttlSeconds", &FamilySettings::ttlSeconds, notNegative);
    field("bloom", &FamilySettings::bloom);
    field("compression", &FamilySettings::compression);
    field("encoding", &FamilySettings::encoding);
    field("blockSize", &FamilySettings::blockSize, notNegative);
    field("mob", &FamilySettings::mob);
    field("mobThreshold", &FamilySettings::mobThreshold, notNegative);
}

template <typename Fields>
void describe(Fields& field, Of<Family>) {
    field.required("name", &Family::name);
    field.inlined(&Family::settings);
    field("members", &Family::members);
}

template <typename Fields>
void describe(Fields& field, Of<HTable>) {
    field.required("name", &HTable::name);
    field.required("root", &HTable::root);
    field("note", &HTable::note);
    field("pinned", &HTable::pinned);
    field("key", &HTable::key, KeyCodec());
    field("shortQualifiers", &HTable::shortQualifiers);
    field("regions", &HTable::regions, notNegative);
    field("splits", &HTable::splits, BytesCodec());
    field("marker", &HTable::marker);
    field("keepNulls", &HTable::keepNulls);
    field("keepUnmatched", &HTable::keepUnmatched);
    field("families", &HTable::families);
}

template <typename Fields>
void describe(Fields& field, Of<SearchIndex>) {
    field("name", &SearchIndex::name);
    field.required("table", &SearchIndex::table);
    field.required("columns", &SearchIndex::columns);
    field("pinned", &SearchIndex::pinned);
}

template <typename Fields>
void describe(Fields& field, Of<Omission>) {
    field.required("table", &Omission::table);
    field("column", &Omission::column);
    field("reason", &Omission::reason);
}

template <typename Fields>
void describe(Fields& field, Of<Acceptance>) {
    field.required("finding", &Acceptance::finding);
    field("reason", &Acceptance::reason);
}

template <typename Fields>
void describe(Fields& field, Of<Design>) {
    field.onlyRead("$schema", [](const Input&, Design&) {});
    field("name", &Design::name);
    field.required("htables", &Design::htables);
    field("searchIndexes", &Design::searchIndexes);
    field("relational", &Design::relational);
    field("omitted", &Design::omitted);
    field("accepted", &Design::accepted);
}

} // namespace rowsmith::json

namespace rowsmith {

void DesignCodec::read(const json::Input& in, Design& design) {
    json::readFields(in, design);
}

void DesignCodec::write(json::Output& out, const Design& design) {
    json::writeFields(out, design);
}

Design parseDesign(std::string_view text, const std::string& place) {
    Design design;
    DesignCodec::read(json::Input::parse(text, place), design);
    return design;
}

Design loadDesign(const std::filesystem::path& file) {
    return parseDesign(decodeText(readFileBytes(file), file.string()), file.string());
}

std::string designText(const Design& design) {
    json::Output out;
    DesignCodec::write(out, design);
    return out.print();
}

} // namespace rowsmith
