// The inspector's fields for a state, or for the machine itself.
#include "core/edit/label_syntax.h"
#include "core/edit/structure.h"
#include "core/format/keys.h"
#include "editor/base/qt_conversions.h"
#include "editor/document/edit_commands.h"
#include "editor/inspector/form.h"
#include "editor/style/icons.h"
#include "editor/widgets/widgets.h"

namespace stateyard::inspector {
namespace {

constexpr int farthest = 10'000'000;
constexpr std::size_t maxListed = 60;

void addKind(Form& form, StateHandle handle) {
    const auto kind = propertyOf(handle).as<std::string>(
        [](const State& state) { return std::string(format::stateKindNames[static_cast<std::size_t>(state.kind)]); },
        [](State& state, const std::string& name) {
            state.kind = static_cast<StateKind>(std::ranges::find(format::stateKindNames, name) -
                                                format::stateKindNames.begin());
        });
    form.addOptions("Kind", kind, [&machine = form.document().machine(), handle] {
        Form::Options options{{handle == rootState ? "One state at a time" : "Plain", ""},
                              {"Parallel: all regions at once", "parallel"}};
        if (handle != rootState && machine[handle].children.empty())
            options.insert(
                options.end(),
                {{"Final", "final"}, {"Choice", "choice"}, {"History", "history"}, {"Deep history", "deepHistory"}});
        return options;
    });
}

void addInitial(Form& form, StateHandle handle) {
    const document::Document& document = form.document();
    const auto initial = propertyOf(handle).as<std::string>(
        [&document, handle](const State& state) {
            return edit::referencesText(document.names(), state.initial, handle);
        },
        [&document, handle](State& state, const std::string& text) {
            state.initial = edit::parseReferences(document.names(), text, handle);
        });
    form.addLine("Initial state", initial,
                 document.machine()[handle].kind == StateKind::Parallel ? "each region's initial state"
                                                                        : "the first one inside");
}

// A line for each, which selects it, with arrows that change its priority.
template <typename Handle, typename Describe>
void addOrderedList(Form& form, const std::vector<Handle>& handles, Describe describe, std::size_t first = 0) {
    document::Document& document = form.document();
    for (std::size_t position = 0; position < std::min(handles.size(), maxListed); ++position) {
        const Handle handle = handles[position];
        const auto arrow = [&](const QString& iconName, const QString& purpose, std::size_t to) {
            QToolButton* button = widgets::makeIconButton(iconName, purpose, [&document, handle, to = first + to] {
                document.edit("Change order", [&](edit::Draft& draft) { edit::reorder(draft, handle, to); });
            });
            button->setEnabled(to < handles.size());
            form.addWidget(button);
        };
        form.addRow([&] {
            const auto reveal = [&document, handle] { document.reveal({handle}); };
            form.addWidget(widgets::makeRowButton(describe(handle).simplified(), reveal), 1);
            arrow("up", "Earlier", position - 1);
            arrow("down", "Later", position + 1);
        });
    }
    if (handles.size() > maxListed)
        form.addWidget(widgets::makeLabel(QString("and %1 more").arg(handles.size() - maxListed), "quiet"));
}

void addTransitionList(Form& form, StateHandle handle) {
    document::Document& document = form.document();
    const auto describe = [&document](TransitionHandle own) {
        const Transition& transition = document.machine()[own];
        if (transition.isWire())
            return toQt(transition.wireFrom() + " → " + *transition.wireTo);
        const std::string targets = edit::targetsText(document.names(), transition);
        const std::string text =
            (transition.caption.empty() ? edit::withForeignCodeShortened(edit::labelText(document.names(), transition))
                                        : transition.caption) +
            (targets.empty() ? "" : " → " + targets);
        return text.empty() ? QString("always") : toQt(text);
    };
    form.dependsOn([handle, describe](const Machine& machine) {
        std::vector<std::pair<TransitionHandle, QString>> lines;
        for (const TransitionHandle own : machine[handle].transitions)
            lines.emplace_back(own, lines.size() < maxListed || machine[own].isWire() ? describe(own) : QString());
        return lines;
    });
    form.addCaption(handle == rootState ? "Transitions from any state" : "Transitions, in the order tried");
    const std::vector<TransitionHandle>& all = document.machine()[handle].transitions;
    const auto firstWire =
        std::ranges::find_if(all, [&](TransitionHandle own) { return document.machine()[own].isWire(); });
    addOrderedList(form, std::vector(all.begin(), firstWire), describe);
    form.addWidget(widgets::makeButton("Add a transition", [&document] { emit document.newTransitionRequested(); }));
    if (firstWire == all.end())
        return;
    form.addCaption("Wires, in the order followed");
    addOrderedList(form, std::vector(firstWire, all.end()), describe,
                   static_cast<std::size_t>(firstWire - all.begin()));
}

void addChildList(Form& form, StateHandle handle) {
    const Machine& machine = form.document().machine();
    if (machine[handle].children.size() < 2)
        return;
    form.addCaption(machine[handle].kind == StateKind::Parallel ? "Regions, in the order run" : "States inside");
    addOrderedList(form, machine[handle].children, [&machine](StateHandle child) { return toQt(machine[child].name); });
}

void addGeometry(Form& form, StateHandle handle) {
    const auto box = propertyOf(handle).as<Box>([](const State& state) { return state.view.value_or(Box{}); },
                                                [](State& state, const Box& view) { state.view = view; });
    form.addRow([&] {
        form.addInteger("X", box.member(&Box::x), -farthest, farthest);
        form.addInteger("Y", box.member(&Box::y), -farthest, farthest);
        form.addInteger("Width", box.member(&Box::w), 1, farthest);
        form.addInteger("Height", box.member(&Box::h), 1, farthest);
    });
}

void addCodeFields(Form& form, StateHandle handle) {
    const State& state = form.document().machine()[handle];
    const Property<State> whole = propertyOf(handle);
    const bool isMachine = handle == rootState;
    // Code that can never run is offered only where a file already has it.
    if (!state.isHistory() || state.hasCode()) {
        form.addCode(isMachine ? "At the start" : "On entry", CodePart::Entry, whole.member(&State::entry), "no code");
        if (!state.initialAction.empty() || (!isMachine && !state.children.empty()))
            form.addCode("On entering the initial state", CodePart::Initial, whole.member(&State::initialAction),
                         "no code");
        form.addCode("On each update", CodePart::Update, whole.member(&State::update), "no code");
        if (!isMachine || !state.exit.empty())
            form.addCode("On exit", CodePart::Exit, whole.member(&State::exit), "no code");
    }
}

QString headingOf(const Machine& machine, StateHandle handle) {
    if (machine[handle].use)
        return machine[handle].isObject() ? "Object" : "Use of a machine";
    return handle == rootState ? "Machine" : "State";
}

void addCapacities(Form& form) {
    const auto capacities = declarationsProperty().member(&Declarations::capacities);
    form.addCaption("Capacity of each instance");
    form.addRow([&] {
        form.addInteger("Raised events", capacities.member(&Capacities::raised), 1, Capacities::largest);
        form.addInteger("Sent events", capacities.member(&Capacities::sent), 1, Capacities::largest);
    });
    form.addRow([&] {
        form.addInteger("Delayed events", capacities.member(&Capacities::delayed), 1, Capacities::largest);
        form.addInteger("Bytes in a string", capacities.member(&Capacities::stringBytes), 1, Capacities::largest);
    });
}

} // namespace

void fillStateForm(Form& form, StateHandle handle) {
    const Machine& machine = form.document().machine();
    const State& state = machine[handle];
    const Property<State> whole = propertyOf(handle);
    const bool isMachine = handle == rootState;
    form.dependsOn([handle](const Machine& now) {
        std::vector<std::pair<StateHandle, std::string>> children;
        for (const StateHandle child : now[handle].children)
            children.emplace_back(child, now[child].name);
        return std::tuple(now[handle].kind, children, now[handle].use.has_value(), now[handle].isObject());
    });

    form.addHeading(isMachine ? "machine" : style::iconName(state), headingOf(machine, handle));
    form.addUnknownKeys(whole.member(&State::extra));
    form.addUnknownKeys(whole.member(&State::viewExtra));
    Property<std::string> name = whole.member(&State::name);
    name.set = [handle](edit::Draft& draft, const std::string& text) {
        draft.state(handle).name = edit::storedName(handle, text);
    };
    name.check = [&machine, handle](const std::string& text) {
        return edit::whyNotRename(machine, handle, edit::storedName(handle, text));
    };
    form.addLine("Name", name);
    if (!isMachine || state.hasCode() || !state.caption.empty())
        form.addLine("Caption", whole.member(&State::caption), "a few words, shown in place of the code");
    if (state.use)
        addUseFields(form, handle);
    if (!state.use || state.kind != StateKind::Plain)
        addKind(form, handle);
    if (!state.children.empty() || !state.initial.empty())
        addInitial(form, handle);
    form.addText("Note", whole.member(&State::note), "shown on the canvas");
    if (!isMachine)
        addColourButtons(form);
    addCodeFields(form, handle);
    // A final state at the top ends the machine.
    if (state.kind != StateKind::Final || state.parent != rootState || !state.transitions.empty())
        addTransitionList(form, handle);
    addChildList(form, handle);
    form.addForeignParts(whole.member(&State::foreign));
    if (isMachine) {
        addCapacities(form);
        form.addCaption("Identity");
    } else {
        if (!state.isHistory()) {
            form.addCaption("For the checker");
            form.addCheckBox("Must always stay reachable", whole.member(&State::staysReachable));
            form.addCheckBox("This is an ending", whole.member(&State::isEnding));
        }
        form.addCaption("Position and identity");
        addGeometry(form, handle);
    }
    form.addLine("Id for saved games", whole.member(&State::id), "automatic");
}

} // namespace stateyard::inspector
