#include "engine/lsm/request.h"

namespace rowsmith::lsm {

std::string prefixEnd(std::string_view prefix) {
    std::string end(prefix.substr(0, prefix.find_last_not_of('\xFF') + 1));
    if (!end.empty())
        end.back() = static_cast<char>(static_cast<unsigned char>(end.back()) + 1);
    return end;
}

} // namespace rowsmith::lsm
