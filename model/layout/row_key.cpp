#include "model/layout/row_key.h"

#include "model/layout/java_bytes.h"

#include <zlib.h>

namespace rowsmith {

void KeyBuilder::clear() {
    bytes_.assign(key_->salt.buckets > 0 ? 1 : 0, '\0');
    fields_ = 0;
}

void KeyBuilder::add(const Value& value) {
    if (fields_ > 0)
        bytes_ += key_->separator;
    appendField(bytes_, key_->fields[fields_++], value);
    // A random salt is computed too, so that loads repeat. It is the planner that does not know it.
    if (fields_ == key_->salt.parts) {
        const uLong hash = crc32_z(0, reinterpret_cast<const Bytef*>(bytes_.data()) + 1, bytes_.size() - 1);
        // CRC-32 is linear, so its low bits alone would give whole runs of keys few buckets.
        setBucket(static_cast<int>(hash % 65521 % key_->salt.buckets));
    }
}

std::string KeyBuilder::prefix() const {
    return fields_ > 0 && fields_ < std::ssize(key_->fields) ? bytes_ + key_->separator : bytes_;
}

void appendField(std::string& out, const KeyField& field, const Value& value) {
    if (field.isConstant())
        out += field.constant;
    else
        field.codec.appendPart(out, value);
}

void takeFields(std::string_view& bytes, std::span<const KeyField> fields, Row& values) {
    for (const KeyField& field : fields) {
        java::takeBytes(bytes, field.constant.size());
        values.push_back(field.isConstant() ? Value{} : field.codec.takePart(bytes));
    }
}

std::string sequenceRow(const Schema& schema, TableColumn column) {
    const Table& table = schema.tables[column.table];
    return table.name + '.' + table.column(column.column).name;
}

} // namespace rowsmith
