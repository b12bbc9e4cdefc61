// What a study's charts show.
#pragma once

#include "samples/tower-defense/study/bar_chart.h"
#include "samples/tower-defense/study/study.h"

namespace stateyard::towers {

struct NamedChart {
    std::string file;
    std::string explanation; // for a reader who has not seen the paper
    BarChart chart;
};

std::vector<NamedChart> chartsOf(const Study& study);

} // namespace stateyard::towers
