#include "model/type.h"

#include <fmt/core.h>

namespace rowsmith {

std::string typeName(const Type& type) {
    const std::string_view kind = nameOf(type.kind);
    if (type.kind == TypeKind::Decimal && type.precision > 0 && type.scale >= 0)
        return fmt::format("{}({},{})", kind, type.precision, type.scale);
    if (type.length > 0)
        return fmt::format("{}({})", kind, type.length);
    return std::string(kind);
}

} // namespace rowsmith
