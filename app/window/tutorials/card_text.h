#pragma once

#include "app/tutorials/prose.h"

#include <QString>

#include <map>
#include <string>
#include <vector>

namespace rowsmith::ui {

/// For TutorialText.qml: escaped text with <b>, and <tt> and <var> for code and figures. A figure that is not
/// among `figures` shows as dots.
QString styled(const tutorials::Prose& prose, const std::map<std::string, std::string>& figures = {});

/// The first few of some traits (app/tutorials/traits.h), styled as one sentence without its start.
QString styledClauses(std::vector<std::string> clauses);

} // namespace rowsmith::ui
