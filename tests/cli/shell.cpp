#include "tests/cli/shell.h"

#include "app/cli/command_line.h"
#include "model/file/files.h"

#include <QJsonDocument>

#include <sstream>

namespace rowsmith {

QJsonObject CommandResult::json() const {
    return QJsonDocument::fromJson(out.toUtf8()).object();
}

Shell::Shell() {
    std::filesystem::current_path(folder_.path().toStdString());
}

Shell::~Shell() {
    std::filesystem::current_path(before_);
}

void Shell::write(const std::string& file, const std::string& text) const {
    writeFile(folder_.filePath(file.c_str()).toStdString(), text);
}

CommandResult Shell::run(const std::vector<std::string>& words, const std::string& input, std::stop_token stop) const {
    std::istringstream in(input);
    std::ostringstream out;
    std::ostringstream err;
    const int status = cli::runCommandLine(words, {.in = in, .out = out, .err = err, .stop = std::move(stop)});
    return {status, QString::fromStdString(out.str()), QString::fromStdString(err.str())};
}

} // namespace rowsmith
