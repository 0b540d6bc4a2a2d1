#include "app/cli/sampling.h"

#include "model/error.h"

#include <fmt/core.h>

namespace rowsmith::cli {

Option sampleOption() {
    return {"sample", "ROWS",
            fmt::format("Rows of the sample, over all tables. The default is {}.", SampleOptions{}.rows)};
}

Option seedOption() {
    return {"seed", "N", "The same seed and size give the same rows and parameters."};
}

Option parameterOption() {
    return {.name = "param",
            .valueName = "NAME=VALUE",
            .help = "A parameter's value. Others are drawn from the sample.",
            .repeatable = true};
}

std::map<std::string, std::string> givenParameters(const Invocation& call,
                                                   const std::function<bool(const std::string&)>& known) {
    std::map<std::string, std::string> given;
    for (const std::string& pair : call.repeatedOption("param")) {
        const size_t equals = pair.find('=');
        if (equals == std::string::npos)
            throw InputError("--param", fmt::format("\"{}\" is not of the form NAME=VALUE", pair));
        const size_t start = pair.find_first_not_of(":$@?");
        const std::string name = pair.substr(start, equals - start);
        if (!known(name))
            throw InputError("--param", fmt::format("no statement to be run has a parameter named {}", name));
        given[name] = pair.substr(equals + 1);
    }
    return given;
}

SampleOptions sampleOptions(const Invocation& call) {
    const SampleOptions defaults;
    return {call.integerOption("sample", 1, SampleOptions::mostRows).value_or(defaults.rows),
            static_cast<uint64_t>(call.integerOption("seed").value_or(static_cast<int64_t>(defaults.seed)))};
}

} // namespace rowsmith::cli
