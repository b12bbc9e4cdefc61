#include "samples/tower-defense/study/bar_chart.h"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <algorithm>
#include <span>
#include <sstream>

namespace stateyard::towers {
namespace {

constexpr int panelsAcross = 4;
constexpr double margin = 20;
constexpr double labelWidth = 92;
constexpr double panelWidth = 210;
constexpr double numberWidth = 40;
constexpr double headHeight = 92;
constexpr double panelTitleHeight = 26;
constexpr double barPitch = 14;
constexpr double groupGap = 10;

struct Scale {
    double low = 0;
    double high = 1;
    bool anyPublished = false;
};

Scale scaleOf(std::span<const BarChart::Panel> panels) {
    Scale scale;
    for (const BarChart::Panel& panel : panels) {
        for (const BarChart::Group& group : panel.groups) {
            for (const BarChart::Bar& bar : group.bars) {
                scale.low = std::min({scale.low, bar.value - bar.error, bar.published.value_or(0)});
                scale.high = std::max({scale.high, bar.value + bar.error, bar.published.value_or(0)});
                scale.anyPublished = scale.anyPublished || bar.published;
            }
        }
    }
    return scale;
}

class ChartDrawing {
public:
    ChartDrawing(const BarChart& chart, const ChartColours& colours)
        : chart_(chart), colours_(colours), whole_(scaleOf(chart.panels)) {}

    std::string draw() {
        const double width = 2 * margin + labelWidth + panelsAcross * panelWidth;
        const double rowHeight =
            panelTitleHeight + static_cast<double>(chart_.panels.front().groups.size()) * groupPitch();
        const std::size_t rows = (chart_.panels.size() + panelsAcross - 1) / panelsAcross;
        const double height = headHeight + static_cast<double>(rows) * rowHeight + margin / 2;
        svg_.append_attribute("xmlns") = "http://www.w3.org/2000/svg";
        svg_.append_attribute("viewBox") = fmt::format("0 0 {} {}", width, height).c_str();
        svg_.append_attribute("font-family") = "Inter, sans-serif";
        addBox(0, 0, width, height, colours_.paper);
        addHead();
        for (std::size_t position = 0; position < chart_.panels.size(); ++position) {
            const std::size_t row = position / panelsAcross;
            const std::size_t column = position % panelsAcross;
            addPanel(chart_.panels[position], margin + labelWidth + static_cast<double>(column) * panelWidth,
                     headHeight + static_cast<double>(row) * rowHeight, column == 0);
        }
        std::ostringstream text;
        document_.save(text, "", pugi::format_indent | pugi::format_no_declaration);
        return text.str();
    }

private:
    double groupPitch() const { return static_cast<double>(chart_.series.size()) * barPitch + groupGap; }

    pugi::xml_node add(const char* kind, double x, double y, const std::string& colour) {
        pugi::xml_node node = svg_.append_child(kind);
        node.append_attribute("x") = fmt::format("{:.1f}", x).c_str();
        node.append_attribute("y") = fmt::format("{:.1f}", y).c_str();
        node.append_attribute("fill") = colour.c_str();
        return node;
    }

    void addBox(double x, double y, double width, double height, const std::string& colour) {
        pugi::xml_node box = add("rect", x, y, colour);
        box.append_attribute("width") = fmt::format("{:.1f}", width).c_str();
        box.append_attribute("height") = fmt::format("{:.1f}", height).c_str();
    }

    pugi::xml_node addText(double x, double y, const std::string& text, int size, const std::string& colour) {
        pugi::xml_node node = add("text", x, y, colour);
        node.append_attribute("font-size") = size;
        node.text() = text.c_str();
        return node;
    }

    void addHead() {
        constexpr double entryWidth = 130;
        addText(margin, 32, chart_.title, 18, colours_.ink).append_attribute("font-weight") = "bold";
        addText(margin, 52, chart_.subtitle, 13, colours_.quiet);
        double x = margin;
        for (const BarChart::Series& series : chart_.series) {
            addBox(x, 66, 12, 12, series.colour);
            addText(x + 18, 77, series.name, 13, colours_.ink);
            x += entryWidth;
        }
        if (!whole_.anyPublished)
            return;
        addBox(x + 5, 66, 2.5, 12, colours_.ink);
        addText(x + 18, 77, "As published", 13, colours_.ink);
    }

    void addPanel(const BarChart::Panel& panel, double left, double top, bool isLabelled) {
        const Scale scale = chart_.sharesScale ? whole_ : scaleOf({&panel, 1});
        const auto xOf = [&](double value) {
            return left + numberWidth +
                   (value - scale.low) / (scale.high - scale.low) * (panelWidth - numberWidth - margin);
        };
        addText(left + numberWidth, top + 14, panel.title, 14, colours_.ink).append_attribute("font-weight") = "bold";
        top += panelTitleHeight;
        addBox(xOf(0) - 1, top - 4, 1, static_cast<double>(panel.groups.size()) * groupPitch() - 3, colours_.rule);
        for (const BarChart::Group& group : panel.groups) {
            if (isLabelled)
                addText(left, top + (groupPitch() - groupGap) / 2 + 4, group.label, 12, colours_.ink)
                    .append_attribute("text-anchor") = "end";
            for (std::size_t series = 0; series < group.bars.size(); ++series) {
                const auto& [value, published, error, isAtLeast] = group.bars[series];
                const double y = top + static_cast<double>(series) * barPitch;
                addBox(xOf(std::min(value, 0.0)), y + 1, std::abs(xOf(value) - xOf(0)), barPitch - 2,
                       chart_.series[series].colour);
                if (error > 0)
                    addBox(xOf(value - error), y + barPitch / 2 - 0.5, xOf(value + error) - xOf(value - error), 1,
                           colours_.quiet);
                if (published)
                    addBox(xOf(*published) - 1.25, y, 2.5, barPitch, colours_.ink);
                addText(left + numberWidth - 6, y + barPitch - 2.5,
                        fmt::format("{:.{}f}{}", value, chart_.decimals, isAtLeast ? "+" : ""), 11, colours_.quiet)
                    .append_attribute("text-anchor") = "end";
            }
            top += groupPitch();
        }
    }

    const BarChart& chart_;
    const ChartColours& colours_;
    Scale whole_;
    pugi::xml_document document_;
    pugi::xml_node svg_ = document_.append_child("svg");
};

} // namespace

std::string drawAsSvg(const BarChart& chart, const ChartColours& colours) {
    return ChartDrawing(chart, colours).draw();
}

} // namespace stateyard::towers
