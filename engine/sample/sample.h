#pragma once

#include "model/progress.h"
#include "model/project.h"
#include "model/row_source.h"

#include <cstdint>
#include <memory>

namespace rowsmith {

struct SampleOptions {
    int64_t rows = 50'000; ///< Over all tables.
    uint64_t seed = 1;

    bool operator==(const SampleOptions&) const = default;
};

/// Rows in memory. They never change, so any number of threads may read them.
class Sample final : public RowSource {
public:
    Sample(Shared<Schema> schema, std::vector<std::vector<Row>> tables);
    ~Sample() override;

    const Schema& schema() const { return *schema_; }
    const std::vector<Row>& rows(int table) const { return tables_.at(table); }

    int64_t rowCount(int table) const override;
    void forEachRow(int table, const Visitor& visit) const override;
    void forEachMatch(int table, const std::vector<int>& columns, std::span<const Value> values,
                      const Visitor& visit) const override;

private:
    struct Indexes;

    Shared<Schema> schema_;
    std::vector<std::vector<Row>> tables_;
    std::unique_ptr<Indexes> indexes_;
};

/// The source's own rows, thinned with their foreign keys whole if there are too many; or generated rows if the
/// project has none. The same project and options give the same rows.
std::shared_ptr<const Sample> makeSample(const Project& project, const SampleOptions& options,
                                         const Progress& progress = {});

} // namespace rowsmith
