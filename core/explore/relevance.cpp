#include "core/explore/relevance.h"

#include "core/explore/probe_calls.h"
#include "core/ir/services.h"

#include <ranges>

namespace stateyard::explore {

using ir::Node;
using ir::Op;
using ir::Storage;

Relevance::Relevance(const compile::Context& context, const ir::Module& module, OverflowChecks mayOverflow,
                     bool followsRisks)
    : tables_(context.tables), module_(module), mayOverflow_(std::move(mayOverflow)), followsRisks_(followsRisks),
      fieldsCanBeMissing_(std::ranges::count(context.isOnlyFamilyName, true) > 0),
      variables_(context.tables.variables.size()), isWritten_(variables_.size()),
      fields_(context.tables.fieldNames.size()) {
    weighAll();
}

void Relevance::keep(std::span<const VariableId> variables) {
    for (const VariableId variable : variables)
        variables_[indexOf(variable)] = true;
    if (!variables.empty())
        weighAll();
}

void Relevance::weighAll() {
    const auto progress = [this] { return values_.size() + statements_.size() + beforeWhatMatters_.size(); };
    std::size_t known = 0;
    do {
        known = progress();
        for (const ir::Function& code : module_.functions | std::views::filter(&ir::Function::isDesigners)) {
            function_ = &code;
            forEachNode(code.body, [this](const Node& one) {
                if (one.writesVariable())
                    isWritten_[one.symbol] = true;
            });
            weigh(code.body, false);
        }
    } while (known != progress());
}

void Relevance::need(const Node& value) {
    if (!values_.insert(&value).second)
        return;
    if (value.readsVariable())
        variables_[value.symbol] = true;
    else if (value.reads(Storage::Field))
        fields_[value.symbol] = true;
    else if (value.reads(Storage::Local))
        locals_.emplace(function_, value.symbol);
    eventName_ = eventName_ || isService(value, ir::Service::CurrentEventName);
    // The game may answer anything, whatever it is asked.
    if (value.op == Op::Block && !value.isEmpty())
        need(value.operands.back());
    else if (value.op != Op::HostCall || isProbe(tables_, value))
        std::ranges::for_each(value.operands, [this](const Node& operand) { need(operand); });
}

bool Relevance::canFail(const Node& node) {
    if (node.op == Op::Join)
        return node.fault != ir::none;
    if (node.op != Op::CheckRange && node.op != Op::CheckNonZero)
        return followsRisks_ && failureMatters_ && isTextFromGame(node);
    const FaultKind kind = module_.faults[node.fault].kind;
    if (kind == FaultKind::Overflow)
        return followsRisks_ && mayOverflow(node);
    return kind != FaultKind::MissingField || fieldsCanBeMissing_;
}

// Gives whether working out the value can fail, or runs a statement that matters.
bool Relevance::weighParts(const Node& value) {
    if (value.op == Op::Block) {
        const bool outerFailureMatters = failureMatters_;
        const bool matters = weigh(value, outerFailureMatters);
        failureMatters_ = outerFailureMatters;
        return matters;
    }
    bool mattersLater = false;
    for (std::size_t part = 1; part < value.operands.size(); ++part)
        mattersLater = weighParts(value[part]) || mattersLater;
    const bool mattersWithin = (!value.operands.empty() && weighParts(value[0])) || mattersLater;
    if (canFail(value)) {
        need(value);
        return true;
    }
    if (mattersLater && (value.op == Op::And || value.op == Op::Or || value.op == Op::Select))
        need(value[0]);
    return mattersWithin;
}

bool Relevance::placeMatters(const Node& store) const {
    if (store.storage == Storage::Local)
        return locals_.contains({function_, store.symbol});
    return (store.writesVariable() ? variables_ : fields_)[store.symbol];
}

// Gives whether the statement matters.
bool Relevance::weigh(const Node& statement, bool restMatters) {
    const bool itMatters = hasEffect(statement, restMatters);
    if (itMatters)
        statements_.insert(&statement);
    if (itMatters || restMatters)
        beforeWhatMatters_.insert(&statement);
    return itMatters;
}

bool Relevance::hasEffect(const Node& statement, bool restMatters) {
    bool matters = false;
    if (statement.op == Op::Block) {
        for (const Node& one : statement.operands | std::views::reverse)
            matters = weigh(one, restMatters || matters) || matters;
        return matters;
    }
    failureMatters_ = failureMatters(statement);
    const bool hasCondition = statement.op == Op::If || statement.op == Op::While;
    const Node& value = hasCondition ? statement[0] : statement;
    const bool partsMatter = weighParts(value);
    if (statement.op == Op::If) {
        matters = weigh(statement[1], restMatters);
        matters = weigh(statement[2], restMatters) || matters;
    } else if (statement.op == Op::While) {
        // The next turn comes after this one. Whether it matters is known from the round before.
        const bool outerLoopMatters = std::exchange(loopMatters_, this->matters(statement));
        matters = weigh(statement[1], restMatters || loopMatters_);
        loopMatters_ = outerLoopMatters;
    } else if (statement.op == Op::Break || statement.op == Op::Continue) {
        matters = loopMatters_;
    } else if (statement.op == Op::Store || statement.op == Op::Declare) {
        matters = placeMatters(statement);
    } else {
        matters = statement.op == Op::Return || statement.op == Op::Foreign ||
                  (isProbe(tables_, statement) && statement.type == ir::voidType) ||
                  isService(statement, ir::Service::CancelEvents) || isService(statement, ir::Service::StartTimer);
    }
    if (matters)
        need(value);
    return matters || partsMatter;
}

} // namespace stateyard::explore
