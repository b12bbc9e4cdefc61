// A study's results as text: for reading, for spreadsheets and for programs.
#pragma once

#include "samples/tower-defense/study/calibration.h"
#include "samples/tower-defense/study/study.h"

namespace stateyard::towers {

// "9 seeds"
std::string seedsOf(const Study& study);
// Markdown, set so that it reads well in a terminal too.
std::string studyAsTables(const Study& study);
// How near the paper it came, in a few sentences.
std::string agreementOf(const Study& study);
std::string studyAsCsv(const Study& study);
std::string studyAsJson(const Study& study);

std::string fitAsTable(const std::vector<FitCandidate>& settings);

} // namespace stateyard::towers
