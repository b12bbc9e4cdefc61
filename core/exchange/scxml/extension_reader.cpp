// Finds the forms that an export gives to what SCXML lacks. Whatever another tool has changed too much stays as it is.
#include "core/exchange/scxml/constants.h"
#include "core/exchange/scxml/import_context.h"
#include "core/language/lexer.h"

namespace stateyard::exchange::scxml {
namespace {

pugi::xml_node childWith(pugi::xml_node parent, const char* tag, const char* attribute, const std::string& value) {
    return parent.find_child_by_attribute(tag, attribute, value.c_str());
}

void remove(pugi::xml_node node) {
    node.parent().remove_child(node);
}

std::vector<pugi::xml_node> statesIn(pugi::xml_node top) {
    std::vector<pugi::xml_node> states{top};
    for (const pugi::xml_node child : top.children()) {
        if (isState(child))
            std::ranges::copy(statesIn(child), std::back_inserter(states));
    }
    return states;
}

// Takes `first` off a condition that is `first`, or `first && (rest)`.
bool takeCondition(pugi::xml_node transition, std::string_view first) {
    const std::string condition = attributeOf(transition, "cond");
    const std::string lead = std::string(first) + " && (";
    if (condition == first)
        return transition.remove_attribute("cond");
    if (!condition.starts_with(lead) || !condition.ends_with(')'))
        return false;
    const std::string rest = condition.substr(lead.size(), condition.size() - lead.size() - 1);
    int open = 0;
    for (const language::Token& token : language::tokenize(rest)) {
        open += static_cast<int>(token.is("(")) - static_cast<int>(token.is(")"));
        if (open < 0)
            return false;
    }
    setAttribute(transition, "cond", rest);
    return true;
}

std::string inState(pugi::xml_node state) {
    return "In('" + attributeOf(state, "id") + "')";
}

// <final> can have no transitions, so they lead its parent's.
void restoreFinals(pugi::xml_node parent) {
    for (const pugi::xml_node state : parent.children("final")) {
        for (pugi::xml_node first = parent.child("transition"); !first.empty(); first = parent.child("transition")) {
            if (attributeOf(first, "type") != "internal" || !takeCondition(first, inState(state)))
                break;
            first.remove_attribute("type");
            pugi::xml_node(state).append_move(first);
        }
    }
}

pugi::xml_node inBlocks(pugi::xml_node state, const char* block, const char* tag, const char* attribute,
                        const std::string& value) {
    for (const pugi::xml_node one : state.children(block)) {
        if (const pugi::xml_node found = childWith(one, tag, attribute, value); !found.empty())
            return found;
    }
    return {};
}

// Several transitions share a timer if they all have weights.
void restoreTimer(pugi::xml_node state, const std::string& event, const std::vector<pugi::xml_node>& transitions,
                  pugi::xml_node root) {
    const pugi::xml_node send = inBlocks(state, "onentry", "send", "event", event);
    const pugi::xml_node cancel = inBlocks(state, "onexit", "cancel", "sendid", event);
    const auto isWeighted = [](pugi::xml_node one) { return !one.attribute(weightAttribute).empty(); };
    if (send.empty() || cancel.empty() || (transitions.size() > 1 && !std::ranges::all_of(transitions, isWeighted)))
        return;
    std::vector<pugi::xml_node> restarts;
    for (pugi::xml_node transition : transitions) {
        transition.remove_attribute("event");
        restarts.push_back(childWith(transition, "send", "event", event));
    }
    const pugi::xml_node otherwise = childWith(state, "transition", "event", event);
    restarts.push_back(childWith(otherwise, "send", "event", event));
    const bool restartsOtherwise = !restarts.back().empty();
    std::erase(restarts, pugi::xml_node());

    const std::string variable = std::string(periodVariable) + event.substr(timerEvent.size());
    const pugi::xml_node period = childWith(send.parent(), "assign", "location", variable);
    std::string delay = period.empty() ? attributeOf(send, "delayexpr") : attributeOf(period, "expr");
    if (delay.empty())
        delay = language::stringLiteral(attributeOf(send, "delay"));
    for (const pugi::xml_node transition : transitions)
        setAttribute(transition, restarts.empty() ? afterAttribute : everyAttribute, delay);

    for (const pugi::xml_node restart : restarts) {
        remove(childWith(cancel.parent(), "cancel", "sendid", attributeOf(restart, "id")));
        remove(restart);
    }
    for (const pugi::xml_node used : {send, cancel, period, restartsOtherwise ? otherwise : pugi::xml_node(),
                                      childWith(root.child("datamodel"), "data", "id", variable)})
        remove(used);
}

void restoreWeight(pugi::xml_node transition, pugi::xml_node root) {
    const std::vector<language::Token> tokens = language::tokenize(attributeOf(transition, "cond"));
    if (tokens.size() < 6 || !tokens[0].isWord(takesFunction) ||
        std::ranges::count_if(tokens, [](const language::Token& one) { return one.is(")"); }) != 1 ||
        !tokens.back().is(")"))
        return;
    const pugi::xml_node data = childWith(root.child("datamodel"), "data", "id", tokens[3].text);
    if (const std::string script = attributeOf(data, "expr"); script.starts_with(weightScriptStart)) {
        setAttribute(transition, weightAttribute, script.substr(weightScriptStart.size()));
        transition.remove_attribute("cond");
        remove(data);
    }
}

// The code of the state itself, then an <if> for each state inside that has any, in document order.
void restoreUpdate(pugi::xml_node state, pugi::xml_node transition) {
    if (!transition.attribute("cond").empty() || !transition.attribute("target").empty())
        return;
    transition.set_name(updateElement);
    std::vector<pugi::xml_node> inner = statesIn(state);
    for (pugi::xml_node last = transition.last_child(); tagOf(last) == "if"; last = transition.last_child()) {
        const std::string condition = attributeOf(last, "cond");
        while (inner.size() > 1 && inState(inner.back()) != condition)
            inner.pop_back();
        if (inner.size() == 1 || !last.child("else").empty() || !last.child("elseif").empty())
            return;
        last.set_name(updateElement);
        inner.back().append_move(last);
        inner.pop_back();
    }
}

bool isNamedInside(pugi::xml_node root, const std::string& id) {
    return std::ranges::any_of(descendantsOf(root), [&id](pugi::xml_node node) {
        return std::ranges::count(wordsOf(node.attribute("target").value()), id) > 0;
    });
}

void replaceWithChildren(pugi::xml_node state, pugi::xml_node root) {
    for (const pugi::xml_node child : childrenOf(state)) {
        if (tagOf(child) != editorInfo)
            root.insert_move_before(child, state);
    }
    remove(state);
}

bool standsForTheMachine(pugi::xml_node wrapper, pugi::xml_node root) {
    const auto isBeside = [&](pugi::xml_node other) {
        return isState(other) && other != wrapper && tagOf(other) != "final";
    };
    const auto leavesIt = [](pugi::xml_node child) {
        return tagOf(child) == "transition" && !child.attribute("target").empty() &&
               attributeOf(child, "type") != "internal";
    };
    return !wrapper.empty() && root.find_child(isBeside).empty() && wrapper.find_child(leavesIt).empty() &&
           !isNamedInside(root, wrapperId);
}

void restoreWrapper(pugi::xml_node root) {
    const pugi::xml_node wrapper = childWith(root, "state", "id", wrapperId);
    if (!standsForTheMachine(wrapper, root))
        return;
    for (pugi::xml_node transition : wrapper.children("transition"))
        transition.remove_attribute("type");
    if (attributeOf(root, "initial") == wrapperId)
        setAttribute(root, "initial", attributeOf(wrapper, "initial"));
    replaceWithChildren(wrapper, root);
    const pugi::xml_node regions = childWith(root, "parallel", "id", regionsId);
    const auto isBeside = [&](pugi::xml_node other) {
        return isState(other) && other != regions && attributeOf(other, "id") != finishId;
    };
    if (regions.empty() || !root.find_child(isBeside).empty() || isNamedInside(regions, regionsId))
        return;
    remove(childWith(root, "transition", "target", finishId));
    remove(childWith(root, "final", "id", finishId));
    pugi::xml_node start = root.child("initial").child("transition");
    if (attributeOf(start, "target") == regionsId)
        start.remove_attribute("target");
    setAttribute(root, parallelAttribute, "true");
    replaceWithChildren(regions, root);
}

} // namespace

void readExtensions(const Document& document) {
    const pugi::xml_node root = document.root();
    for (const pugi::xml_node state : statesIn(root)) {
        if (document.declaresOwnNamespace())
            restoreFinals(state);
        std::map<std::string, std::vector<pugi::xml_node>> listeners;
        for (const pugi::xml_node transition : state.children("transition")) {
            takeCondition(transition, notOwnEvent);
            takeCondition(transition, notDrawn);
            restoreWeight(transition, root);
            // One that only restarts the timer is part of it.
            const std::string event = attributeOf(transition, "event");
            if (attributeOf(transition.first_child(), "id") != event + ".otherwise")
                listeners[event].push_back(transition);
        }
        for (const auto& [event, transitions] : listeners) {
            if (event.starts_with(timerEvent))
                restoreTimer(state, event, transitions, root);
        }
        if (const pugi::xml_node update = childWith(state, "transition", "event", updateEvent); !update.empty())
            restoreUpdate(state, update);
    }
    restoreWrapper(root);
    // The next export writes those that are still used.
    for (const pugi::xml_node data : childrenOf(root.child("datamodel"))) {
        if (document.declaresOwnNamespace() && isHelperName(attributeOf(data, "id")))
            remove(data);
    }
}

} // namespace stateyard::exchange::scxml
