#pragma once

#include <QJsonObject>
#include <QString>
#include <QTemporaryDir>

#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

namespace rowsmith {

struct CommandResult {
    int status = 0;
    QString out;
    QString err;

    /// Empty unless `out` is exactly one JSON object.
    QJsonObject json() const;
};

/// Runs commands in this process, with a scratch folder as the current one while it lives.
class Shell {
public:
    Shell();
    ~Shell();

    void write(const std::string& file, const std::string& text) const;
    CommandResult run(const std::vector<std::string>& words, const std::string& input = {},
                      std::stop_token stop = {}) const;

private:
    QTemporaryDir folder_;
    std::filesystem::path before_ = std::filesystem::current_path();
};

} // namespace rowsmith
