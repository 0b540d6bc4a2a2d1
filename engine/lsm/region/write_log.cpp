#include "engine/lsm/region/write_log.h"

#include "engine/lsm/error.h"
#include "engine/lsm/util/new_files.h"

#include <fmt/core.h>

#include <utility>
#include <vector>

namespace rowsmith::lsm {
namespace {

// A record: the payload's size (4) and checksum (4), the checksum of those (4), and the payload.
constexpr std::size_t headerSize = 12;
constexpr std::int64_t filesPerLimit = 16;

template <typename Fill>
void appendRecord(Buffer& out, const Fill& fill) {
    const std::size_t start = out.size();
    out.setEnd(out.room(headerSize) + headerSize);
    fill();
    const std::string_view payload = out.view().substr(start + headerSize);
    char* const header = out.data() + start;
    char* const sum = storeBig(storeBig(header, static_cast<std::uint32_t>(payload.size())), crc32c(payload));
    storeBig(sum, crc32c({header, 8}));
}

class RecordReader {
public:
    RecordReader(const Folder& folder, std::uint64_t id)
        : path_(folder.pathOf({id, FileKind::Log})), file_(folder.fileSystem().map(path_)), rest_(file_->bytes()) {}

    std::size_t size() const { return file_->bytes().size(); }

    std::optional<std::string_view> next() {
        if (rest_.size() < headerSize)
            return std::nullopt;
        if (crc32c(rest_.substr(0, 8)) != loadBig<std::uint32_t>(&rest_[8]))
            return endAt(headerSize);
        const std::size_t end = headerSize + loadBig<std::uint32_t>(rest_);
        if (end > rest_.size())
            return std::nullopt;
        const std::string_view payload = rest_.substr(headerSize, end - headerSize);
        if (crc32c(payload) != loadBig<std::uint32_t>(&rest_[4]))
            return endAt(end);
        rest_.remove_prefix(end);
        return payload;
    }

private:
    /// A power cut may leave zeros in place of the last bytes written. Every payload ends in a byte that is not zero.
    std::nullopt_t endAt(std::size_t recordEnd) const {
        if (rest_.find_first_not_of('\0', recordEnd - 1) != std::string_view::npos)
            throw CorruptionError(
                fmt::format("{}: checksum error in the record at byte {}", path_.string(), size() - rest_.size()));
        return std::nullopt;
    }

    std::filesystem::path path_;
    std::unique_ptr<MappedFile> file_;
    std::string_view rest_;
};

} // namespace

std::optional<std::uint64_t> WriteLog::ownerOf(const Folder& folder, std::uint64_t file) {
    RecordReader reader(folder, file);
    const std::optional<std::string_view> first = reader.next();
    return first ? std::optional(Parser(*first).varint()) : std::nullopt;
}

void WriteLog::replay(std::uint64_t file, WriteClock& clock, const std::function<void(const WrittenRow&)>& apply) {
    RecordReader reader(folder_, file);
    File& replayed = files_.emplace_back(File{.id = file, .bytes = static_cast<std::int64_t>(reader.size())});
    bytes_ += replayed.bytes;
    reader.next();
    std::vector<WrittenCell> cells;
    while (const std::optional<std::string_view> payload = reader.next()) {
        Parser in(*payload);
        clock.resumeAfter(in.big<Timestamp>());
        while (!in.atEnd()) {
            replayed.lastSequence = in.varint();
            const std::string_view row = in.sized();
            cells.clear();
            for (std::uint64_t left = in.varint(); left > 0; --left)
                cells.push_back({in.varint(), in.sized(), in.sized(), in.big<Timestamp>(),
                                 static_cast<CellType>(in.big<std::uint8_t>())});
            apply({replayed.lastSequence, row, cells});
        }
    }
}

void WriteLog::append(std::span<const WrittenRow> rows, const WriteClock& clock) {
    record_.clear();
    // A failure may leave half a record, after which nothing could be read. The next write then starts a new file.
    std::unique_ptr<WritableFile> file = std::move(open_);
    if (!file || files_.back().bytes >= folder_.options.logBytes / filesPerLimit) {
        file = folder_.fileSystem().create(
            folder_.pathOf({files_.emplace_back(File{folder_.nextId++}).id, FileKind::Log}));
        folder_.syncNames();
        appendRecord(record_, [&] { record_.varint(table_); });
    }
    appendRecord(record_, [&] {
        record_.big(clock.last());
        for (const WrittenRow& row : rows) {
            record_.varint(row.sequence);
            record_.sized(row.row);
            record_.varint(row.cells.size());
            for (const WrittenCell& cell : row.cells) {
                record_.varint(cell.family);
                record_.sized(cell.qualifier);
                record_.sized(cell.value);
                record_.big(cell.timestamp);
                record_.big(static_cast<std::uint8_t>(cell.type));
            }
        }
    });
    files_.back().lastSequence = rows.back().sequence;
    files_.back().bytes += static_cast<std::int64_t>(record_.size());
    bytes_ += static_cast<std::int64_t>(record_.size());
    file->append(record_.view());
    if (folder_.syncs())
        file->sync();
    open_ = std::move(file);
}

void WriteLog::trimBefore(std::uint64_t sequence) {
    for (; !files_.empty() && files_.front().lastSequence < sequence; files_.pop_front()) {
        if (files_.size() == 1)
            open_.reset();
        bytes_ -= files_.front().bytes;
        discard(folder_.fileSystem(), folder_.pathOf({files_.front().id, FileKind::Log}));
    }
}

} // namespace rowsmith::lsm
