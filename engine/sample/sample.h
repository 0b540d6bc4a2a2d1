#pragma once

#include "model/progress.h"
#include "model/project.h"
#include "model/row_source.h"

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>

namespace rowsmith {

class RowIndex;

struct SampleOptions {
    static constexpr int64_t mostRows = 20'000'000; ///< They are held in memory, at about half a KiB each.

    int64_t rows = 50'000; ///< Over all tables.
    uint64_t seed = 1;

    bool operator==(const SampleOptions&) const = default;
};

/// Rows in memory. They never change, so any number of threads may read them.
class Sample final : public RowSource {
public:
    Sample(Shared<Schema> schema, std::vector<std::vector<Row>> tables);
    /// `base` with other rows in some tables. The rest, with their indexes, are shared and not copied.
    Sample(const Sample& base, std::map<int, std::vector<Row>> replaced);
    ~Sample() override;

    const Schema& schema() const { return *schema_; }
    const std::vector<Row>& rows(int table) const;

    int64_t rowCount(int table) const override;
    void forEachRow(int table, const Visitor& visit) const override;
    void forEachMatch(int table, const std::vector<int>& columns, std::span<const Value> values,
                      const Visitor& visit) const override;

    /// The table's rows grouped by these columns. It is built on first use and lives as long as the sample.
    const RowIndex& index(int table, const std::vector<int>& columns) const;

private:
    struct Part;

    Shared<Schema> schema_;
    std::vector<std::shared_ptr<Part>> tables_;
};

/// The source's own rows, thinned with their foreign keys whole if there are too many; or generated rows if the
/// project has none. The same project and options give the same rows.
std::shared_ptr<const Sample> makeSample(const Project& project, const SampleOptions& options,
                                         const Progress& progress = {});

/// Marks the SQLite files that exportSample writes: "Smpl".
constexpr int sampleApplicationId = 0x536D706C;

/// Writes a SQLite file with the source's tables, keys and rows, and times in ISO 8601. An existing file is replaced
/// only once the new one is whole. Throws InputError if it cannot be written.
void exportSample(const Sample& sample, const std::filesystem::path& file, const Progress& progress = {});

} // namespace rowsmith
