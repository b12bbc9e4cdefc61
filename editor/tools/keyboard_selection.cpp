#include "editor/tools/keyboard_selection.h"

namespace stateyard::tools {
namespace {

// A parent is found at its name, since its middle belongs to its children.
std::optional<Point> anchorOf(const document::Document& document, const Element& element) {
    const auto box = document.boxOf(element);
    const auto* state = std::get_if<StateHandle>(&element);
    if (box && state != nullptr && document.diagram().frames()[*state].showsChildren)
        return document.diagram().frames()[*state].heading.centre();
    return box ? std::optional(box->centre()) : std::nullopt;
}

} // namespace

void selectToward(document::Document& document, Point direction, Point fallback) {
    const auto from = document.selection().empty() ? std::nullopt : anchorOf(document, document.selection().back());
    std::optional<std::pair<int, Element>> best;
    const auto consider = [&](const Element& element) {
        const auto anchor = anchorOf(document, element);
        if (!anchor)
            return;
        const Point step = *anchor - from.value_or(fallback);
        const int ahead = step.x * direction.x + step.y * direction.y;
        const int aside = std::abs(step.x * direction.y + step.y * direction.x);
        const int distance = from ? ahead + 3 * aside : std::abs(ahead) + aside;
        if ((ahead > 0 || !from) && (!best || distance < best->first))
            best = {distance, element};
    };
    std::ranges::for_each(document.machine().subtree(document.top()), consider);
    std::ranges::for_each(document.machine().allTransitions(), consider);
    if (best)
        document.reveal({best->second});
}

void selectParent(document::Document& document) {
    const Element element = document.selection().front();
    const StateHandle state = scopeOf(document.machine(), element);
    document.reveal({std::holds_alternative<StateHandle>(element) ? document.machine()[state].parent : state});
}

} // namespace stateyard::tools
