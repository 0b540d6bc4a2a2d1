#pragma once

#include "engine/lsm/bulk_load.h"
#include "engine/lsm/store.h"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith::lsm {

/// What a step returned, and for a read what it cost.
struct Answer {
    std::int64_t value = 0; ///< For a read, a checksum of its cells, with times from the clock left out.
    Counters counters;

    static Answer parse(const std::string& line);
};

/// Steps to take both on HBase, as lines for Replay.java, and on the engine.
class Script {
public:
    struct Step {
        std::string line;
        std::function<Answer(Store&)> run;
        std::string group;              ///< Under which the answer is reported. Empty for a step that has none.
        bool comparesCost = false;      ///< Only reads of the same files can cost the same.
        std::int64_t blockPerStore = 0; ///< The sum of the table's block sizes.
    };

    /// Files for HBase are written under `folder`. Those that HBase hands over are found under `fromHBase`.
    Script(std::filesystem::path folder, std::filesystem::path fromHBase);

    const std::vector<Step>& steps() const { return steps_; }
    /// Applies to the steps that follow.
    void reportAs(std::string group, bool comparesCost = false);

    void create(TableDescriptor table);
    /// The engine writes HFiles, and both sides load them.
    void load(Timestamp time, const std::function<void(BulkLoader&)>& fill);
    /// The engine drops its own files of the table, and takes HBase's.
    void takeFilesFromHBase();
    /// Whether HBase gives the puts that follow a tag, which changes nothing but the layout of its files.
    void tagCells(bool tag);
    void mutate(const Mutation& mutation);
    void increment(const Increment& increment);
    void checkAndMutate(const Condition& condition, const Mutation& mutation);
    void flush();
    void compact();
    void majorCompact();
    void split(const std::string& row);
    void get(const Get& get);
    void scan(const Scan& scan);

    /// Writes script.txt and the files to load.
    void prepare() const;

private:
    void act(std::string_view verb, const std::string& arguments, std::function<void(Table&)> action);
    void ask(std::string_view verb, const std::string& arguments, std::function<Answer(Table&)> question);

    std::filesystem::path folder_;
    std::filesystem::path fromHBase_;
    TableDescriptor table_;
    std::string group_;
    bool comparesCost_ = false;
    std::vector<Step> steps_;
    std::vector<std::function<void()>> exports_;
};

} // namespace rowsmith::lsm
