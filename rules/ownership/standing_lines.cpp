#include "rules/ownership/standing_lines.h"

#include "model/wording.h"

#include <QLocale>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace rowsmith {
namespace {

using Best = StandingLine::Best;
using BillOf = std::function<const Bill&(const Standing&)>;

/// A ratio is shown for this much money, as it would otherwise start with several zeros.
constexpr double ratioScale = 100'000;

constexpr std::array measureMeanings{"The mean time of a write, by rate, with the upkeep of every copy and index.",
                                     "The mean time of a read that names a row by its primary key, by rate.",
                                     "The time to send every row to the search indexes. With none, it scores in full.",
                                     "The mean time of any other read, by rate."};
constexpr std::array itemMeanings{"The first servers and disks, and hosting for all of them.",
                                  "For each system, and for each server.",
                                  "Licences and support, for each server.",
                                  "Breakdowns after the warranty.",
                                  "The hours that each system is down.",
                                  "The servers and disks that growth calls for, and new versions."};

std::string moneyText(double amount) {
    return QLocale(QLocale::English).toString(amount, 'f', 0).toStdString();
}

std::string ratioText(double ratio) {
    const double shown = ratio * ratioScale;
    return shown >= 100 ? moneyText(shown) : fmt::format("{:.{}f}", shown, shown >= 10 ? 1 : shown >= 0.1 ? 2 : 4);
}

class Lines {
public:
    Lines(const std::vector<Standing>& standings, const Prices& prices) : standings_(standings), prices_(prices) {}

    StandingLine ratio(const BillOf& billOf) const {
        return line({"Ratio", "per " + moneyText(ratioScale),
                     "The performance index over the cost of ownership. Higher is better."},
                    Best::Highest, [&](const Standing& standing) {
                        const auto ratio = standing.ratio(billOf(standing));
                        return ratio ? Figure{*ratio, ratioText(*ratio)} : unranked(standing);
                    });
    }

    StandingLine index() const {
        StandingLine index =
            line({"Performance index", "of 100",
                  "For each time, the best design's over this one's: 100 times their weighted mean. Higher is better."},
                 Best::Highest, [](const Standing& standing) {
                     return standing.index ? Figure{*standing.index, fmt::format("{:.1f}", *standing.index)}
                                           : Figure{0, "-", true};
                 });
        for (size_t measure = 0; measure < measureLabels.size(); ++measure)
            index.parts.push_back(time(measure));
        return index;
    }

    StandingLine cost(StandingLine words, const BillOf& billOf) const {
        const auto money = [](double amount) { return Figure{amount, moneyText(amount)}; };
        StandingLine cost = line(std::move(words), Best::Lowest,
                                 [&](const Standing& standing) { return money(billOf(standing).total()); });
        for (size_t item = 0; item < itemMeanings.size(); ++item)
            cost.parts.push_back(line({capitalised(EnumNames<CostItem>::values[item]), {}, itemMeanings[item]},
                                      Best::None,
                                      [&](const Standing& standing) { return money(billOf(standing).items[item]); }));
        return cost;
    }

    /// `first` and `last` are years, from 0.
    StandingLine servers(int first, int last) const {
        const auto figure = [&](const Standing& standing, size_t from, size_t to) {
            const auto sum = [&](int year) {
                double count = 0;
                for (size_t kind = from; kind < to; ++kind)
                    count += standing.ownership.years[year].servers[kind].count;
                return count;
            };
            return Figure{sum(last),
                          moneyText(sum(first)) + (sum(last) > sum(first) ? " to " + moneyText(sum(last)) : "")};
        };
        StandingLine all =
            line({"Servers", first == last ? "" : fmt::format("year {} to {}", first + 1, last + 1),
                  "The fewest that hold every copy of the data and carry the workload."},
                 Best::Lowest, [&](const Standing& standing) { return figure(standing, 0, serverLabels.size()); });
        for (size_t kind = 0; kind < serverLabels.size() && first != last; ++kind) {
            StandingLine part = line({serverLabels[kind]}, Best::None, [&](const Standing& standing) {
                Figure count = figure(standing, kind, kind + 1);
                const std::string& limit = standing.ownership.years[last].servers[kind].limit;
                count.text += limit.empty() ? "" : ", for " + limit;
                return count;
            });
            if (std::ranges::any_of(part.figures, [](const Figure& each) { return each.value > 0; }))
                all.parts.push_back(std::move(part));
        }
        return all;
    }

private:
    static Figure unranked(const Standing& standing) {
        const std::string& fault = standing.design.fault;
        return {0, fault.empty() ? "-" : fault, true, !fault.empty()};
    }

    StandingLine line(StandingLine words, Best best, const std::function<Figure(const Standing&)>& figureOf) const {
        words.best = best;
        for (const Standing& standing : standings_) {
            words.figures.push_back(figureOf(standing));
            words.figures.back().out |= !standing.design.fault.empty();
        }
        return words;
    }

    StandingLine time(size_t measure) const {
        const bool counts =
            std::ranges::any_of(standings_, [&](const Standing& each) { return each.scores[measure].has_value(); });
        const std::string weight = fmt::format("weight {:g}", measureWeights(prices_)[measure]);
        return line({measureLabels[measure], counts ? weight : "left out", measureMeanings[measure]},
                    counts ? Best::Lowest : Best::None, [&](const Standing& standing) {
                        const auto ms = standing.design.ms[measure];
                        const auto score = standing.scores[measure];
                        std::string text = ms ? durationText(*ms) : standing.design.fault.empty() ? "none" : "-";
                        if (score)
                            text += fmt::format(", scores {:.0f}", 100 * *score);
                        return Figure{ms.value_or(0), text};
                    });
    }

    const std::vector<Standing>& standings_;
    const Prices& prices_;
};

} // namespace

std::vector<StandingLine> standingLines(const std::vector<Standing>& standings, const Prices& prices) {
    const Lines make(standings, prices);
    const BillOf whole = [](const Standing& standing) -> const Bill& { return standing.ownership.bill; };
    std::vector<StandingLine> lines{
        make.ratio(whole), make.index(),
        make.cost({"Cost of ownership", counted(Ownership::yearCount, "year"), "In the currency of your prices."},
                  whole),
        make.servers(0, Ownership::yearCount - 1)};
    for (int year = 0; year < Ownership::yearCount; ++year) {
        const BillOf own = [year](const Standing& each) -> const Bill& { return each.ownership.years[year].bill; };
        StandingLine& line = lines.emplace_back(make.cost({fmt::format("Year {}", year + 1), "cost"}, own));
        line.parts.push_back(make.servers(year, year));
        line.parts.push_back(make.ratio(own));
        line.byYear = true;
    }
    return lines;
}

std::string standingVerdict(const std::vector<Standing>& standings) {
    const Standing* best = bestStanding(standings);
    if (std::ranges::all_of(standings, [](const Standing& each) { return !each.design.fault.empty(); }))
        return "A design is ranked once it has no error and can run every statement.";
    if (std::ranges::none_of(standings, [](const Standing& each) { return each.index.has_value(); }))
        return "The index needs a statement with a rate, and a weight above 0 for its kind.";
    if (!best)
        return "At these prices nothing costs anything, so there is no ratio.";
    std::vector<Standing> others = standings;
    others.erase(others.begin() + (best - standings.data()));
    const Standing* next = bestStanding(others);
    if (!next)
        return fmt::format("Only {} is ranked, so its index is 100. Add a design to set against it.",
                           best->design.name);
    const double lead = best->ratio(best->ownership.bill).value_or(0) / next->ratio(next->ownership.bill).value_or(0);
    if (lead < closeFactor)
        return fmt::format("{} and {} give about the same for the money.", best->design.name, next->design.name);
    return fmt::format("{} gives the most for the money{}.", best->design.name,
                       std::isfinite(lead) ? fmt::format(": {} times as much as {}", countText(lead), next->design.name)
                                           : "");
}

} // namespace rowsmith
