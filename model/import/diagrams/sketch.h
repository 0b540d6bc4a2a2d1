#pragma once

#include "model/import/diagrams/attribute_text.h"
#include "model/import/diagrams/column_maker.h"
#include "model/import/schema_builder.h"

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

// Mermaid, PlantUML and draw.io hold drawings, not schemas: their lines join boxes and seldom name columns.

namespace rowsmith::diagram {

struct Entity {
    std::string name;
    std::string comment;
    std::vector<Attribute> attributes;
    std::optional<Position> position;
    int line = 0;
};

/// What is drawn where a line meets an entity.
struct End {
    enum class Count { Unknown, One, Many };

    int entity = 0;
    Count count = Count::Unknown;
    std::optional<bool> optional;
    bool head = false;     ///< An arrowhead or a diamond: where counts do not tell, this end is referred to.
    std::string attribute; ///< The start of the text of the row that the line touches.
};

/// Sets the count from a label such as "1", "0..1", "N" or "1..*". False if it is no count.
bool readCount(std::string_view label, End& end);
/// The same from crow's feet in text, facing either way: "||", "o{", "}|".
void readCrowsFoot(std::string_view symbol, End& end);

struct Line {
    End from;
    End to;
    std::string label;
    int line = 0;
};

class Sketch {
public:
    /// Entities, attributes and lines that an earlier diagram had are the same ones again.
    void startDiagram() { ++diagram_; }

    /// The entity with this id, which is added, named as its id, if there is none.
    int entityFor(const std::string& id, int line = 0);
    Entity& entity(int index) { return entities_[index]; }
    /// Names it by its title where that reads as a table's name, or the id is a mere tag. The other is the comment.
    void setTitle(int entity, const std::string& title);

    void addAttribute(int entity, Attribute attribute);
    void addLine(Line line);
    /// A diamond of Chen's notation: a line where that is enough, or else a table with a line to each end.
    void addDiamond(const std::string& name, const std::vector<End>& ends, std::vector<Attribute> attributes,
                    int line = 0);

    std::vector<Attribute*> attributes();
    void defineEnum(const std::string& name, std::vector<std::string> labels) {
        columns_.defineEnum({name}, std::move(labels));
    }
    void skip(int line, std::string reason) { builder_.skip(line, std::move(reason)); }
    void skipText(int line, std::string_view text);

    Imported finish();

private:
    void addTable(const Entity& entity);

    SchemaBuilder builder_;
    ColumnMaker columns_{builder_};
    std::deque<Entity> entities_;
    std::map<std::string, int> byId_;
    std::vector<Line> lines_;
    std::map<std::string, int> firstDiagramOfLine_;
    int diagram_ = 0;
};

/// Adds a foreign key for each line, with columns where marks, labels and names make them plain. The schema has a
/// table for each entity and a column for each attribute.
void addLinesAsKeys(Schema& schema, const std::deque<Entity>& entities, const std::vector<Line>& lines);

} // namespace rowsmith::diagram
