// What an engine that runs the exported file does otherwise than Stateyard, as far as it touches this machine.
#include "core/exchange/scxml/writing.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace stateyard::scxml {
namespace {

void noteDeclarations(Writing& writing) {
    const Declarations& declarations = writing.machine.declarations;
    const auto isLimited = [](const auto& value) { return value.min || value.max; };
    if (std::ranges::any_of(declarations.variables,
                            [&](const Variable& one) { return isLimited(one) && !one.clamp; }) ||
        std::ranges::any_of(declarations.events,
                            [&](const Event& one) { return std::ranges::any_of(one.fields, isLimited); }))
        writing.lose("other engines do not refuse a value outside its min and max");
    if (!declarations.invariants.empty())
        writing.lose("other engines do not check the invariants");
    if (!declarations.functions.empty())
        writing.lose("host functions are <data> that do nothing; put the game's own in their place");
}

void noteRenamed(Writing& writing, const Renaming& renaming, std::string_view what) {
    std::vector<std::string> changes;
    for (const auto& [name, written] : renaming.all()) {
        if (name != written && name != written + "_")
            changes.push_back(quote(name) + " is " + quote(written));
    }
    if (!changes.empty())
        writing.lose(fmt::format("SCXML does not allow some names of {}, so {}", what, fmt::join(changes, ", ")));
}

// Without foreign code a changed id harms nothing, since every reference to it changes too.
void noteRenamedStates(Writing& writing) {
    constexpr std::size_t mostListed = 8;
    std::vector<std::string> changes;
    for (const StateHandle state : writing.machine.subtree()) {
        if (const std::string& name = writing.machine[state].name; state != rootState && name != writing.idOf(state))
            changes.push_back(quote(name) + " is " + quote(writing.idOf(state)));
    }
    if (changes.empty() || !writing.hasForeignCode)
        return;
    const std::size_t listed = std::min(changes.size(), mostListed);
    writing.lose(fmt::format("some states need other ids in SCXML, so mend any foreign code that names them: {}{}",
                             fmt::join(std::span(changes).first(listed), ", "),
                             listed < changes.size() ? fmt::format(", and {} more", changes.size() - listed) : ""));
}

void noteNode(Writing& writing, const Place& place, const Expr& node) {
    if (node.kind == ExprKind::Call && (node.text == "random" || node.text == "randomInt"))
        writing.lose("other engines draw other random numbers");
    else if (node.kind == ExprKind::Name && node.text == "dt" && place.part != CodePart::Update)
        writing.lose("on other engines, 'dt' outside update code is 0 once another event has been taken up");
    else if (node.kind == ExprKind::Name && node.text == "eventName")
        writing.lose("on other engines 'eventName' gives any event as the file spells it, timers and updates included");
    else if (node.kind == ExprKind::Foreign && static_cast<Dialect>(node.symbol) == Dialect::XState)
        writing.lose("what came from XState, and has no translation, is left out: " + excerptOf(node.text));
}

void noteDelay(Writing& writing, const Expr& seconds) {
    const bool isLiteral = seconds.kind == ExprKind::IntLiteral || seconds.kind == ExprKind::FloatLiteral;
    if (!isLiteral || seconds.number <= 0)
        writing.lose("on other engines a timer whose time comes to zero fires at once, not in the next update");
}

void noteRepeats(Writing& writing) {
    const auto repeats = [&writing](TransitionHandle one) {
        const auto* timer = std::get_if<Timer>(&writing.machine[one].trigger);
        return timer != nullptr && timer->repeats;
    };
    const auto isDelay = [](const Expr& argument) {
        return argument.kind != ExprKind::StringLiteral && argument.kind != ExprKind::Record;
    };
    bool hasRival = writing.timers > 1;
    for (const ParsedCode& code : writing.build.code) {
        forEachExpr(code, [&](const Expr& node) {
            if (node.kind == ExprKind::Call && node.text == "send" && std::ranges::any_of(node.operands, isDelay))
                hasRival = true;
        });
    }
    if (hasRival && std::ranges::any_of(writing.machine.allTransitions(), repeats))
        writing.lose("on other engines 'every' starts anew each time, so it fires after others that are due with it");
}

} // namespace

void noteDifferences(Writing& writing) {
    noteDeclarations(writing);
    noteRepeats(writing);
    noteRenamedStates(writing);
    noteRenamed(writing, writing.spellings.segments, "events");
    noteRenamed(writing, writing.spellings.fields, "fields");
    noteRenamed(writing, writing.spellings.values, "variables and functions");
    for (const ParsedCode& code : writing.build.code) {
        if (code.place.part == CodePart::Delay)
            noteDelay(writing, std::get<Expr>(code.tree));
        if (code.place.part != CodePart::Invariant)
            forEachExpr(code, [&](const Expr& node) { noteNode(writing, code.place, node); });
    }
    if (!writing.dataModel.empty())
        writing.lose("the data model stays " + quote(writing.dataModel) +
                     ", but code that is not foreign is written as ECMAScript");
}

} // namespace stateyard::scxml
