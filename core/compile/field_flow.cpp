#include "core/compile/field_flow.h"

#include "core/support/text.h"
#include "runtime/vm/tables.h"

namespace stateyard::compile {

// Marks every state that a transition may enter, and goes on through the choices among them.
class FieldFlow::Spread {
public:
    Spread(const Context& context, std::vector<MissingFieldCause>& marks)
        : context_(context), tables_(context.tables), marks_(marks), enteredAsUsual_(marks.size()) {}

    void fromStart() {
        spoiler_ = {MissingFieldCause::Start};
        enterAsUsual(0);
        followChoices();
    }

    void from(std::uint32_t transition, MissingFieldCause cause) {
        spoiler_ = cause;
        take(transition);
        followChoices();
    }

private:
    void take(std::uint32_t id) {
        const vm::Transition& transition = tables_.transitions[id];
        if (transition.domain != vm::none)
            enterTargets(transition.targets, transition.domain);
    }

    void followChoices() {
        while (!choices_.empty()) {
            const vm::State& choice = tables_.states[choices_.back()];
            choices_.pop_back();
            for (const std::uint32_t transition : choice.eventless.of(tables_.lists))
                take(transition);
        }
    }

    void mark(std::uint32_t state) {
        if (marks_[state])
            return;
        marks_[state] = spoiler_;
        if (context_.stateAt(state).kind == StateKind::Choice)
            choices_.push_back(state);
    }

    template <typename Visit>
    void forEachChild(std::uint32_t state, Visit visit) {
        for (std::uint32_t child = state + 1; child < tables_.states[state].end; child = tables_.states[child].end) {
            if (!tables_.states[child].isHistory())
                visit(child);
        }
    }

    void enterTargets(vm::Range range, std::uint32_t outer) {
        const auto targets = range.of(tables_.lists);
        const auto enterIfUnaimed = [&](std::uint32_t region) {
            if (std::ranges::none_of(targets, [&](std::uint32_t target) { return tables_.contains(region, target); }))
                enterAsUsual(region);
        };
        for (const std::uint32_t target : targets) {
            enterAsUsual(target);
            for (std::uint32_t state = target; state != outer;) {
                state = tables_.states[state].parent;
                if (state != outer)
                    mark(state);
                if (tables_.states[state].shape == vm::Shape::Parallel)
                    forEachChild(state, enterIfUnaimed);
            }
        }
    }

    void enterAsUsual(std::uint32_t state) {
        if (enteredAsUsual_[state])
            return;
        enteredAsUsual_[state] = true;
        mark(state);
        const vm::State& row = tables_.states[state];
        const auto enter = [this](std::uint32_t child) { enterAsUsual(child); };
        enterTargets(row.initial, row.isHistory() ? row.parent : state);
        if (row.shape == vm::Shape::Parallel && row.initial.count == 0)
            forEachChild(state, enter);
        if (row.shape == vm::Shape::History)
            forEachChild(row.parent, enter);
        if (row.shape == vm::Shape::DeepHistory) {
            for (std::uint32_t inner = row.parent + 1; inner < tables_.states[row.parent].end; ++inner)
                mark(inner);
        }
    }

    const Context& context_;
    const vm::Tables& tables_;
    std::vector<MissingFieldCause>& marks_;
    std::vector<bool> enteredAsUsual_;
    std::vector<std::uint32_t> choices_;
    MissingFieldCause spoiler_;
};

FieldFlow::FieldFlow(const Context& context) : context_(context), fieldsByKey_(context.tables.fieldNames.size()) {
    for (const vm::Event& event : context.tables.events) {
        for (const vm::Cell& field : event.fields)
            fieldsByKey_[field.key] = &field;
    }
}

Expected<vm::Cell, std::string> FieldFlow::find(const Place& place, std::string_view name) {
    if (place.part == CodePart::Update || place.part == CodePart::Exit)
        return "an event's fields cannot be read in " + std::string(nameOf(place.part)) +
               "; copy it to a variable in the transition";
    MissingFieldCause cause;
    for (const vm::Cell* field : fieldsByKey_) {
        if (!vm::isSameName(name, field->name))
            continue;
        const MissingFieldCause found = causeAt(place, field->key);
        if (!found)
            return *field;
        // A clash of types is to blame only if every way here has the field.
        if (!cause || declares(cause, name))
            cause = found;
    }
    if (cause)
        return explain(cause, name);
    const std::string suggestion = didYouMean(name, namesOf(context_.tables.fieldNames));
    return "no event declares a field " + quote(name) +
           (suggestion.empty() ? "; declare the event, and give it that field" : suggestion);
}

bool FieldFlow::declares(MissingFieldCause cause, std::string_view name) const {
    if (cause.kind != MissingFieldCause::Event)
        return false;
    const std::vector<vm::Cell>& fields = context_.tables.events[cause.event].fields;
    return std::ranges::find(fields, name, &vm::Cell::name) != fields.end();
}

std::string FieldFlow::explain(MissingFieldCause cause, std::string_view name) const {
    const std::string lead = "the field " + quote(name) + " cannot be read here: ";
    if (cause.kind == MissingFieldCause::Start)
        return lead + "the start leads here, with no event";
    if (cause.kind == MissingFieldCause::NoEvent)
        return lead + "a transition without an event leads here";
    if (cause.event == vm::unknownEvent)
        return lead + "'*' lets any event lead here";
    return lead + "event " + quote(context_.tables.events[cause.event].name) +
           (declares(cause, name) ? " leads here and gives it another type" : " leads here and does not declare it");
}

// Whether the transition is taken for the same event that entered its source.
bool FieldFlow::continuesEntry(std::uint32_t transition) const {
    const State& source = context_.stateAt(context_.tables.transitions[transition].source);
    return std::holds_alternative<Eventless>(context_.transitionAt(transition).trigger) &&
           (source.kind == StateKind::Choice || source.isHistory());
}

FieldFlow::MissingFieldCause FieldFlow::causeAt(const Place& place, std::uint32_t key) {
    const auto* transition = std::get_if<TransitionHandle>(&place.element);
    if (transition != nullptr && place.part != CodePart::Delay && !continuesEntry(context_.idOf(*transition)))
        return causeOfTrigger(context_.idOf(*transition), key);
    return causesOfEntry(key)[context_.idOf(scopeOf(context_.machine, place.element))];
}

FieldFlow::MissingFieldCause FieldFlow::causeOfTrigger(std::uint32_t transition, std::uint32_t key) const {
    if (!std::holds_alternative<OnEvents>(context_.transitionAt(transition).trigger))
        return {MissingFieldCause::NoEvent};
    for (const vm::Range heard : context_.eventsMatched[transition]) {
        for (std::uint32_t event = heard.first; event - heard.first < heard.count; ++event) {
            const auto& fields = context_.tables.events[event].fields;
            if (!context_.isOnlyFamilyName[event] && std::ranges::find(fields, key, &vm::Cell::key) == fields.end())
                return {MissingFieldCause::Event, event};
        }
    }
    return {};
}

const std::vector<FieldFlow::MissingFieldCause>& FieldFlow::causesOfEntry(std::uint32_t key) {
    const auto [entry, isNew] = entryCauses_.try_emplace(key, context_.tables.states.size());
    if (isNew) {
        Spread spread(context_, entry->second);
        spread.fromStart();
        for (std::uint32_t transition = 0; transition < context_.tables.transitions.size(); ++transition) {
            if (const MissingFieldCause cause =
                    continuesEntry(transition) ? MissingFieldCause{} : causeOfTrigger(transition, key))
                spread.from(transition, cause);
        }
    }
    return entry->second;
}

} // namespace stateyard::compile
