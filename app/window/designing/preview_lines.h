#pragma once

#include "app/window/designing/placements.h"
#include "app/window/session/document.h"
#include "app/window/session/selection.h"
#include "rules/checks/fixes.h"

#include <QVariantList>

namespace rowsmith::ui {

/// What PreviewLines.qml shows: the cost and the storage before and after, and the findings added and cleared.
QVariantList previewLines(const Preview& preview);

/// Works out a placement's preview on the worker. `done` is not called if the document has no fresh assessment.
void previewPlacement(Worker& worker, const Document& document, const Placement& placement,
                      const std::function<void(const QVariantList&)>& done);

/// Makes the edit, and selects and reveals the place that it went to.
void place(Document& document, Selection& selection, const Placement& placement, const Target& target);

} // namespace rowsmith::ui
