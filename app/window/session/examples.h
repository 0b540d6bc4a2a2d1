#pragma once

#include "model/progress.h"
#include "model/project.h"

#include <QString>

#include <vector>

// Each folder of resources/examples has schema.sql, queries.sql, rows.txt and about.txt, which holds the title on its
// first line and a summary after it. The file `order` lists the folders.

namespace rowsmith::ui {

struct Example {
    QString name;
    QString title;
    QString summary;
};

std::vector<Example> listExamples();

/// Imports it, as a user's own files are imported.
Project loadExample(const QString& name, const Progress& progress = {});

} // namespace rowsmith::ui
