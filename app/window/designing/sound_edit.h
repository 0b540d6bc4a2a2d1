#pragma once

#include "app/window/session/document.h"

#include <functional>

namespace rowsmith::ui {

/// Document::editDesign, which also refuses, with the reason, a change that would leave part of the design unusable.
bool editSoundly(Document& document, const QString& label, const std::function<void(Design&, const Layout&)>& change);

} // namespace rowsmith::ui
