#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith::diagram {

/// A column as a drawing gives it.
struct Attribute {
    std::string name;
    std::string type;
    std::string comment;
    bool primary = false;
    bool foreign = false;
    bool unique = false;
    bool generated = false;
    bool underlined = false; ///< A key, unless the entity marks its keys in another way.
    std::optional<bool> nullable;
    bool unsplit = false; ///< `name` is several words, among which may be a type.
    int line = 0;
};

/// Reads free text such as "PK id int", "* email : varchar(80) <<unique>>" or "FK1 Order ID".
Attribute parseAttribute(std::string text);

/// Whether the text is nothing but marks such as "PK, FK1".
bool isOnlyKeyMarks(std::string_view text);

/// One attribute cannot tell "date created" from "created date" or "Created Date", but a whole diagram can. This
/// splits the unsplit ones in the way that fits most of them.
void splitNamesFromTypes(const std::vector<Attribute*>& attributes);

bool isKnownType(std::string_view text);

} // namespace rowsmith::diagram
