// Writes the states, and says with SCXML's means what it lacks: update code and the machine's own parts.
#include "core/exchange/common/machine_queries.h"
#include "core/exchange/scxml/constants.h"
#include "core/exchange/scxml/creator_geometry.h"
#include "core/exchange/scxml/export_context.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace stateyard::exchange::scxml {
namespace {

constexpr int frameMargin = 50;

const char* tagFor(const State& state) {
    if (state.isHistory())
        return "history";
    if (state.kind == StateKind::Final)
        return "final";
    return state.kind == StateKind::Parallel ? "parallel" : "state";
}

void dropIfEmpty(pugi::xml_node element) {
    if (element.first_child().empty())
        element.parent().remove_child(element);
}

class StateWriter {
public:
    StateWriter(ExportContext& context, pugi::xml_node root)
        : context_(context), machine_(context.machine), root_(root) {
        for (const StateHandle state : machine_.subtree()) {
            if (context.blockAt({state, CodePart::Update}) != nullptr && !machine_[state].isHistory() &&
                !isFinish(state))
                updated_.push_back(state);
        }
    }

    void writeMachine() {
        if (needsWrapper())
            writeWrapper();
        else
            writeInside(root_, rootState);
    }

private:
    bool isFinish(StateHandle state) const {
        return machine_[state].kind == StateKind::Final && machine_[state].parent == rootState;
    }

    bool needsWrapper() const {
        const State& own = machine_[rootState];
        return own.kind == StateKind::Parallel || !context_.machineEntry.empty() || !own.initialAction.empty() ||
               !own.transitions.empty() || !updated_.empty() ||
               std::ranges::any_of(own.children, [this](StateHandle child) { return machine_[child].isHistory(); });
    }

    pugi::xml_node addStandIn(pugi::xml_node parent, const char* tag, const char* id, int margin) const {
        const pugi::xml_node element = parent.append_child(tag);
        setAttribute(element, "id", id);
        if (margin > 0)
            writeFrame(element, machine_, margin);
        return element;
    }

    // Top-level final states stand outside it, since only there do they finish the machine.
    void writeWrapper() {
        const std::vector<StateHandle> starts = machine_.startsOf(rootState);
        const bool endsAtOnce = !starts.empty() && isFinish(starts[0]);
        if (endsAtOnce)
            context_.noteLoss("the machine starts in a final state, so other engines do not run its own entry code");
        setAttribute(root_, "initial", endsAtOnce ? context_.idOf(starts[0]) : wrapperId);
        pugi::xml_node wrapper = addStandIn(root_, "state", wrapperId, 2 * frameMargin);
        writeCode(wrapper, rootState);
        writeUpdate(wrapper);
        if (machine_[rootState].kind == StateKind::Parallel) {
            writeRegions(wrapper);
            return;
        }
        if (!endsAtOnce)
            writeStart(wrapper, rootState, context_.idsOf(startsOf(rootState)));
        writeTransitions(context_, wrapper, rootState);
        for (const StateHandle child : machine_[rootState].children)
            writeState(isFinish(child) ? root_ : wrapper, child);
    }

    void writeRegions(pugi::xml_node wrapper) {
        noteParallelStart(rootState);
        noteParallelRegions(rootState);
        if (!machine_[rootState].initialAction.empty())
            writeStart(wrapper, rootState, regionsId);
        if (canBeDone(rootState)) {
            const pugi::xml_node finish = wrapper.append_child("transition");
            setAttribute(finish, "event", std::string(doneEventPrefix) + regionsId);
            setAttribute(finish, "target", finishId);
            setAttribute(finish, "type", "internal");
            addStandIn(root_, "final", finishId, 0);
            context_.noteLoss(fmt::format(
                "when all regions are done, other engines leave them for the state '{}', and so run their exit code",
                finishId));
        }
        writeTransitions(context_, wrapper, rootState);
        const pugi::xml_node regions = addStandIn(wrapper, "parallel", regionsId, frameMargin);
        for (const StateHandle child : machine_[rootState].children) {
            if (machine_[child].isHistory())
                context_.noteLoss(
                    "on other engines a history state of the parallel machine itself remembers; here it never does");
            writeState(regions, child);
        }
    }

    bool canBeDone(StateHandle state) const {
        const std::vector<StateHandle>& children = machine_[state].children;
        if (machine_[state].kind != StateKind::Parallel)
            return std::ranges::any_of(children,
                                       [this](StateHandle one) { return machine_[one].kind == StateKind::Final; });
        return !children.empty() && std::ranges::all_of(children, [this](StateHandle one) {
            return machine_[one].isHistory() || canBeDone(one);
        });
    }

    void writeState(pugi::xml_node parent, StateHandle handle) {
        const State& state = machine_[handle];
        const pugi::xml_node element = parent.append_child(tagFor(state));
        setAttribute(element, "id", context_.idOf(handle));
        writeGeometry(element, state);
        if (state.isHistory())
            writeHistory(element, handle);
        else
            writeCode(element, handle);
        writeForeignParts(context_, element, state.foreign);
        if (!state.isHistory())
            writeInside(element, handle);
    }

    void writeInside(pugi::xml_node element, StateHandle handle) {
        const State& state = machine_[handle];
        if (state.kind == StateKind::Parallel) {
            noteParallelStart(handle);
            noteParallelRegions(handle);
        } else if (!state.children.empty() && element.child("initial").empty()) {
            writeStart(element, handle, context_.idsOf(startsOf(handle)));
        }
        if (state.kind != StateKind::Final)
            writeTransitions(context_, element, handle);
        for (const StateHandle child : state.children)
            writeState(element, child);
        if (handle != rootState)
            hoistFromFinals(element, handle);
    }

    // <final> can have no transitions, so they lead its parent's.
    void hoistFromFinals(pugi::xml_node element, StateHandle parent) {
        const pugi::xml_node firstOwn = element.child("transition");
        pugi::xml_node final = element.child("final");
        for (const StateHandle child : machine_[parent].children) {
            if (machine_[child].kind != StateKind::Final)
                continue;
            writeTransitions(context_, final, child);
            while (!final.child("transition").empty()) {
                const pugi::xml_node moved = firstOwn.empty()
                                                 ? element.append_move(final.child("transition"))
                                                 : element.insert_move_before(final.child("transition"), firstOwn);
                prependCondition(moved, "In('" + context_.idOf(child) + "')");
                setAttribute(moved, "type", "internal");
            }
            final = final.next_sibling("final");
        }
    }

    void writeCode(pugi::xml_node element, StateHandle state) {
        const pugi::xml_node entry = element.append_child("onentry");
        writeContent(context_, entry, {state, CodePart::Entry});
        dropIfEmpty(entry);
        const pugi::xml_node exit = element.append_child("onexit");
        if (state != rootState)
            writeContent(context_, exit, {state, CodePart::Exit});
        if (isFinish(state) && !exit.first_child().empty())
            context_.noteLoss("other engines run the exit code of " + quote(machine_[state].name) +
                              " as the machine finishes");
        dropIfEmpty(exit);
    }

    std::vector<StateRef> startsOf(StateHandle state) const {
        const std::vector<StateHandle> usual = machine_.startsOf(state);
        return machine_[state].initial.empty() ? std::vector<StateRef>(usual.begin(), usual.end())
                                               : machine_[state].initial;
    }

    void writeStart(pugi::xml_node element, StateHandle state, const std::string& targets) {
        if (targets.empty())
            return;
        if (machine_[state].initialAction.empty()) {
            setAttribute(element, "initial", targets);
            return;
        }
        const pugi::xml_node transition = element.append_child("initial").append_child("transition");
        setAttribute(transition, "target", targets);
        writeContent(context_, transition, {state, CodePart::Initial});
    }

    void noteParallelStart(StateHandle handle) {
        const State& state = machine_[handle];
        if (!state.initial.empty() || (!state.initialAction.empty() && handle != rootState))
            context_.noteLoss(
                "a parallel state has no start of its own in SCXML, so other engines start each region of " +
                quote(state.name) + " as usual");
    }

    // The file cannot raise the missing event itself: an engine that follows the standard's text would get it twice.
    void noteParallelRegions(StateHandle handle) {
        const auto isParallel = [this](StateHandle region) { return machine_[region].kind == StateKind::Parallel; };
        if (std::ranges::any_of(machine_[handle].children, isParallel) && canBeDone(handle))
            context_.noteLoss(
                fmt::format("on engines that follow appendix D of the standard, such as Qt's, {} is not done "
                            "if its last region to finish is itself parallel",
                            quote(machine_[handle].name)));
    }

    // SCXML demands a default.
    void writeHistory(pugi::xml_node element, StateHandle handle) {
        const State& state = machine_[handle];
        setAttribute(element, "type", state.kind == StateKind::DeepHistory ? "deep" : "shallow");
        if (state.hasCode())
            context_.noteLoss("the code of the history state " + quote(state.name) + ", which never runs, is left out");
        writeTransitions(context_, element, handle);
        if (state.transitions.empty())
            setAttribute(element.append_child("transition"), "target", context_.idsOf(usualStartOf(state.parent)));
    }

    std::vector<StateRef> usualStartOf(StateHandle handle) const {
        const State& state = machine_[handle];
        const std::vector<StateHandle> initial = resolvedStates(state.initial);
        if (!initial.empty() && (!machine_[initial[0]].isHistory() || machine_[initial[0]].parent != handle))
            return state.initial;
        return defaultChildrenOf(machine_, handle);
    }

    void writeUpdate(pugi::xml_node wrapper) {
        if (updated_.empty())
            return;
        pugi::xml_node transition = wrapper.append_child("transition");
        setAttribute(transition, "event", updateEvent);
        for (const StateHandle state : updated_) {
            const pugi::xml_node holder = state == rootState ? transition : transition.append_child("if");
            if (state != rootState)
                setAttribute(holder, "cond", "In('" + context_.idOf(state) + "')");
            writeContent(context_, holder, {state, CodePart::Update});
        }
        context_.noteLoss(
            fmt::format("on other engines, update code runs when you send '{}' with the field 'dt'", updateEvent));
    }

    ExportContext& context_;
    const Machine& machine_;
    pugi::xml_node root_;
    std::vector<StateHandle> updated_;
};

} // namespace

void writeStates(ExportContext& context, pugi::xml_node root) {
    StateWriter(context, root).writeMachine();
}

} // namespace stateyard::exchange::scxml
