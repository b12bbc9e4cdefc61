// Panels of horizontal bars, side by side, as SVG.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace stateyard::towers {

struct BarChart {
    struct Series {
        std::string name;
        std::string colour;
    };
    struct Bar {
        double value = 0;
        std::optional<double> published{};
        double error = 0;
        bool isAtLeast = false;
    };
    struct Group {
        std::string label;
        std::vector<Bar> bars; // one for each series
    };
    struct Panel {
        std::string title;
        std::vector<Group> groups{};
    };

    std::string title;
    std::string subtitle;
    int decimals = 0;
    bool sharesScale = true; // among its panels
    std::vector<Series> series{};
    std::vector<Panel> panels{};
};

struct ChartColours {
    std::string paper = "#ffffff";
    std::string ink = "#1d2433";
    std::string quiet = "#5b6478";
    std::string rule = "#dde1e9";
};

std::string drawAsSvg(const BarChart& chart, const ChartColours& colours = {});

} // namespace stateyard::towers
