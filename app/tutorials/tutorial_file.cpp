#include "app/tutorials/figures.h"
#include "app/tutorials/tutorial.h"
#include "engine/sample/sample.h"
#include "model/error.h"
#include "model/file/design_json.h"
#include "model/import/text.h"
#include "model/wording.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>
#include <QResource>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace rowsmith::tutorials {
namespace {

using json::Input;
using Names = std::vector<std::string_view>;

constexpr size_t mostSteps = 100;

Input required(const Input& in, std::string_view name) {
    if (const auto field = in.field(name))
        return *field;
    in.fail(fmt::format("the field \"{}\" is missing.", name));
}

std::string textOf(const Input& in, std::string_view name) {
    const auto field = in.field(name);
    return field ? field->text() : "";
}

bool flagOf(const Input& in, std::string_view name) {
    const auto field = in.field(name);
    return field && field->boolean();
}

/// One value may stand for a list of one.
template <typename Read>
auto listOf(const std::optional<Input>& in, const Read& read) {
    std::vector<decltype(read(*in))> items;
    if (in && !in->isList())
        items.push_back(read(*in));
    for (size_t i = 0; in && in->isList() && i < in->size(); ++i)
        items.push_back(read(in->item(i)));
    return items;
}

std::string readText(const Input& in) {
    return in.text();
}

template <typename Work>
auto at(const Input& in, const Work& work) {
    try {
        return work();
    } catch (const InputError& error) {
        in.fail(error.what());
    }
}

Prose readProse(const Input& in) {
    const std::string text = joined(listOf(in, readText), "\n");
    return at(in, [&] {
        Prose prose = parseProse(text);
        for (const std::string& figure : figuresIn(prose))
            parseFigure(figure);
        return prose;
    });
}

Prose readWords(const Input& in) {
    Prose prose = readProse(in);
    if (!figuresIn(prose).empty())
        in.fail("figures may stand only in a step's text, result and table.");
    return prose;
}

Spot readSpot(const Input& in) {
    if (in.isText())
        return {Spot::Kind::Control, in.text()};
    if (in.field("table")) {
        in.allowOnly(Names{"table", "column"});
        return {Spot::Kind::Table, textOf(in, "table"), textOf(in, "column")};
    }
    in.allowOnly(Names{"table", "htable", "part"});
    return {Spot::Kind::HTable, required(in, "htable").text(), textOf(in, "part")};
}

std::optional<Sight> readUntil(const Input& parent) {
    const auto in = parent.field("until");
    if (!in)
        return {};
    in->allowOnly(Names{"control", "reads", "checked"});
    Sight sight{textOf(*in, "control"), textOf(*in, "reads"), flagOf(*in, "checked")};
    if (sight.control.empty() && sight.reads.empty())
        in->fail("give a \"control\", or the words that the window \"reads\".");
    return sight;
}

Prose around(const char* before, Piece::Kind kind, const std::string& name, const char* after = "") {
    return {{Piece::Kind::Plain, before}, {kind, name}, {Piece::Kind::Plain, after}};
}

Move readMove(const Input& in) {
    // In the order of Move::Kind.
    const Names kinds{"page", "view", "statement", "select", "click", "drag", "fill", "console"};
    const auto found = std::ranges::find_if(kinds, [&](std::string_view name) { return in.field(name).has_value(); });
    if (found == kinds.end())
        in.fail(fmt::format("a move needs one of {}.", joined({kinds.begin(), kinds.end()})));
    Move move{static_cast<Move::Kind>(found - kinds.begin())};
    const Input what = *in.field(*found);
    const auto control = [](std::string name) { return Spot{Spot::Kind::Control, std::move(name)}; };
    Names fields{*found, "say"};
    switch (move.kind) {
    case Move::Kind::Page:
        if (const Names pages{"Findings", "Queries", "Compare", "Store"}; std::ranges::count(pages, what.text()) == 0)
            what.failUnknown("page", what.text(), pages);
        move.spots = {control("Bottom panel"), control(what.text() + "Tab")};
        move.say = around("Open the ", Piece::Kind::Strong, what.text(), " page");
        break;
    case Move::Kind::View:
        move.spots = {control(what.text() + "View")};
        move.say = around("Show its ", Piece::Kind::Strong, what.text(), " view");
        break;
    case Move::Kind::Statement:
        move.text = what.text();
        move.say = around("Choose ", Piece::Kind::Code, move.text);
        break;
    case Move::Kind::Select:
        move.spots = {readSpot(what)};
        if (move.spots[0].kind == Spot::Kind::Control || !move.spots[0].part.empty())
            what.fail("only a whole table or HTable can be selected. Use \"click\" for anything else.");
        move.say = around(move.spots[0].kind == Spot::Kind::Table ? "Click the table " : "Click the HTable ",
                          Piece::Kind::Code, move.spots[0].name);
        break;
    case Move::Kind::Click:
        fields.insert(fields.end(), {"until", "command"});
        move.spots = listOf(what, readSpot);
        if (move.spots.empty())
            what.fail("name what to click.");
        move.command = textOf(in, "command");
        move.say = around("Click ", Piece::Kind::Strong, move.spots.back().name);
        break;
    case Move::Kind::Drag:
        fields.insert(fields.end(), {"to", "way"});
        move.spots = {readSpot(what), readSpot(required(in, "to"))};
        move.way = in.field("way") ? in.field("way")->integer() : 1;
        required(in, "say");
        break;
    case Move::Kind::Fill:
        fields.insert(fields.end(), {"with", "any"});
        move.spots = {control(what.text())};
        move.text = required(in, "with").text();
        move.anyText = flagOf(in, "any");
        required(in, "say");
        break;
    case Move::Kind::Console:
        move.spots = {control("command")};
        move.text = move.command = what.text();
        move.say = parseProse("Type this, and press Enter");
    }
    in.allowOnly(fields);
    move.until = readUntil(in);
    if (const auto say = in.field("say"))
        move.say = readWords(*say);
    return move;
}

Design readDesign(const Input& in) {
    Design design;
    DesignCodec::read(in, design);
    return design;
}

Change readChange(const Input& in) {
    in.allowOnly(Names{"import", "log", "advise", "show", "set", "remove"});
    return {.imports = flagOf(in, "import"),
            .log = textOf(in, "log"),
            .advises = flagOf(in, "advise"),
            .show = textOf(in, "show"),
            .set = in.field("set") ? readDesign(*in.field("set")) : Design(),
            .remove = listOf(in.field("remove"), readText)};
}

Step readStep(const Input& in) {
    in.allowOnly(Names{"title", "text", "do", "change", "until", "hint", "result", "table", "claims"});
    Step step{.title = required(in, "title").text(),
              .text = readProse(required(in, "text")),
              .moves = listOf(in.field("do"), readMove),
              .until = readUntil(in)};
    if (const auto change = in.field("change"))
        step.change = readChange(*change);
    if (!step.moves.empty())
        step.hint = readWords(required(in, "hint"));
    else if (step.change || step.until)
        in.fail("say under \"do\" how the user gets there.");
    if (!step.moves.empty() || in.field("result"))
        step.result = readProse(required(in, "result"));
    const auto drag = std::ranges::find(step.moves, Move::Kind::Drag, &Move::kind);
    if (drag != step.moves.end() && (drag + 1 != step.moves.end() || !step.change || !step.change->editsDesign()))
        in.fail("a drag must be its step's last move, and the step's \"change\" must say what it does to the design.");
    step.table = listOf(in.field("table"), [&](const Input& row) {
        if (row.size() != in.field("table")->item(0).size())
            row.fail("each row needs as many cells as the first.");
        return listOf(row, readProse);
    });
    step.claims = listOf(in.field("claims"), [](const Input& claim) {
        const std::string& text = claim.text();
        at(claim, [&] { return parseClaim(text); });
        return text;
    });
    return step;
}

ColumnNote readFacts(const Input& in) {
    in.allowOnly(Names{"table", "column", "distinct", "nullShare", "width", "topShare", "lowest", "highest"});
    const auto number = [&](std::string_view name, double lowest, double highest = 1e18) -> std::optional<double> {
        const auto field = in.field(name);
        if (field && (field->number() < lowest || field->number() > highest))
            field->fail(fmt::format("give a number from {} to {}.", lowest, highest));
        return field ? std::optional(field->number()) : std::nullopt;
    };
    return {required(in, "table").text(),
            required(in, "column").text(),
            {number("distinct", 0), number("nullShare", 0, 1), number("width", 0), number("topShare", 0, 1),
             number("lowest", -1e18), number("highest", -1e18)}};
}

} // namespace

Tutorial loadTutorial(const std::string& file) {
    const QString path = QString::fromStdString(file);
    const std::string bytes =
        file.starts_with(":/") ? QResource(path).uncompressedData().toStdString() : readFileBytes(file);
    const Input in = Input::parse(decodeText(bytes, file), file);
    in.allowOnly(Names{"title", "summary", "sample", "anyProject", "facts", "designs", "steps"});
    Tutorial tutorial{.id = QFileInfo(path).absoluteDir().dirName().remove(QRegularExpression("^\\d+-")).toStdString(),
                      .file = file,
                      .title = required(in, "title").text(),
                      .summary = required(in, "summary").text(),
                      .anyProject = flagOf(in, "anyProject"),
                      .facts = listOf(in.field("facts"), readFacts),
                      .designs = listOf(in.field("designs"), readDesign),
                      .steps = listOf(required(in, "steps"), readStep)};
    if (const auto sample = in.field("sample")) {
        tutorial.sampleRows = sample->integer();
        if (tutorial.sampleRows < 1 || tutorial.sampleRows > SampleOptions::mostRows)
            sample->fail(fmt::format("give a number of rows from 1 to {}.", SampleOptions::mostRows));
    }
    if (tutorial.steps.empty() || tutorial.steps.size() > mostSteps)
        in.field("steps")->fail(fmt::format("a tutorial has from 1 to {} steps.", mostSteps));
    return tutorial;
}

} // namespace rowsmith::tutorials
