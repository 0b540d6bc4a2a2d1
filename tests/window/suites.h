#pragma once

#include <QObject>

#include <memory>

// Further suites of designing_test, which share its program because linking the window is slow.
namespace rowsmith::ui {

std::unique_ptr<QObject> costsSuite();
std::unique_ptr<QObject> dialogsSuite();

} // namespace rowsmith::ui
