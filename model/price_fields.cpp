#include "model/price_fields.h"

#include "model/error.h"
#include "model/names.h"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <string>
#include <vector>

namespace rowsmith {
namespace {

constexpr const char* hardware = "Hardware";
constexpr const char* staff = "Staff and software";
constexpr const char* upkeep = "Repair, downtime, upgrades";
constexpr const char* sizing = "Servers";
constexpr const char* weights = "Weights";

using P = Prices;

constexpr auto fields = std::to_array<PriceField>({
    {hardware, "regionServer", &P::regionServer, "Region server", "Buying one, without its disks."},
    {hardware, "masterServer", &P::masterServer, "Master server", "Buying one for HBase's master and ZooKeeper."},
    {hardware, "searchServer", &P::searchServer, "Search server", "Buying one, without its disks."},
    {hardware, "sqlServer", &P::sqlServer, "SQL server", "Buying one, without its disks."},
    {hardware, "diskTiB", &P::diskTiB, "A TiB of disk", "Buying it."},
    {hardware, "hostingPerServer", &P::hostingPerServer, "Hosting", "Power and rack space for a server, a year."},
    {staff, "hbaseStaff", &P::hbaseStaff, "Staff for HBase", "A year, if the design has an HTable."},
    {staff, "searchStaff", &P::searchStaff, "Staff for search", "A year, if the design has a search index."},
    {staff, "sqlStaff", &P::sqlStaff, "Staff for SQL", "A year, if a table stays relational."},
    {staff, "staffPerServer", &P::staffPerServer, "Staff for each server", "A year, on top of those."},
    {staff, "hbaseSoftware", &P::hbaseSoftware, "HBase software", "Licence and support for a server, a year."},
    {staff, "searchSoftware", &P::searchSoftware, "Search software", "Licence and support for a server, a year."},
    {staff, "sqlSoftware", &P::sqlSoftware, "SQL software", "Licence and support for a server, a year."},
    {upkeep, "warrantyYears", &P::warrantyYears, "Warranty, years", "Repairs are free for this long.", 0, 100},
    {upkeep, "breakdownPercent", &P::breakdownPercent, "Breakdowns, %",
     "How much their chance rises each year after that.", 0, 100},
    {upkeep, "repairPercent", &P::repairPercent, "A repair, %", "Of what the server cost.", 0, 100},
    {upkeep, "downtimeHours", &P::downtimeHours, "Downtime, hours", "A year, for each of HBase, search and SQL.", 0,
     8760},
    {upkeep, "downtimePerHour", &P::downtimePerHour, "An hour of downtime", "What it costs you."},
    {upkeep, "upgradePerSystem", &P::upgradePerSystem, "A new version",
     "For each system, yearly from the second year."},
    {upkeep, "growthPercent", &P::growthPercent, "Growth, %", "Of data and load, a year. It buys more servers.", 0,
     1000},
    {sizing, "serverDiskTiB", &P::serverDiskTiB, "Disk, TiB", "The most that one server holds.", 0.001, 1e6},
    {sizing, "serverCores", &P::serverCores, "Cores", "Of one server.", 1, 1e6},
    {sizing, "diskFillPercent", &P::diskFillPercent, "Disks filled to, %", "The rest is room for compactions.", 1, 100},
    {sizing, "busyPercent", &P::busyPercent, "Cores busy to, %", "At the workload's rates. The rest is for peaks.", 1,
     100},
    {sizing, "hbaseCopies", &P::hbaseCopies, "Copies in HDFS", "Also the fewest region servers.", 1, 100},
    {sizing, "searchCopies", &P::searchCopies, "Copies in search", "Also the fewest search servers.", 1, 100},
    {sizing, "sqlCopies", &P::sqlCopies, "Copies in SQL", "Also the fewest SQL servers.", 1, 100},
    {sizing, "masterServers", &P::masterServers, "Master servers", "Beside the region servers.", 0, 100},
    {weights, "writeWeight", &P::writeWeight, "Write", "The mean time of a write.", 0, 1e6},
    {weights, "readWeight", &P::readWeight, "Read", "The mean time of a read by primary key.", 0, 1e6},
    {weights, "transferWeight", &P::transferWeight, "Index transfer", "The time to fill the search indexes.", 0, 1e6},
    {weights, "queryWeight", &P::queryWeight, "Query", "The mean time of any other read.", 0, 1e6},
});
static_assert(fields.size() * sizeof(double) == sizeof(Prices), "Each member of Prices needs a field");

const PriceField& fieldNamed(std::string_view name) {
    std::vector<std::string> names;
    for (const PriceField& field : fields) {
        if (sameName(field.name, name))
            return field;
        names.emplace_back(field.name);
    }
    const auto nearest = nearestName(name, names);
    throw InputError(
        fmt::format("There is no price named \"{}\". {}", name,
                    nearest ? fmt::format("Did you mean \"{}\"?", *nearest) : "The prices command lists them."));
}

} // namespace

std::span<const PriceField> priceFields() {
    return fields;
}

void setPrice(Prices& prices, std::string_view assignment) {
    const size_t equals = assignment.find('=');
    if (equals == std::string_view::npos)
        throw InputError(fmt::format("\"{}\" is not of the form NAME=VALUE.", assignment));
    const PriceField& field = fieldNamed(assignment.substr(0, equals));
    const std::string_view text = assignment.substr(equals + 1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    if (error != std::errc() || end != text.end() || !(value >= field.lowest && value <= field.highest))
        throw InputError(field.name,
                         fmt::format("\"{}\" is not a plain number from {} to {}.", text, field.lowest, field.highest));
    prices.*field.member = value;
}

} // namespace rowsmith
