#include "app/window/costs/sandbox.h"

#include "engine/console/console.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

namespace rowsmith::ui {
namespace {

constexpr size_t rowsInAWrite = 200;
constexpr std::streamoff mostOutputBytes = 40'000;

struct Totals {
    double files = 0;
    double cells = 0;
    double bytes = 0;
};

Totals totalsOf(std::span<const lsm::RegionLayout> regions) {
    Totals totals;
    for (const lsm::RegionLayout& region : regions) {
        for (const lsm::FamilyLayout& family : region.families) {
            totals.bytes += static_cast<double>(family.memStoreBytes);
            for (const lsm::FileLayout& file : family.files)
                totals = {totals.files + 1, totals.cells + static_cast<double>(file.cells),
                          totals.bytes + static_cast<double>(file.bytes)};
        }
    }
    return totals;
}

class ShortOutput : public console::TextOutput {
public:
    explicit ShortOutput(std::ostream& out) : TextOutput(out), out_(out) {}

    void row(lsm::RowView row) override {
        if (out_.tellp() > mostOutputBytes)
            throw InputError("The rest is left out. Give the scan a LIMIT or a STARTROW, or use count.");
        TextOutput::row(row);
    }

private:
    std::ostream& out_;
};

} // namespace

void Sandbox::prepare(const std::shared_ptr<const Sample>& sample, const Analysis& analysis, int htable,
                      const Progress& progress) {
    if (!store_ || &store_->sample() != sample.get())
        store_ = std::make_unique<SampleStore>(sample, analysis.scenario->hardware.servers, lsm::Durability::Logged);
    name_ = analysis.layout.htables[htable].name;
    if (!store_->store().hasTable(name_))
        store_->invalidate(name_);
    store_->load(analysis, {htable}, progress);
}

std::vector<std::string> Sandbox::rowKeys(const lsm::Scan& scan) {
    std::vector<std::string> keys;
    const auto scanner = table().scan(scan);
    for (lsm::RowView row = scanner->next(); !row.empty(); row = scanner->next())
        keys.emplace_back(row.front().row);
    return keys;
}

std::string Sandbox::write() {
    const std::vector<std::string> keys = rowKeys({});
    const size_t stride = std::max<size_t>(1, keys.size() / rowsInAWrite);
    lsm::Counters counters;
    std::vector<lsm::Mutation> puts;
    for (size_t i = writes_++ % stride; i < keys.size() && puts.size() < rowsInAWrite; i += stride) {
        const lsm::Result row = table().get({keys[i]}, counters);
        puts.push_back({keys[i]});
        for (const lsm::Cell& cell : row.cells())
            puts.back().put(std::string(cell.family), std::string(cell.qualifier), std::string(cell.value));
    }
    table().batch(puts, counters);
    return fmt::format("Put {} again. They went to the log and then to the MemStore, and no file has changed.",
                       counted(puts.size(), "row"));
}

std::string Sandbox::flush() {
    const double before = totalsOf(describe().regions).files;
    if (describe().memStoreBytes == 0)
        return "Nothing waits in memory. Write some rows first.";
    table().flush();
    const double after = totalsOf(describe().regions).files;
    return fmt::format("Each MemStore became a file, so {} became {}, and the log is not needed any more.",
                       counted(before, "file"), countText(after));
}

std::string Sandbox::compact() {
    const Totals before = totalsOf(describe().regions);
    table().majorCompact();
    const Totals after = totalsOf(describe().regions);
    return fmt::format("Merged {} into {}, and dropped {} that no read could see.", counted(before.files, "file"),
                       countText(after.files), counted(before.cells - after.cells, "cell"));
}

std::string Sandbox::split() {
    const lsm::TableLayout layout = describe();
    const auto largest = std::ranges::max_element(
        layout.regions, {}, [](const lsm::RegionLayout& region) { return totalsOf({&region, 1}).bytes; });
    const std::vector<std::string> keys = rowKeys({.startRow = largest->startRow, .stopRow = largest->endRow});
    if (keys.size() < 2)
        return "The largest region cannot be split, since a row never spans two regions.";
    table().split(keys[keys.size() / 2]);
    return fmt::format("Split region {} at its middle row, so that two servers can share its load.",
                       largest - layout.regions.begin() + 1);
}

std::string Sandbox::crash() {
    // If it cannot be opened again, the next use starts afresh.
    std::unique_ptr<SampleStore> crashed = std::move(store_);
    crashed->restart();
    store_ = std::move(crashed);
    double edits = 0;
    for (const lsm::RegionLayout& region : describe().regions)
        edits += static_cast<double>(region.logEdits);
    if (edits == 0)
        return "The server restarted. All was in files, so the log had nothing to replay.";
    return fmt::format("The server lost its memory, and got {} back from the log. Nothing is missing.",
                       counted(edits, "row"));
}

std::string Sandbox::console(const Analysis& analysis, const std::string& command, const Progress& progress) {
    store_->loadAll(analysis, progress);
    std::istringstream in(command);
    std::ostringstream out;
    ShortOutput output(out);
    try {
        console::runConsole(store_->store(), in, output);
    } catch (const InputError& error) {
        out << error.what() << '\n';
    }
    return out.str();
}

} // namespace rowsmith::ui
