#include "core/compose/steps.h"
#include "core/model/event_names.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace stateyard::compose {
namespace {

class UseChecker {
public:
    explicit UseChecker(Expansion& expansion)
        : expansion_(expansion), machine_(expansion.source), outermost_(expansion[outermostScope]) {}

    void run() {
        NameSet objects;
        for (const StateHandle handle : machine_.subtree()) {
            const State& state = machine_[handle];
            if (state.use)
                checkUse(handle);
            if (state.isObject() && !objects.insert(state.name).second)
                error(handle, "another object is called " + quote(state.name) +
                                  " too, so they would have the same events; rename one");
            for (const TransitionHandle transition : state.transitions)
                checkTransition(transition);
        }
        checkObjectsOfOtherFiles();
    }

private:
    void error(const Element& element, std::string message) {
        expansion_.problems.push_back({Severity::Error, {element}, std::move(message)});
    }

    // Two levels that take turns may each have a Door.
    void checkObjectsOfOtherFiles() {
        const Machine& whole = expansion_.whole;
        std::map<std::string, std::vector<const Scope*>> byEvents;
        for (const Scope& scope : expansion_.scopes) {
            if (scope.objectName.empty())
                continue;
            std::vector<const Scope*>& others = byEvents[expansion_.eventName(scope.parent, scope.objectName)];
            const auto twin = std::ranges::find_if(others, [&](const Scope* other) {
                return other->parent != scope.parent &&
                       whole[whole.commonAncestor(other->state, scope.state)].kind == StateKind::Parallel;
            });
            if (twin != others.end())
                error(expansion_.inSource(Place{scope.state}).element,
                      fmt::format("the objects {} and {} are active together and would have the same events; rename "
                                  "one, or make the state that uses its machine an object",
                                  quote(whole.path((*twin)->state)), quote(whole.path(scope.state))));
            others.push_back(&scope);
        }
    }

    void checkUse(StateHandle handle) {
        const State& state = machine_[handle];
        const UsedFile* const file = machine_.fileUsedBy(handle);
        if (state.kind != StateKind::Plain || !state.children.empty())
            error(handle, "a state that uses a machine has that as its inside, so it can have no \"kind\" and no "
                          "states of its own");
        if (file == nullptr)
            return error(handle, quote(state.use->file) + " has not been looked for, since this machine has no folder");
        if (!file->machine) {
            error(handle, file->error);
            if (file->errorLine > 0)
                expansion_.problems.back().inUse = UsedPlace{file->path, file->errorLine};
            return;
        }
        for (const Setting& setting : state.use->settings)
            findInner(handle, "with", setting.name);
        for (const SharedVariable& shared : state.use->shared)
            checkShared(handle, shared);
        if (state.isObject())
            checkObject(handle, expansion_.interfaces.of(*file->machine));
    }

    const Variable* findInner(StateHandle state, std::string_view key, const std::string& name) {
        const std::vector<Variable>& variables = machine_.usedBy(state)->declarations.variables;
        if (const auto found = vm::findByName(variables, name, &Variable::name); found != variables.end())
            return &*found;
        error(state,
              fmt::format(R"("{}" names {}, but {} has no such variable{})", key, quote(name),
                          machine_[state].use->file, variables.empty() ? "" : suggestOrList(name, namesOf(variables))));
        return nullptr;
    }

    void checkShared(StateHandle state, const SharedVariable& shared) {
        const Variable* const inner = findInner(state, "share", shared.inner);
        const std::vector<Variable>& variables = machine_.declarations.variables;
        const auto outer = vm::findByName(variables, shared.outer, &Variable::name);
        if (outer == variables.end())
            return error(state, R"("share" names )" + quote(shared.outer) + ", but this machine has no such variable" +
                                    didYouMean(shared.outer, namesOf(variables)));
        if (inner == nullptr)
            return;
        const std::vector<Setting>& settings = machine_[state].use->settings;
        const std::string pair = quote(inner->name) + " cannot be shared with " + quote(outer->name);
        if (inner->type != outer->type)
            error(state, fmt::format("{}: its type is {}, and not {}", pair, inner->type.text(), outer->type.text()));
        else if (inner->capacity > outer->capacity)
            error(state, fmt::format("{}: it needs a capacity of {}", pair, *inner->capacity));
        else if (vm::findByName(settings, inner->name, &Setting::name) != settings.end())
            error(state, pair + R"( and also be set in "with"; give the value to )" + quote(outer->name));
        else if (inner->clamp && (inner->min || inner->max) && !outer->clamp)
            expansion_.problems.push_back(
                {Severity::Warning,
                 {state},
                 fmt::format("{} counts on \"clamp\" for {}, but {} lacks it, and its limits are the ones that apply",
                             machine_[state].use->file, quote(inner->name), quote(outer->name))});
    }

    void checkObject(StateHandle handle, const EventInterface& events) {
        const State& state = machine_[handle];
        if (!isEventName(state.name) || state.name.find('.') != std::string::npos ||
            matchesAllOf(state.name, doneEventPrefix))
            error(
                handle,
                "the name of an object begins the names of its events, so it cannot be 'done', or hold a '.' or a '*'");
        for (const std::string& emitted : events.outputs) {
            const auto hearsIt = [&](const std::string& input) {
                return events.heard.contains(input) && isInFamily(emitted, input);
            };
            if (const auto heard = std::ranges::find_if(events.inputs, hearsIt); heard != events.inputs.end())
                error(handle,
                      fmt::format(
                          "{} emits {} and listens for {}, so as an object it would hear itself; rename one of them",
                          state.use->file, quote(emitted), quote(*heard)));
        }
    }

    void checkTransition(TransitionHandle handle) {
        const Transition& transition = machine_[handle];
        const State& source = machine_[transition.source];
        const auto* done = std::get_if<Done>(&transition.trigger);
        const std::vector<std::string> outcomes =
            done != nullptr ? machine_.outcomesOf(transition.source) : std::vector<std::string>();
        if (done != nullptr && transition.source == rootState)
            error(handle, "the machine is finished when it is done, so it cannot have a \"done\" transition");
        else if (done != nullptr && !done->outcome.empty() &&
                 (!source.use || machine_.usedBy(transition.source) != nullptr) &&
                 vm::findByName(outcomes, done->outcome) == outcomes.end())
            error(handle, quote(source.name) + " has no final state called " + quote(done->outcome) +
                              (outcomes.empty() ? "" : suggestOrList(done->outcome, namesOf(outcomes))));
        for (const EventPattern& pattern : transition.patterns()) {
            if (const auto* name = std::get_if<std::string>(&pattern))
                checkEventOfObject(handle, std::string(familyOf(*name)), true);
        }
        if (!transition.isWire())
            return;
        if (!isEventName(transition.wireFrom()) || !isEventName(*transition.wireTo))
            error(handle, "each end of a wire must be one event, such as 'Gate.open'");
        checkEventOfObject(handle, *transition.wireTo, false);
    }

    // The holder can listen for all of an object's events, and send it only those that it takes in.
    void checkEventOfObject(TransitionHandle handle, const std::string& name, bool isHeard) {
        const std::size_t dot = name.find('.');
        const std::string first = name.substr(0, dot);
        if (dot == std::string::npos || declared_.contains(name))
            return;
        const auto object = outermost_.objects.find(first);
        if (object == outermost_.objects.end())
            return checkNameOfObject(handle, name, first);
        const EventInterface& events = *expansion_[object->second].events;
        if (events.hearsAll)
            return;
        std::vector<std::string> known = events.inputs;
        std::ranges::copy_if(events.automatic, std::back_inserter(known),
                             [&](const std::string& one) { return !events.hidden.contains(one); });
        if (isHeard)
            known.insert(known.begin(), events.outputs.begin(), events.outputs.end());
        const std::string own = name.substr(dot + 1);
        if (std::ranges::any_of(known, [&](const std::string& one) {
                return vm::isSameName(one, own) || isInFamily(own, one) || (isHeard && isInFamily(one, own));
            }))
            return;
        for (std::string& one : known)
            one.insert(0, first + ".");
        error(handle,
              fmt::format("the object {} {} {}{}", quote(first), isHeard ? "has no event" : "does not listen for",
                          quote(own), known.empty() ? "" : suggestOrList(name, namesOf(known))));
    }

    void checkNameOfObject(TransitionHandle handle, const std::string& name, const std::string& first) {
        if (!machine_[handle].isWire())
            return;
        Names objects;
        for (const auto& [object, scope] : outermost_.objects)
            objects.push_back(object);
        if (const auto state = outermost_.names->find(first, machine_[handle].source); state && machine_[*state].use) {
            if (!machine_[*state].isObject())
                error(handle,
                      quote(first) + R"( has no events of its own; to make it an object, give it "object": true)");
        } else if (const std::string meant = didYouMean(first, objects); !meant.empty()) {
            error(handle, "there is no object " + quote(first) + " for the event " + quote(name) + meant);
        }
    }

    Expansion& expansion_;
    const Machine& machine_;
    const Scope& outermost_;
    NameSet declared_ = [this] {
        const Names names = namesOf(machine_.declarations.events);
        return NameSet(names.begin(), names.end());
    }();
};

} // namespace

void checkUses(Expansion& expansion) {
    UseChecker(expansion).run();
}

} // namespace stateyard::compose
