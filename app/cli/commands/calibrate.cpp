#include "engine/remote/calibrate.h"
#include "app/cli/command.h"
#include "app/cli/output.h"
#include "model/wording.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace rowsmith::cli {
namespace {

Status run(Invocation& call) {
    const ClusterAddress address = parseClusterUrl(*call.option("on"));
    const HardwareProfile before = call.openProject().hardware;
    const Calibration fit =
        calibrate(address, before, call.numberOption("seconds", 0, 3600).value_or(20), call.progress());
    // Read again, as the project may have been edited meanwhile.
    Project project = call.openProject();
    call.result() = {{"hardware", Json::object()}, {"timings", Json::array()}};
    TextRows timings;
    for (const Timing& timing : fit.timings) {
        const double fitted = clusterMs(timing.cost, fit.profile, 0);
        call.result()["timings"].push_back({{"name", timing.name}, {"realMs", timing.realMs}, {"fittedMs", fitted}});
        timings.push_back({timing.name, durationText(timing.realMs), durationText(fitted)});
    }
    TextRows settings;
    for (const auto& [name, member] : fittedSettings()) {
        project.hardware.*member = fit.profile.*member;
        call.result()["hardware"][name] = fit.profile.*member;
        settings.push_back({name, fmt::format("{:g}", before.*member), fmt::format("{:g}", fit.profile.*member)});
    }
    call.saveProject(project);
    call.print(textTable({"Request", "Real", "Fitted"}, timings) + '\n' +
               textTable({"Setting", "Before", "Now"}, settings));
    return Status::Fine;
}

} // namespace

Command calibrateCommand() {
    return {.name = "calibrate",
            .summary = "Fit the project's hardware profile to a real HBase.",
            .arguments = {projectArgument()},
            .options = {{.name = "on",
                         .valueName = "URL",
                         .help = "HBase's Thrift2 gateway: thrift://HOST:PORT.",
                         .required = true},
                        {"seconds", "N", "How long to time requests. The default is 20."}},
            .run = run,
            .details =
                "It works in a new table of 5 MB, which it drops again. The number of servers, the cache, the disks\n"
                "and the network stay as the project has them."};
}

} // namespace rowsmith::cli
