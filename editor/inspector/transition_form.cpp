// The inspector's fields for a transition.
#include "core/edit/label_syntax.h"
#include "core/edit/structure.h"
#include "core/model/transition_groups.h"
#include "editor/base/qt_conversions.h"
#include "editor/document/arrange_commands.h"
#include "editor/document/edit_commands.h"
#include "editor/inspector/form.h"
#include "editor/widgets/widgets.h"

namespace stateyard::inspector {
namespace {

std::string triggerKindOf(const Transition& transition) {
    if (const auto* timer = std::get_if<Timer>(&transition.trigger))
        return timer->repeats ? "every" : "after";
    if (std::holds_alternative<Done>(transition.trigger))
        return "done";
    return std::holds_alternative<OnEvents>(transition.trigger) ? "on" : "";
}

void setTriggerKind(Transition& transition, const std::string& kind) {
    if (kind == triggerKindOf(transition))
        return;
    const auto* timer = std::get_if<Timer>(&transition.trigger);
    if (kind.empty())
        transition.trigger = Eventless{};
    else if (kind == "on")
        transition.trigger = OnEvents{};
    else if (kind == "done")
        transition.trigger = Done{};
    else
        transition.trigger = Timer{timer != nullptr ? timer->seconds : "1s", kind == "every"};
}

void addOutcome(Form& form, TransitionHandle handle) {
    const auto outcome = propertyOf(handle).as<std::string>(
        [](const Transition& transition) { return std::get<Done>(transition.trigger).outcome; },
        [](Transition& transition, const std::string& name) { transition.trigger = Done{name}; });
    form.addOptions("Outcome", outcome, [&machine = form.document().machine(), handle] {
        Form::Options options{{"Any", ""}};
        for (const std::string& name : machine.outcomesOf(machine[handle].source))
            options.emplace_back(toQt(name), name);
        return options;
    });
}

void addTrigger(Form& form, TransitionHandle handle) {
    const document::Document& document = form.document();
    const Property<Transition> whole = propertyOf(handle);
    form.addOptions("Trigger", whole.as<std::string>(triggerKindOf, setTriggerKind),
                    [&machine = document.machine(), handle] {
                        Form::Options kinds{{"On an event", "on"},
                                            {"After a time", "after"},
                                            {"Repeatedly, on a timer", "every"},
                                            {"As soon as the guard is true", ""}};
                        const StateHandle source = machine[handle].source;
                        if (std::holds_alternative<Done>(machine[handle].trigger) ||
                            (source != rootState && (machine[source].use || !machine[source].children.empty())))
                            kinds.emplace_back("When the state is done", "done");
                        return kinds;
                    });
    const Trigger& trigger = document.machine()[handle].trigger;
    if (std::holds_alternative<OnEvents>(trigger)) {
        form.addLine(
            "Event",
            whole.as<std::string>(
                [&document](const Transition& transition) { return edit::triggerText(document.names(), transition); },
                [&document](Transition& transition, const std::string& text) {
                    transition.trigger = edit::parseEvents(document.names(), text, transition.source);
                }),
            "one, or several with commas");
    } else if (std::holds_alternative<Done>(trigger)) {
        addOutcome(form, handle);
    } else if (std::holds_alternative<Timer>(trigger)) {
        form.addCode("Time", CodePart::Delay,
                     whole.as<std::string>(
                         [](const Transition& transition) { return std::get<Timer>(transition.trigger).seconds; },
                         [](Transition& transition, const std::string& text) {
                             std::get<Timer>(transition.trigger).seconds = text;
                         }),
                     "3s, 250ms or an expression");
    }
}

void addPriority(Form& form, TransitionHandle handle) {
    document::Document& document = form.document();
    const std::vector<TransitionHandle> rivals = competingTransitions(document.machine(), handle);
    const auto rank = std::ranges::find(rivals, handle) - rivals.begin() + 1;
    if (rivals.size() < 2)
        return;
    form.addRow([&] {
        QLabel* text = widgets::makeLabel(QString("Priority %1 of %2").arg(rank).arg(rivals.size()));
        text->setMinimumHeight(26);
        form.addWidget(text, 1);
        form.addWidget(widgets::makeIconButton("up", "Raise priority",
                                               [&document, handle] { document::shiftPriority(document, handle, -1); }));
        form.addWidget(widgets::makeIconButton("down", "Lower priority",
                                               [&document, handle] { document::shiftPriority(document, handle, 1); }));
    });
}

void addEnds(Form& form, TransitionHandle handle) {
    const document::Document& document = form.document();
    const auto spellSource = [&document, handle](const Machine& machine) {
        const StateHandle source = machine[handle].source;
        return source == rootState ? std::string() : document.names().spell(source, rootState);
    };
    const auto setSource = [&document, handle](edit::Draft& draft, const std::string& text) {
        edit::changeSource(draft, handle, document.names().find(text, rootState).value_or(rootState));
    };
    const auto checkSource = [&document](const std::string& text) {
        return text.empty() || document.names().find(text, rootState)
                   ? std::nullopt
                   : std::optional(document.names().whyNotFound(text));
    };
    const auto targets = propertyOf(handle).as<std::string>(
        [&document](const Transition& transition) { return edit::targetsText(document.names(), transition); },
        [&document](Transition& transition, const std::string& text) {
            document.names().aim(transition, edit::splitList(text));
        });
    form.addRow([&] {
        form.addLine("From", {spellSource, setSource, checkSource}, "any state");
        form.addLine("To", targets, "no target");
    });
}

} // namespace

void fillTransitionForm(Form& form, TransitionHandle handle) {
    document::Document& document = form.document();
    const Transition& transition = document.machine()[handle];
    if (transition.isWire())
        return fillWireForm(form, handle);
    const Property<Transition> whole = propertyOf(handle);
    form.dependsOn([handle](const Machine& machine) {
        return std::tuple(machine[handle].trigger.index(), machine[handle].isPinned(),
                          competingTransitions(machine, handle));
    });

    form.addHeading("transition", "Transition");
    form.addUnknownKeys(whole.member(&Transition::extra));
    form.addUnknownKeys(whole.member(&Transition::viewExtra));
    addEnds(form, handle);
    form.addLine("Caption", whole.member(&Transition::caption), "a few words, shown in place of the code");
    addTrigger(form, handle);
    form.addCode("Guard", CodePart::Guard, whole.member(&Transition::guard), "always true");
    form.addCode("Weight", CodePart::Weight, whole.member(&Transition::weight), "for a random choice, such as 30");
    form.addCode("Action", CodePart::Action, whole.member(&Transition::action), "no code");
    addPriority(form, handle);
    form.addCheckBox("Internal: stay in the source state", whole.member(&Transition::internal));
    form.addText("Note", whole.member(&Transition::note), "shown on the label");
    if (std::holds_alternative<Timer>(transition.trigger) || !transition.id.empty())
        form.addLine("Id for saved games", whole.member(&Transition::id), "automatic");
    form.addForeignParts(whole.member(&Transition::foreign));
    if (transition.isPinned())
        form.addWidget(
            widgets::makeButton("Route automatically", [&document] { document::straightenSelection(document); }));
}

} // namespace stateyard::inspector
