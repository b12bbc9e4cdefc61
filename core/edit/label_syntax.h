// A transition as one line, `event 30% [guard] / action`, and lists of names as people type them.
#pragma once

#include "core/model/state_names.h"
#include "core/support/expected.h"

namespace stateyard::edit {

// "hit, burn", "after 3s", or nothing for an eventless transition.
std::string triggerText(const StateNames& names, const Transition& transition);
std::string labelText(const StateNames& names, const Transition& transition);
// For all the transitions of a state, whose alternatives are better found once.
std::string labelText(const StateNames& names, const Transition& transition,
                      const std::vector<TransitionHandle>& alternatives);
// "30 %" where the weights of all its alternatives are numbers or constants, and else "weight(rage * 2)".
std::string shareText(const Machine& machine, TransitionHandle transition,
                      const std::vector<TransitionHandle>& alternatives);
// What a diagram calls a transition of this state that has neither trigger nor guard.
std::string_view wordForEventless(const State& source);

// The foreign parts of a state that another engine would act on, as foreign code, one a line.
std::string foreignPartsText(const State& state);
// The code with each foreign part cut down to the start of its text, on one line, between ‹ and ›.
std::string withForeignCodeShortened(std::string_view code);
constexpr std::string_view foreignCodeMark = "‹";

// Views into a line that may be half typed.
struct LabelParts {
    std::string_view trigger;
    std::optional<std::string_view> delay{};  // within the trigger
    std::optional<std::string_view> weight{}; // the 30 of 30%, or what is inside weight( )
    std::optional<std::string_view> guard{};
    std::optional<std::string_view> action{};
    std::string_view fault{};
};

LabelParts splitLabel(std::string_view line);

// `transition` with its trigger, weight, guard and action taken from the line, or what is wrong with the line.
Expected<Transition, std::string> withLabel(const StateNames& names, Transition transition, std::string_view line);

// Commas separate. An item that could be misread goes in quotes.
std::string joinList(const std::vector<std::string>& items);
std::vector<std::string> splitList(std::string_view text);

std::string referencesText(const StateNames& names, const std::vector<StateRef>& references, StateHandle from);
// With the rest of the path, where a target lies inside a used machine.
std::string targetsText(const StateNames& names, const Transition& transition);
std::vector<StateRef> parseReferences(const StateNames& names, std::string_view text, StateHandle from);
OnEvents parseEvents(const StateNames& names, std::string_view text, StateHandle from);

} // namespace stateyard::edit
