#include "core/exchange/scxml/creator_geometry.h"

#include "core/edit/state_geometry.h"
#include "core/exchange/scxml/constants.h"
#include "core/exchange/scxml/import_context.h"
#include "core/support/number_text.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <cmath>

namespace stateyard::exchange::scxml {
namespace {

constexpr double farthest = 100'000;

// Nothing unless the attribute is wholly pairs of numbers, with ';' between them.
std::vector<Point> pairsIn(pugi::xml_node info, const char* attribute) {
    std::string text = attributeOf(info, attribute);
    std::ranges::replace(text, ';', ' ');
    std::vector<int> numbers;
    for (const std::string& word : wordsOf(text)) {
        const std::optional<double> number = numberIn(word);
        if (!number || std::abs(*number) > farthest)
            return {};
        numbers.push_back(static_cast<int>(std::lround(*number)));
    }
    std::vector<Point> pairs;
    for (std::size_t position = 0; numbers.size() % 2 == 0 && position < numbers.size(); position += 2)
        pairs.push_back({numbers[position], numbers[position + 1]});
    return pairs;
}

bool isPlaced(const Machine& machine, StateHandle state) {
    return state == rootState || (machine[state].view && isPlaced(machine, machine[state].parent));
}

// The boxes at a transition's ends, measured as its bends are.
std::optional<std::pair<Box, Box>> endsOf(const Machine& machine, const Transition& transition) {
    const std::vector<StateHandle> targets = resolvedStates(transition.targets);
    if (transition.source == rootState || targets.empty() || !isPlaced(machine, transition.source) ||
        !isPlaced(machine, targets[0]))
        return std::nullopt;
    const Point toParent = Point{} - edit::originOf(machine, machine[transition.source].parent);
    return std::pair(*machine[transition.source].view, edit::canvasBox(machine, targets[0]).movedBy(toParent));
}

Point anchorOf(const Box& box, pugi::xml_node info, const char* attribute) {
    const std::vector<Point> percent = pairsIn(info, attribute);
    if (percent.size() != 1)
        return box.centre();
    return box.corner() +
           Point{box.w * std::clamp(percent[0].x, 0, 100) / 100, box.h * std::clamp(percent[0].y, 0, 100) / 100};
}

Point middleOf(const std::pair<Box, Box>& ends, pugi::xml_node info, std::vector<Point> points) {
    points.insert(points.begin(), anchorOf(ends.first, info, "startTargetFactors"));
    points.push_back(anchorOf(ends.second, info, "endTargetFactors"));
    const Point start = ends.first.nearestTo(points[1]);
    points.back() = ends.second.nearestTo(points[points.size() - 2]);
    points.front() = start;
    return Box::between(points[points.size() / 2 - 1], points[points.size() / 2]).centre();
}

void readPins(ImportContext& context, TransitionHandle handle, pugi::xml_node info) {
    Transition& transition = context.machine.transitions[handle];
    const auto ends = endsOf(context.machine, transition);
    if (!ends)
        return;
    for (const Point bend : pairsIn(info, "localGeometry")) {
        if (transition.bends.size() < maxBends)
            transition.bends.push_back(anchorOf(ends->first, info, "startTargetFactors") + bend);
    }
    // An arrow inside or around one of its own ends has no middle that the two editors would agree on.
    const std::vector<Point> offset = pairsIn(info, "movePoint");
    if (offset.size() == 1 && (!transition.bends.empty() || !ends->first.overlaps(ends->second)))
        transition.label = middleOf(*ends, info, transition.bends) + offset[0];
}

} // namespace

void readGeometry(ImportContext& context) {
    // Of each state's top-left corner, from its origin.
    std::vector<Point> corners(context.machine.states.extent());
    for (const auto& [handle, element] : context.states) {
        const pugi::xml_node info = element.child(editorInfo);
        if (handle == rootState)
            continue;
        State& state = context.machine.states[handle];
        state.colour = parseColour(attributeOf(info, "stateColor"));
        const std::vector<Point> pairs = pairsIn(info, "geometry");
        if (pairs.size() == 3 && pairs[2].x > 0 && pairs[2].y > 0) {
            corners[indexOf(handle)] = pairs[1];
            state.view = Box::at(pairs[0] + pairs[1] - corners[indexOf(state.parent)], {pairs[2].x, pairs[2].y});
        } else if (!info.attribute("geometry").empty()) {
            context.remark(info,
                           "the geometry of " + quote(state.name) + " cannot be read, so it is placed automatically");
        }
    }
    for (const auto& [handle, element] : context.transitions)
        readPins(context, handle, element.child(editorInfo));
}

void writeGeometry(pugi::xml_node element, const State& state) {
    if (!state.view && !state.colour)
        return;
    const pugi::xml_node info = element.append_child(editorInfo);
    if (const auto& box = state.view)
        setAttribute(info, "geometry", fmt::format("{};{};0;0;{};{}", box->x, box->y, box->w, box->h));
    if (state.colour)
        setAttribute(info, "stateColor", colourText(*state.colour));
}

void writeGeometry(pugi::xml_node element, const Machine& machine, const Transition& transition) {
    const auto ends = transition.isPinned() ? endsOf(machine, transition) : std::nullopt;
    if (!ends)
        return;
    const pugi::xml_node info = element.prepend_child(editorInfo);
    const auto textOf = [](Point point) { return fmt::format("{};{}", point.x, point.y); };
    std::string bends;
    for (const Point bend : transition.bends)
        bends += (bends.empty() ? "" : ";") + textOf(bend - ends->first.centre());
    if (!bends.empty())
        setAttribute(info, "localGeometry", bends);
    if (transition.label)
        setAttribute(info, "movePoint", textOf(*transition.label - middleOf(*ends, info, transition.bends)));
}

void writeFrame(pugi::xml_node element, const Machine& machine, int margin) {
    std::optional<Box> all;
    for (const StateHandle child : machine[rootState].children) {
        if (const auto& view = machine[child].view)
            extend(all, *view);
    }
    if (!all)
        return;
    const Box frame = all->grownBy(margin);
    setAttribute(element.append_child(editorInfo), "geometry",
                 fmt::format("0;0;{};{};{};{}", frame.x, frame.y, frame.w, frame.h));
}

} // namespace stateyard::exchange::scxml
