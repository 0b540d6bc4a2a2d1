#include "engine/lsm/region/rewrite.h"

#include "engine/lsm/hfile/writer.h"
#include "engine/lsm/read/cursor_heap.h"
#include "engine/lsm/read/delete_tracker.h"
#include "engine/lsm/read/file_cursor.h"
#include "engine/lsm/read/plan.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

namespace rowsmith::lsm {
namespace {

using New = HFileWriter::New;

/// Says which cells of a row outlive a flush or a compaction.
class Survival {
public:
    Survival(const Rewrite& job, Timestamp oldestAlive)
        : keep_(job.keep), maxVersions_(job.family.versions), oldestAlive_(oldestAlive) {}

    void startRow() {
        deletes_.clear();
        inColumn_ = false;
        change_ = New::Row;
    }

    /// How the cell just kept differs from the one kept before it.
    New takeChange() { return std::exchange(change_, New::Version); }

    bool keeps(const Key& key) {
        if (!inColumn_ || !sameBytes(key.qualifier, column_)) {
            inColumn_ = true;
            setView(column_, key.qualifier);
            columnDone_ = false;
            versions_ = 0;
            change_ = std::max(change_, New::Column);
        }
        if (keep_ == Rewrite::Keep::Everything)
            return true;
        // As in HBase, the rest of a column goes unseen, markers too. But family markers belong to no column.
        if (key.timestamp < oldestAlive_ || (columnDone_ && !marksFamily(key.type)))
            return false;
        if (key.type != CellType::Put) {
            deletes_.add(key);
            return keep_ == Rewrite::Keep::Markers;
        }
        const DeleteTracker::Masked masked = deletes_.masks(key);
        columnDone_ = masked == DeleteTracker::Masked::RestOfColumn;
        if (masked != DeleteTracker::Masked::No || (versions_ > 0 && key.timestamp == lastTime_))
            return false;
        lastTime_ = key.timestamp;
        columnDone_ = ++versions_ > maxVersions_;
        return !columnDone_;
    }

private:
    Rewrite::Keep keep_;
    std::int64_t maxVersions_;
    Timestamp oldestAlive_;
    DeleteTracker deletes_;
    std::string_view column_;
    New change_ = New::Row;
    bool inColumn_ = false;
    bool columnDone_ = false;
    std::int64_t versions_ = 0;
    Timestamp lastTime_ = 0;
};

} // namespace

std::shared_ptr<const HFile> rewrite(const Rewrite& job, Folder& folder, NewFiles& made) {
    Counters unused;
    ReadContext context{.counters = unused, .keepBlocks = false};
    std::vector<Cursor*> cursors;
    std::unique_ptr<Cursor> memStore;
    if (job.memStore) {
        memStore = job.memStore->cursor(std::numeric_limits<std::uint64_t>::max());
        cursors.push_back(memStore.get());
    }
    std::vector<FileCursor> files;
    files.reserve(job.files.size());
    for (const std::shared_ptr<const HFile>& file : job.files)
        if (!file->empty())
            cursors.push_back(&files.emplace_back(*file, static_cast<int>(job.files.size() - files.size()), context));
    for (Cursor* cursor : cursors)
        cursor->seek({job.startRow});
    CursorHeap heap(false);
    heap.start(cursors);

    const std::uint64_t id = folder.nextId++;
    Worker worker;
    std::optional<HFileWriter> writer;
    const auto startFile = [&] {
        writer.emplace(made.create(folder.pathOf({id, FileKind::HFile})), job.family, worker);
    };
    if (job.startRow.empty() && job.endRow.empty())
        startFile();
    Survival survival(job, oldestAlive(job.family, folder.options.clock));
    while (heap.top() && (job.endRow.empty() || compareBytes(heap.top()->key().row, job.endRow) < 0)) {
        context.pinned.clear();
        survival.startRow();
        const std::string_view row = heap.top()->key().row;
        const auto inRow = [&](const Cursor* cursor) {
            return cursor && cursor->state() == Cursor::State::AtCell && sameBytes(cursor->key().row, row);
        };
        const bool alone = !inRow(heap.second());
        for (Cursor* top = heap.top(); inRow(top); top = heap.top()) {
            do {
                if (survival.keeps(top->key())) {
                    if (!writer)
                        startFile();
                    writer->append(top->key(), survival.takeChange(), top->value(), top->sequence());
                }
                top->next();
            } while (alone && inRow(top));
            heap.topMovedOnFrom(row);
        }
    }
    if (!writer)
        return nullptr;
    writer->finish(folder.options.clock(), folder.syncs());
    return folder.openHFile(id);
}

} // namespace rowsmith::lsm
