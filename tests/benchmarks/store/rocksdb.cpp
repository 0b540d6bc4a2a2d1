#include "tests/benchmarks/store/contender.h"

#include <rocksdb/cache.h>
#include <rocksdb/db.h>
#include <rocksdb/env.h>
#include <rocksdb/filter_policy.h>
#include <rocksdb/slice_transform.h>
#include <rocksdb/sst_file_writer.h>
#include <rocksdb/table.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace rowsmith::benchmark {
namespace {

void check(const rocksdb::Status& status) {
    if (!status.ok())
        throw std::runtime_error(status.ToString());
}

/// RocksDB syncs every table file. The other contenders do not, so it is spared that.
class UnsyncedEnv final : public rocksdb::EnvWrapper {
public:
    UnsyncedEnv() : EnvWrapper(rocksdb::Env::Default()) {}

    rocksdb::Status
    NewWritableFile(const std::string& name,
                    std::unique_ptr<rocksdb::WritableFile>* file, // NOLINT(readability-identifier-naming)
                    const rocksdb::EnvOptions& options) override {
        std::unique_ptr<rocksdb::WritableFile> real;
        const rocksdb::Status status = target()->NewWritableFile(name, &real, options);
        *file = std::make_unique<File>(std::move(real));
        return status;
    }
    /// Ingestion opens the file again only to sync it, and takes this answer in its stride.
    rocksdb::Status ReopenWritableFile(const std::string&, std::unique_ptr<rocksdb::WritableFile>*,
                                       const rocksdb::EnvOptions&) override {
        return rocksdb::Status::NotSupported();
    }

private:
    struct File final : rocksdb::WritableFileWrapper {
        explicit File(std::unique_ptr<rocksdb::WritableFile> file)
            : WritableFileWrapper(file.get()), real(std::move(file)) {}
        rocksdb::Status Sync() override { return rocksdb::Status::OK(); }
        rocksdb::Status Fsync() override { return rocksdb::Status::OK(); }

        std::unique_ptr<rocksdb::WritableFile> real;
    };
};

/// A cell's key is its row, family and qualifier. The Bloom filter is on the row.
class RocksDb final : public Contender {
public:
    RocksDb(std::filesystem::path folder, Qualifiers qualifiers)
        : folder_(std::move(folder)), qualifiers_(std::move(qualifiers)) {
        rocksdb::BlockBasedTableOptions table;
        table.block_size = 65'536;
        table.block_cache = cache_;
        table.filter_policy.reset(rocksdb::NewBloomFilterPolicy(9.6));
        table.whole_key_filtering = false;
        options_.env = &env_;
        options_.create_if_missing = true;
        options_.compression = rocksdb::kNoCompression;
        options_.write_buffer_size = 128U << 20;
        options_.prefix_extractor.reset(rocksdb::NewFixedPrefixTransform(fieldSize));
        options_.table_factory.reset(rocksdb::NewBlockBasedTableFactory(table));
        rocksdb::DB* opened = nullptr;
        check(rocksdb::DB::Open(options_, folder_.string(), &opened));
        db_.reset(opened);
    }

    void load(std::uint64_t rows) override {
        std::vector<std::pair<Field, std::uint64_t>> keys;
        std::vector<Field> values;
        keys.reserve(rows);
        values.reserve(rows * qualifiers_.size());
        for (std::uint64_t row = 0; row < rows; ++row) {
            keys.emplace_back(keyOf(row), values.size());
            for (std::size_t column = 0; column < qualifiers_.size(); ++column)
                values.push_back(valueOf(row, column));
        }
        std::ranges::sort(keys, {}, [](const auto& key) { return view(key.first); });

        const std::string path = (folder_ / "load.sst").string();
        rocksdb::SstFileWriter writer({}, options_, nullptr, /*invalidate_page_cache=*/false);
        check(writer.Open(path));
        for (const auto& [key, first] : keys)
            for (std::size_t column = 0; column < qualifiers_.size(); ++column)
                check(writer.Put(cellKey(view(key), column), view(values[first + column])));
        check(writer.Finish());
        rocksdb::IngestExternalFileOptions moving;
        moving.move_files = true;
        moving.write_global_seqno = false;
        check(db_->IngestExternalFile({path}, moving));

        // Iterators are kept from one read to the next, which is RocksDB's quickest way.
        rocksdb::ReadOptions reading;
        reading.total_order_seek = true;
        ranges_.reset(db_->NewIterator(reading));
        reading.total_order_seek = false;
        reading.prefix_same_as_start = true;
        rows_.reset(db_->NewIterator(reading));
    }

    void dropCache() override { cache_->EraseUnRefEntries(); }

    std::uint64_t scan() override { return scanFrom({}, INT32_MAX); }

    std::uint64_t scanFiltered() override {
        constexpr std::size_t cellsWorthASeek = 30;
        rocksdb::Iterator& cells = *ranges_;
        std::uint64_t sum = 0;
        for (cells.SeekToFirst(); cells.Valid();) {
            std::uint64_t row = 0;
            bool passes = true;
            for (std::size_t column = 0; column < qualifiers_.size(); ++column, cells.Next()) {
                row += weigh(cells.value().ToStringView());
                passes &= column != filteredColumn || cells.value().ToStringView() < filterBound;
                if (!passes && qualifiers_.size() > cellsWorthASeek) {
                    key_.assign(cells.key().data(), fieldSize);
                    cells.Seek(key_ += '\xFF');
                    break;
                }
            }
            sum += passes ? row : 0;
        }
        return sum;
    }

    std::uint64_t get(std::string_view key) override {
        std::uint64_t sum = 0;
        for (rows_->Seek(key); rows_->Valid(); rows_->Next())
            sum += weigh(rows_->value().ToStringView());
        return sum;
    }

    std::uint64_t scanFrom(std::string_view key, int rows) override {
        std::uint64_t sum = 0;
        std::size_t left = rows * qualifiers_.size();
        for (ranges_->Seek(key); left > 0 && ranges_->Valid(); --left, ranges_->Next())
            sum += weigh(ranges_->value().ToStringView());
        return sum;
    }

    void put(std::uint64_t firstRow, std::size_t rows) override {
        batch_.Clear();
        for (std::uint64_t row = firstRow; row < firstRow + rows; ++row) {
            const Field key = keyOf(row);
            for (std::size_t column = 0; column < qualifiers_.size(); ++column)
                check(batch_.Put(cellKey(view(key), column), view(valueOf(row, column))));
        }
        check(db_->Write({}, &batch_));
    }

private:
    const std::string& cellKey(std::string_view row, std::size_t column) {
        key_ = row;
        key_ += 'd';
        return key_ += qualifiers_[column];
    }

    std::filesystem::path folder_;
    Qualifiers qualifiers_;
    UnsyncedEnv env_;
    std::shared_ptr<rocksdb::Cache> cache_ = rocksdb::NewLRUCache(std::size_t{8} << 30);
    rocksdb::Options options_;
    std::unique_ptr<rocksdb::DB> db_;
    std::unique_ptr<rocksdb::Iterator> ranges_;
    std::unique_ptr<rocksdb::Iterator> rows_;
    rocksdb::WriteBatch batch_;
    std::string key_;
};

} // namespace

std::unique_ptr<Contender> makeRocksDb(const std::filesystem::path& folder, const Qualifiers& qualifiers) {
    return std::make_unique<RocksDb>(folder, qualifiers);
}

} // namespace rowsmith::benchmark
