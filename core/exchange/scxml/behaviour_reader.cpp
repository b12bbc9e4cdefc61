// Reads what each state holds besides states and data: its start, its transitions, its code and its foreign parts.
#include "core/edit/structure.h"
#include "core/exchange/scxml/constants.h"
#include "core/exchange/scxml/script_reader.h"
#include "core/model/event_names.h"
#include "core/support/containers.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace stateyard::exchange::scxml {
namespace {

std::vector<Foreign> otherAttributes(pugi::xml_node element, std::initializer_list<std::string_view> known) {
    std::vector<Foreign> others;
    for (const pugi::xml_attribute attribute : element.attributes()) {
        const std::string_view name = attribute.name();
        if (std::ranges::count(known, name) == 0 && !name.starts_with("stateyard:"))
            others.push_back({Dialect::Scxml, attribute.name(), attribute.value()});
    }
    return others;
}

class BehaviourReader {
public:
    BehaviourReader(ImportContext& context, StateHandle state)
        : context_(context), machine_(context.machine), state_(state) {}

    void read(pugi::xml_node element) {
        readAttributes(element);
        for (const pugi::xml_node child : element.children()) {
            const std::string_view tag = tagOf(child);
            if (tag == "transition")
                readTransition(child);
            else if (tag == "onentry")
                readHandler(child, CodePart::Entry);
            else if (tag == "onexit")
                readExit(child);
            else if (tag == updateElement)
                readCode(child, {state_, CodePart::Update});
            else if (tag == "initial")
                readInitial(child);
            else if (!isState(child) && tag != "datamodel" && tag != editorInfo && tag != embeddedMachineElement &&
                     !context_.readScripts.contains(child))
                context_.keep(state_, child, valueAt(context_.untranslatable, child).value_or(""));
        }
    }

private:
    void readAttributes(pugi::xml_node element) {
        // The drafts of the standard had `initialstate`.
        setStart(element, attributeOf(element, element.attribute("initial").empty() ? "initialstate" : "initial"));
        std::vector<Foreign> others =
            state_ == rootState
                ? otherAttributes(element, {"initial", "initialstate", "name", "version", "xmlns"})
                : otherAttributes(element, {"initial", "id", machine_[state_].isHistory() ? "type" : "id"});
        std::erase_if(others, [this](const Foreign& part) {
            return (part.key == "datamodel" && context_.isEcmaScript) ||
                   (part.key == "binding" && part.text == "early");
        });
        const std::string type = attributeOf(element, "type");
        if (machine_[state_].kind == StateKind::History && !type.empty() && type != "shallow")
            context_.remark(element, "a history's type is 'shallow' or 'deep'; " + quote(type) + " is read as shallow");
        noteAttributes(element, others);
        std::ranges::move(others, std::back_inserter(machine_.states[state_].foreign));
    }

    void noteAttributes(pugi::xml_node element, const std::vector<Foreign>& parts) {
        for (const Foreign& part : parts) {
            // One with a prefix is some tool's own.
            const bool isStray =
                part.key.find(':') == std::string::npos && part.key != "datamodel" && part.key != "binding";
            if (part.isCode())
                context_.noteForeign(context_.document.lineOf(element), state_, part.shown(),
                                     "the file in 'src' is not loaded");
            else if (isStray)
                context_.remark(element, fmt::format("<{}> has no attribute {} in SCXML; it is kept, and has no effect",
                                                     element.name(), quote(part.key)));
        }
    }

    std::vector<StateRef> targetsIn(pugi::xml_node element, const std::string& list) {
        // Some tools let an id hold spaces.
        if (const auto state = context_.stateWithId(list, state_))
            return {*state};
        std::vector<StateRef> targets;
        for (const std::string& id : wordsOf(list)) {
            if (const auto state = context_.stateWithId(id, state_))
                targets.emplace_back(*state);
            else
                targets.emplace_back(dangling(element, id));
        }
        return targets;
    }

    // Text that no lookup will take for a path, or for a name that was made up.
    std::string dangling(pugi::xml_node element, const std::string& id) {
        context_.remark(element, "no state has the id " + quote(id));
        std::string text = edit::storedName(StateHandle{1}, id);
        while (context_.names->find(text, state_))
            text += '?';
        return text;
    }

    void setStart(pugi::xml_node element, const std::string& list) {
        std::vector<StateRef>& initial = machine_.states[state_].initial;
        initial.clear();
        const std::vector<StateHandle> usual = machine_.startsOf(state_);
        if (auto starts = targetsIn(element, list); starts != std::vector<StateRef>(usual.begin(), usual.end()))
            initial = std::move(starts);
    }

    void readInitial(pugi::xml_node element) {
        const pugi::xml_node transition = element.child("transition");
        if (transition.empty()) {
            context_.remark(element, "this <initial> has no transition, and is left out");
            return;
        }
        setStart(transition, attributeOf(transition, "target"));
        if (!transition.next_sibling("transition").empty() || !attributeOf(transition, "cond").empty()) {
            context_.keep(state_, element,
                          "an <initial> can have only one transition and no condition; the first target is used");
            return;
        }
        noteUnusedEvent(transition);
        context_.dropAttributes(element, {});
        context_.dropAttributes(transition, {"target", "event", "cond", "type"});
        readCode(transition, {state_, CodePart::Initial});
    }

    void noteUnusedEvent(pugi::xml_node transition) {
        if (const std::string event = attributeOf(transition, "event"); !event.empty())
            context_.remark(transition, fmt::format("the transition of <{}> takes no event; {} is left out",
                                                    transition.parent().name(), quote(event)));
    }

    void readExit(pugi::xml_node element) {
        if (machine_[state_].kind == StateKind::Final && machine_[state_].parent == rootState &&
            !element.first_child().empty())
            context_.remark(element, "a top-level final state stays active in Stateyard, so this never runs here");
        readHandler(element, CodePart::Exit);
    }

    void readHandler(pugi::xml_node element, CodePart part) {
        context_.dropAttributes(element, {});
        if (!element.first_child().empty() && !element.previous_sibling(element.name()).first_child().empty())
            context_.remark(
                element,
                fmt::format("this <{}> is merged with the one before it, so an error in that one skips this one too",
                            element.name()));
        readCode(element, {state_, part});
    }

    void readCode(pugi::xml_node element, const Place& place) {
        context_.scripts.push_back({place, readContent(context_, element, place)});
    }

    void readTransition(pugi::xml_node element) {
        const TransitionHandle handle =
            machine_.addTransition(state_, {.trigger = triggerOf(element),
                                            .targets = targetsIn(element, attributeOf(element, "target")),
                                            .internal = attributeOf(element, "type") == "internal",
                                            .foreign = otherAttributes(element, {"event", "cond", "target", "type"})});
        noteAttributes(element, machine_[handle].foreign);
        if (const std::string type = attributeOf(element, "type");
            !type.empty() && type != "internal" && type != "external")
            context_.remark(element,
                            "a transition's type is 'internal' or 'external'; " + quote(type) + " is read as external");
        context_.transitions.emplace_back(handle, element);
        if (const Timer* timer = machine_[handle].timer()) {
            const Place place{handle, CodePart::Delay};
            context_.scripts.push_back(
                {place, {delayStep(context_, element, timer->repeats ? everyAttribute : afterAttribute, place)}});
        }
        if (const Place place{handle, CodePart::Guard}; !attributeOf(element, "cond").empty())
            context_.scripts.push_back({place, {conditionStep(context_, element, place)}});
        if (const Place place{handle, CodePart::Weight}; !attributeOf(element, weightAttribute).empty())
            context_.scripts.push_back({place, {conditionStep(context_, element, place, weightAttribute)}});
        readCode(element, {handle, CodePart::Action});
    }

    Trigger triggerOf(pugi::xml_node element) {
        if (machine_[state_].isHistory()) {
            noteUnusedEvent(element);
            return Eventless{};
        }
        if (const bool repeats = !element.attribute(everyAttribute).empty();
            repeats || !element.attribute(afterAttribute).empty())
            return Timer{"", repeats};
        OnEvents on;
        for (const std::string& descriptor : wordsOf(attributeOf(element, "event")))
            addPatterns(element, descriptor, on.patterns);
        return on.patterns.empty() ? Trigger() : on;
    }

    void addPatterns(pugi::xml_node element, const std::string& descriptor, std::vector<EventPattern>& patterns) {
        const std::string first = descriptor.substr(0, descriptor.find('.'));
        if (first == "error" || descriptor.starts_with("done.invoke"))
            context_.remark(element, "Stateyard does not raise " + quote(descriptor) + " by itself; only a send does");
        if (descriptor == ".*")
            patterns.emplace_back("*");
        else if (descriptor == doneEventPrefix || descriptor == "done.state.*" ||
                 !descriptor.starts_with(doneEventPrefix))
            patterns.emplace_back(context_.nameMapping.originalEvent(descriptor));
        else
            addDonePatterns(element, descriptor.substr(doneEventPrefix.size()), patterns);
    }

    // done.state.A also matches done.state.A.B, where A.B is another id.
    void addDonePatterns(pugi::xml_node element, std::string id, std::vector<EventPattern>& patterns) {
        id.resize(familyOf(id).size());
        const std::size_t before = patterns.size();
        if (const auto state = context_.stateWithId(id, state_))
            patterns.emplace_back(DoneEvent{*state});
        for (auto longer = context_.ids.lower_bound(id + '.'); longer != context_.ids.lower_bound(id + '/'); ++longer) {
            if (!machine_[longer->second].children.empty())
                patterns.emplace_back(DoneEvent{longer->second});
        }
        if (patterns.size() == before)
            patterns.emplace_back(DoneEvent{dangling(element, id)});
    }

    ImportContext& context_;
    Machine& machine_;
    StateHandle state_;
};

} // namespace

void readBehaviour(ImportContext& context) {
    for (const auto& [prefix, uri] : context.document.namespaces())
        context.machine.states[rootState].foreign.push_back({Dialect::Scxml, "xmlns:" + prefix, uri});
    for (const auto& [state, element] : context.states)
        BehaviourReader(context, state).read(element);
}

} // namespace stateyard::exchange::scxml
