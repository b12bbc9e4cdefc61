#include "core/exchange/scxml/import_context.h"

#include "core/support/text.h"

#include <fmt/core.h>

namespace stateyard::exchange::scxml {

void ImportContext::keep(StateHandle state, pugi::xml_node node, std::string_view why) {
    if (node.type() != pugi::node_element && node.type() != pugi::node_comment) {
        if (!trimmed(node.value()).empty())
            remark(node.parent(), "text means nothing here, and is left out: " + excerptOf(trimmed(node.value())));
        return;
    }
    const Foreign& part = machine.states[state].foreign.emplace_back(Foreign{Dialect::Scxml, "", markupOf(node)});
    if (part.isCode())
        noteForeign(document.lineOf(node), state, part.text, why);
}

void ImportContext::dropAttributes(pugi::xml_node element, std::initializer_list<std::string_view> known) {
    for (const pugi::xml_attribute attribute : element.attributes()) {
        if (const std::string_view name = attribute.name();
            std::ranges::count(known, name) == 0 && !name.starts_with("stateyard:"))
            remark(element, fmt::format("the attribute {} of this <{}> is left out", quote(name), element.name()));
    }
}

void ImportContext::noteForeign(std::uint32_t line, StateHandle state, std::string_view code, std::string_view why) {
    const std::string where = state == rootState ? "the machine" : quote(machine[state].name);
    const std::string reason = why.empty() ? "" : fmt::format(" ({})", why);
    remarks.push_back(
        {line, fmt::format("foreign code in {}, kept but never run: {}{}", where, excerptOf(code), reason), true});
}

std::optional<StateHandle> ImportContext::stateWithId(const std::string& id, StateHandle from) const {
    const auto first = ids.lower_bound(id);
    if (first == ids.end() || first->first != id)
        return std::nullopt;
    const auto second = std::next(first);
    if (second == ids.end() || second->first != id)
        return first->second;
    return names->find(machine[first->second].name, from).value_or(first->second);
}

} // namespace stateyard::exchange::scxml
