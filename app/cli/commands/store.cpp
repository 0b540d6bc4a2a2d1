#include "app/cli/command.h"
#include "app/cli/invocation.h"
#include "engine/console/console.h"
#include "model/wording.h"

#include <nlohmann/json.hpp>

namespace rowsmith::cli {
namespace {

/// Gives each command an object in `commands`.
class JsonOutput final : public console::Output {
public:
    explicit JsonOutput(Json& commands) : commands_(commands) {}

    void begin(int line, std::string_view command) override {
        commands_.push_back({{"line", line}, {"command", command}});
    }
    void text(std::string_view text) override { commands_.back()["text"].push_back(text); }
    void number(std::int64_t value) override { commands_.back()["value"] = value; }
    void row(lsm::RowView row) override {
        Json cells = Json::array();
        for (const lsm::Cell& cell : row)
            cells.push_back({{"family", printableBytes(cell.family)},
                             {"qualifier", printableBytes(cell.qualifier)},
                             {"timestamp", cell.timestamp},
                             {"value", printableBytes(cell.value)}});
        commands_.back()["rows"].push_back({{"row", printableBytes(row.front().row)}, {"cells", std::move(cells)}});
    }
    void cost(const lsm::Counters& counters) override {
        commands_.back().emplace("rows", Json::array());
        for (const lsm::CounterField& field : lsm::counterFields)
            commands_.back()["cost"][field.name] = counters.*field.member;
    }

private:
    Json& commands_;
};

Status run(Invocation& call) {
    const Console& streams = call.console();
    lsm::Store store(call.arguments()[0],
                     {.durability = call.has("no-sync") ? lsm::Durability::Logged : lsm::Durability::Synced,
                      .servers = static_cast<int>(call.integerOption("servers", 1, 10'000).value_or(1))});
    JsonOutput json(call.result()["commands"] = Json::array());
    console::TextOutput text(streams.out);
    console::runConsole(store, streams.in, call.wantsJson() ? static_cast<console::Output&>(json) : text,
                        {streams.typed ? &streams.err : nullptr, streams.stop});
    if (!streams.typed)
        call.progress().check(); // A signal looks like the end of the script.
    return Status::Fine;
}

} // namespace

Command storeCommand() {
    return {.name = "store",
            .summary = "Open a console like HBase's shell on the built-in store, with the cost of each read.",
            .arguments = {{"DIR", "The store's folder. It is created if need be."}},
            .options = {{"servers", "N", "How many simulated servers the regions are dealt to. The default is 1."},
                        {"no-sync", "", "Write faster, at the risk that a power cut damages the store."}},
            .run = run,
            .details =
                "Commands are typed, or piped in as a script that stops at its first mistake. Type help to list them."};
}

} // namespace rowsmith::cli
