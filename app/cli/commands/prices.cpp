#include "app/cli/command.h"
#include "app/cli/invocation.h"
#include "app/cli/output.h"
#include "model/price_fields.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace rowsmith::cli {
namespace {

Status run(Invocation& call) {
    Project project = call.openProject();
    if (call.has("reset"))
        project.prices = {};
    for (const std::string& assignment : call.repeatedOption("set"))
        setPrice(project.prices, assignment);
    if (call.has("reset") || call.has("set"))
        call.saveProject(project);

    TextRows rows;
    for (const PriceField& field : priceFields()) {
        const double value = project.prices.*field.member;
        const double usual = Prices().*field.member;
        call.result()["prices"][field.name] = numberJson(value);
        rows.push_back({field.name, fmt::format("{}", value), value == usual ? "" : fmt::format("{}", usual),
                        fmt::format("{}. {}", field.label, field.meaning)});
    }
    call.print(textTable({"Name", "Value", "Default", "Meaning"}, rows));
    return Status::Fine;
}

} // namespace

Command pricesCommand() {
    return {.name = "prices",
            .summary = "Show or change the prices and weights that compare uses.",
            .arguments = {projectArgument()},
            .options = {{.name = "set", .valueName = "NAME=VALUE", .help = "Change one.", .repeatable = true},
                        {"reset", "", "Go back to the defaults first."}},
            .run = run,
            .details = "Money is in any one currency. The defaults are round guesses in US dollars."};
}

} // namespace rowsmith::cli
