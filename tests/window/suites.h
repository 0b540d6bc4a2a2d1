#pragma once

#include <QObject>

#include <memory>

// Further suites of designing_test, which share its program because linking the window is slow.
namespace rowsmith::ui {

std::unique_ptr<QObject> costsSuite();
std::unique_ptr<QObject> dialogsSuite();
std::unique_ptr<QObject> outsideSuite();
std::unique_ptr<QObject> robustnessSuite();
std::unique_ptr<QObject> screensSuite();

/// What the robustness suite runs as a second process: a window that opens the file, edits it and waits.
int editAndWait(const QString& file);

} // namespace rowsmith::ui
