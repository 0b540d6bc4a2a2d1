#pragma once

#include "app/tutorials/tutorial.h"

#include <QVariantMap>

// How far the user has come in each tutorial. It is kept with the window's other settings.

namespace rowsmith::ui {

/// The step to go on with.
int savedStep(const tutorials::Tutorial& tutorial);
void saveStep(const tutorials::Tutorial& tutorial, int step);
/// It stays finished, and starts from the top next time.
void saveFinished(const tutorials::Tutorial& tutorial);

/// A row for each built-in tutorial: its "name", "number", "title", "summary", "step", "steps" and "finished".
QList<QVariantMap> tutorialRows();

} // namespace rowsmith::ui
