#pragma once

namespace rowsmith {

/// What the cost of ownership and the performance index are worked out from. Money is in any one currency.
/// Every member is a double, so that one list (model/price_fields.h) can name, check and edit them all.
struct Prices {
    // Hardware.
    double regionServer = 6000;    ///< Buying one, without its disks.
    double masterServer = 2500;    ///< Runs the HBase master, the name node and ZooKeeper.
    double searchServer = 5000;    ///< Buying one, without its disks.
    double sqlServer = 8000;       ///< Buying one, without its disks.
    double diskTiB = 100;          ///< Buying one TiB of disk.
    double hostingPerServer = 900; ///< Power and rack space for a year.

    // Staff, for a year.
    double hbaseStaff = 13000;
    double searchStaff = 3000;
    double sqlStaff = 5000;
    double staffPerServer = 300;

    // Licences and support, for one server and year.
    double hbaseSoftware = 0;
    double searchSoftware = 0;
    double sqlSoftware = 0;

    // Repair, downtime and upgrades.
    double warrantyYears = 3;
    double breakdownPercent = 25; ///< The chance of a breakdown rises by this much each year after the warranty.
    double repairPercent = 20;    ///< What a repair costs, of the server's price.
    double downtimeHours = 4;     ///< A year, for each system: HBase, search and SQL.
    double downtimePerHour = 250;
    double upgradePerSystem = 0; ///< A year, from the second on.
    double growthPercent = 20;   ///< Of data and load, a year. The servers that it calls for are upgrades.

    // How many servers the data and the load call for.
    double serverDiskTiB = 4; ///< The most disk that a server holds.
    double serverCores = 16;
    double diskFillPercent = 70;
    double busyPercent = 50; ///< How busy the cores may be at the workload's rates.
    double hbaseCopies = 3;  ///< HDFS replication, and so the fewest region servers.
    double searchCopies = 2;
    double sqlCopies = 2;
    double masterServers = 3;

    // The weights of the four times in the performance index.
    double writeWeight = 1;
    double readWeight = 1;
    double transferWeight = 1;
    double queryWeight = 1;

    bool operator==(const Prices&) const = default;
};

} // namespace rowsmith
