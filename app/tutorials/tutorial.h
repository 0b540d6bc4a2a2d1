#pragma once

#include "app/tutorials/prose.h"
#include "model/design.h"
#include "model/schema.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// A tutorial as its file gives it. docs/tutorials.md describes the format.

namespace rowsmith::tutorials {

/// Something to point at.
struct Spot {
    enum class Kind { Control, Table, HTable };

    Kind kind = Kind::Control;
    std::string name; ///< For a control, its objectName or its text.
    std::string part; ///< A table's column; or an HTable's "key", "new family" or family.

    bool operator==(const Spot&) const = default;
};

/// Something that the window shows: a control, some words, or a control with those words.
struct Sight {
    std::string control;
    std::string reads;
    bool checked = false; ///< The control must also be switched on.
};

/// One thing for the user's hands to do.
struct Move {
    enum class Kind { Page, View, Statement, Select, Click, Drag, Fill, Console };

    Kind kind = Kind::Click;
    Prose say;
    /// For a drag, its two ends. Otherwise the way to the last one, such as a menu and its entry.
    std::vector<Spot> spots;
    std::string text;    ///< The statement's name, or what to type.
    std::string command; ///< What it does to the store, as a command of the console.
    int way = 1;         ///< Of those that a drop offers.
    bool anyText = false;
    std::optional<Sight> until;
};

/// What a step does to the project.
struct Change {
    bool imports = false;
    std::string log; ///< A file of the tutorial's folder.
    bool advises = false;
    std::string show; ///< A design to switch to.
    Design set;       ///< Its parts replace those of the same name, or are added.
    std::vector<std::string> remove;

    bool operator==(const Change&) const = default;
    bool editsDesign() const { return !show.empty() || set != Design() || !remove.empty(); }
};

struct Step {
    std::string title;
    Prose text;
    std::vector<Move> moves; ///< None if there is only something to read.
    std::optional<Change> change;
    std::optional<Sight> until;
    Prose hint;
    Prose result;
    std::vector<std::vector<Prose>> table; ///< Part of the result. The first row is its head.
    std::vector<std::string> claims;       ///< What the words take for granted about the figures.
};

struct ColumnNote {
    std::string table;
    std::string column;
    ColumnFacts facts;
};

struct Tutorial {
    std::string id;   ///< Its folder's name, less the number.
    std::string file; ///< It starts with ":/" if it is built in.
    std::string title;
    std::string summary;
    int64_t sampleRows = 5000;
    /// It starts with nothing open, and goes on with whatever the user imports.
    bool anyProject = false;
    std::vector<ColumnNote> facts;
    std::vector<Design> designs; ///< The first is shown. With none, it is the mirror design.
    std::vector<Step> steps;
};

/// Checks the file's form, and throws InputError naming the place. Script checks that it fits its project.
Tutorial loadTutorial(const std::string& file);

/// In the order of their numbers.
const std::vector<Tutorial>& builtInTutorials();

/// By its number, its id or the path of its file or folder. Throws InputError if there is none.
Tutorial tutorialNamed(const std::string& name);

/// The figures in a step's result, its table included.
std::vector<std::string> resultFigures(const Step& step);
std::vector<std::string> figuresIn(const Prose& prose);

} // namespace rowsmith::tutorials
