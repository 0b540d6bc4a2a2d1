#include "tests/lsm/support.h"

#include <QTemporaryDir>
#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::lsm {

std::string Dice::bytes(int count) {
    std::string made;
    while (std::ssize(made) < count)
        made.append(1 + below(3), static_cast<char>(below(256)));
    made.resize(count);
    return made;
}

std::string show(RowView row) {
    std::string text;
    for (const Cell& cell : row)
        text += fmt::format("{}/{}:{}@{}={}\n", cell.row, cell.family, cell.qualifier, cell.timestamp, cell.value);
    return text;
}

std::string showAll(Scanner& scanner) {
    std::string text;
    for (RowView row = scanner.next(); !row.empty(); row = scanner.next())
        text += show(row);
    return text;
}

std::string showAll(Table& table, const Scan& scan) {
    return showAll(*table.scan(scan));
}

Counters costOf(Table& table, const Scan& scan) {
    const std::unique_ptr<Scanner> scanner = table.scan(scan);
    while (!scanner->next().empty()) {
    }
    return scanner->counters();
}

void write(Table& table, const Mutation& mutation) {
    Counters ignored;
    table.mutate(mutation, ignored);
}

ScratchFolder::ScratchFolder() {
    QTemporaryDir folder;
    folder.setAutoRemove(false);
    path_ = folder.path().toStdString();
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::size_t ScratchFolder::fileCount() const {
    return std::ranges::count_if(std::filesystem::recursive_directory_iterator(path_),
                                 [](const auto& entry) { return entry.is_regular_file(); });
}

} // namespace rowsmith::lsm
