// What an engine that runs the exported file does otherwise than Stateyard, as far as it touches this machine.
#include "core/exchange/common/machine_queries.h"
#include "core/exchange/scxml/export_context.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace stateyard::exchange::scxml {
namespace {

using language::Expr;
using language::ExprKind;

void noteDeclarations(ExportContext& context) {
    const Declarations& declarations = context.machine.declarations;
    const auto isLimited = [](const auto& value) { return value.min || value.max; };
    if (std::ranges::any_of(declarations.variables,
                            [&](const Variable& one) { return isLimited(one) && !one.clamp; }) ||
        std::ranges::any_of(declarations.events,
                            [&](const Event& one) { return std::ranges::any_of(one.fields, isLimited); }))
        context.noteLoss("other engines do not refuse a value outside its min and max");
    if (!declarations.invariants.empty())
        context.noteLoss("other engines do not check the invariants");
    if (std::ranges::any_of(declarations.functions, [](const Function& one) { return !one.body; }))
        context.noteLoss("host functions are <data> that do nothing; put the game's own in their place");
}

void noteRenamed(ExportContext& context, const Renaming& renaming, std::string_view what) {
    std::vector<std::string> changes;
    for (const auto& [name, written] : renaming.all()) {
        if (name != written && name != written + "_")
            changes.push_back(quote(name) + " is " + quote(written));
    }
    if (!changes.empty())
        context.noteLoss(fmt::format("SCXML does not allow some names of {}, so {}", what, fmt::join(changes, ", ")));
}

// Without foreign code a changed id harms nothing, since every reference to it changes too.
void noteRenamedStates(ExportContext& context) {
    constexpr std::size_t mostListed = 8;
    std::vector<std::string> changes;
    for (const StateHandle state : context.machine.subtree()) {
        if (const std::string& name = context.machine[state].name; state != rootState && name != context.idOf(state))
            changes.push_back(quote(name) + " is " + quote(context.idOf(state)));
    }
    if (changes.empty() || !context.hasForeignCode)
        return;
    const std::size_t listed = std::min(changes.size(), mostListed);
    context.noteLoss(fmt::format("some states need other ids in SCXML, so fix any foreign code that names them: {}{}",
                                 fmt::join(std::span(changes).first(listed), ", "),
                                 listed < changes.size() ? fmt::format(", and {} more", changes.size() - listed) : ""));
}

void noteNode(ExportContext& context, const Place& place, const Expr& node) {
    if (node.kind == ExprKind::Call && (node.text == "random" || node.text == "randomInt"))
        context.noteLoss("other engines give different random numbers");
    else if (mayDifferInLastDigits(node.kind == ExprKind::Call ? node.text : ""))
        context.noteLoss("on other engines " + quote(node.text) + " may differ in its last digits");
    else if (node.kind == ExprKind::Name && node.text == "dt" && place.part != CodePart::Update)
        context.noteLoss("on other engines, 'dt' outside update code is 0 after another event has been processed");
    else if (node.kind == ExprKind::Name && node.text == "eventName")
        context.noteLoss(
            "on other engines 'eventName' gives any event as the file spells it, timers and updates included");
    else if (node.kind == ExprKind::Foreign && static_cast<Dialect>(node.symbol) == Dialect::XState)
        context.noteLoss("a part imported from XState cannot be translated, and is left out: " + excerptOf(node.text));
}

void noteDelay(ExportContext& context, const Expr& seconds) {
    if (!isNumberLiteral(seconds) || seconds.number <= 0)
        context.noteLoss("on other engines a timer with a delay of zero fires at once, not in the next update");
}

void noteRepeats(ExportContext& context) {
    const auto repeats = [&context](TransitionHandle one) {
        const Timer* timer = context.machine[one].timer();
        return timer != nullptr && timer->repeats;
    };
    const auto isDelay = [](const Expr& argument) {
        return argument.kind != ExprKind::StringLiteral && argument.kind != ExprKind::Record;
    };
    bool hasOtherTimer = context.timers > 1;
    for (const compile::ParsedCode& code : context.compiler.code) {
        compile::forEachExpr(code, [&](const Expr& node) {
            if (isCallOf(node, "send") && std::ranges::any_of(node.operands, isDelay))
                hasOtherTimer = true;
        });
    }
    if (hasOtherTimer && std::ranges::any_of(context.machine.allTransitions(), repeats))
        context.noteLoss("on other engines 'every' starts a new timer each time, so it fires after other timers that "
                         "are due at the same time");
}

} // namespace

void noteDifferences(ExportContext& context) {
    noteDeclarations(context);
    for (std::string& difference : languageDifferences(context.machine))
        context.noteLoss(std::move(difference));
    noteRepeats(context);
    noteRenamedStates(context);
    noteRenamed(context, context.nameMapping.segments, "events");
    noteRenamed(context, context.nameMapping.fields, "fields");
    noteRenamed(context, context.nameMapping.values, "variables and functions");
    for (const compile::ParsedCode& code : context.compiler.code) {
        if (code.place.part == CodePart::Delay)
            noteDelay(context, std::get<Expr>(code.tree));
        if (const auto* value = std::get_if<Expr>(&code.tree);
            value != nullptr && !context.engineCallsIn(*value).empty())
            context.noteLoss("on other engines a function does not log when a guard, a weight or a time calls it");
        if (code.place.part != CodePart::Invariant)
            compile::forEachExpr(code, [&](const Expr& node) { noteNode(context, code.place, node); });
    }
    if (!context.dataModel.empty())
        context.noteLoss("the data model stays " + quote(context.dataModel) +
                         ", but code that is not foreign is written as ECMAScript");
}

} // namespace stateyard::exchange::scxml
