#include "engine/remote/profile_fit.h"

#include <array>
#include <cmath>

namespace rowsmith {
namespace {

using Profile = HardwareProfile;

constexpr std::array settings{FittedSetting{"rpcMs", &Profile::rpcMs},
                              FittedSetting{"seekMs", &Profile::seekMs},
                              FittedSetting{"scannerMs", &Profile::scannerMs},
                              FittedSetting{"rowScanMs", &Profile::rowScanMs},
                              FittedSetting{"blockMiBMs", &Profile::blockMiBMs},
                              FittedSetting{"resultMiBMs", &Profile::resultMiBMs},
                              FittedSetting{"reverseFactor", &Profile::reverseFactor},
                              FittedSetting{"rowWriteMs", &Profile::rowWriteMs},
                              FittedSetting{"syncMs", &Profile::syncMs}};

double squaredLog(double ratio) {
    return std::log(ratio) * std::log(ratio);
}

/// The slight pull towards the default keeps noise from driving a setting to nothing.
double misfit(const Profile& profile, std::span<const Timing> timings) {
    constexpr double pull = 0.002;
    double sum = 0;
    for (const Timing& timing : timings)
        sum += squaredLog(clusterMs(timing.cost, profile, 0) / timing.realMs);
    for (const FittedSetting& setting : settings)
        sum += pull * squaredLog(profile.*setting.member / Profile{}.*setting.member);
    return sum;
}

double threeDigits(double value) {
    const double scale = std::pow(10.0, 2 - std::floor(std::log10(value)));
    return std::round(value * scale) / scale;
}

} // namespace

std::span<const FittedSetting> fittedSettings() {
    return settings;
}

HardwareProfile fitProfile(HardwareProfile start, std::span<const Timing> timings) {
    Profile best = start;
    for (const FittedSetting& setting : settings)
        best.*setting.member = Profile{}.*setting.member;
    // A search along one setting at a time, with ever finer steps, needs to know nothing of the formula.
    double least = misfit(best, timings);
    for (double step = 2; step > 1.0005;) {
        const double before = least;
        for (const FittedSetting& setting : settings) {
            for (const double factor : {step, 1 / step}) {
                Profile trial = best;
                trial.*setting.member *= factor;
                if (const double error = misfit(trial, timings); error < least) {
                    least = error;
                    best = trial;
                }
            }
        }
        step = least < before ? step : std::sqrt(step);
    }
    for (const FittedSetting& setting : settings)
        best.*setting.member = threeDigits(best.*setting.member);
    return best;
}

} // namespace rowsmith
