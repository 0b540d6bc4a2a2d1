#pragma once

#include "app/window/dialogs/dialog_page.h"
#include "engine/verify/verify.h"

namespace rowsmith::ui {

/// Lists the verdict, each difference, and how each statement was tried.
void listVerification(DialogView& view, const Verification& verification);

} // namespace rowsmith::ui
