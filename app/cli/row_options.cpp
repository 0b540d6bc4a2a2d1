#include "app/cli/row_options.h"

#include "app/cli/sampling.h"

namespace rowsmith::cli {

std::vector<Option> withRowOptions(std::vector<Option> options) {
    options.insert(
        options.end(),
        {{"data", "SOURCE",
          "A SQLite file, a folder of CSV files, a dump or a database's URL, in place of the project's rows."},
         {"encoding", "NAME", "Of a dump or of CSV files that are not Unicode, such as windows-1252."},
         {"date-order", "ORDER", "dmy, mdy or ymd, for CSV files whose dates do not show it."},
         {"sample", "ROWS", "Use a sample of this many rows, and not the whole data."},
         seedOption()});
    return options;
}

RowChoice rowChoice(const Invocation& call) {
    const bool sampled = call.has("sample") || call.has("seed");
    if (sampled && call.has("data"))
        throw InputError("Give either --data or a sample's size and seed, not both.");
    return {.data = call.option("data").value_or(""),
            .encoding = call.option("encoding").value_or(""),
            .dateOrder = call.enumOption<DateOrder>("date-order"),
            .sample = sampled ? std::optional(sampleOptions(call)) : std::nullopt};
}

} // namespace rowsmith::cli
