#pragma once

#include <QString>
#include <QUrl>

#include <filesystem>
#include <string_view>

namespace rowsmith::ui {

inline QString qt(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text));
}

inline std::filesystem::path localPath(const QUrl& url) {
    return url.toLocalFile().toStdString();
}

} // namespace rowsmith::ui
