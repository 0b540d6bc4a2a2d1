#pragma once

#include "app/window/designing/designs_model.h"
#include "app/window/designing/placements.h"
#include "app/window/inspector/inspector_model.h"

#include <random>

namespace rowsmith::ui {

/// Does at random what a user can do to a design, through the models behind the window.
class RandomEditor {
public:
    RandomEditor(Session& session, unsigned seed);

    /// Makes at most one edit.
    void step();

private:
    int below(size_t count) { return static_cast<int>(random_() % count); }
    Cargo anyCargo();
    void dropSomething();
    void selectSomething();
    void fillInSomething();
    void changeDesigns();

    Session& session_;
    Document& document_;
    std::mt19937 random_;
    InspectorModel inspector_;
    DesignsModel designs_;
};

} // namespace rowsmith::ui
