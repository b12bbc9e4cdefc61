#include "core/explore/relevance.h"

#include "core/ir/services.h"

#include <ranges>

namespace stateyard::explore {

using ir::Node;
using ir::Op;
using ir::Storage;

Relevance::Relevance(const compile::Context& context, const ir::Module& module, OverflowChecks mayOverflow,
                     bool followsRisks)
    : module_(module), mayOverflow_(std::move(mayOverflow)), followsRisks_(followsRisks),
      fieldsCanBeMissing_(std::ranges::count(context.isOnlyFamilyName, true) > 0),
      variables_(context.tables.variables.size()), isWritten_(variables_.size()),
      fields_(context.tables.fieldNames.size()) {
    const auto progress = [this] { return values_.size() + beforeWhatMatters_.size(); };
    std::size_t known = 0;
    do {
        known = progress();
        for (const ir::Function& code : module.functions | std::views::filter(&ir::Function::isDesigners)) {
            localValues_.resize(code.locals.size());
            forEachNode(code.body, [this](const Node& one) {
                if (one.writes(Storage::Local))
                    localValues_[one.symbol] = one.operands.data();
                else if (one.writes(Storage::Variable))
                    isWritten_[one.symbol] = true;
            });
            weigh(code.body, false);
        }
    } while (known != progress());
}

void Relevance::need(const Node& value) {
    if (!values_.insert(&value).second)
        return;
    if (value.reads(Storage::Variable))
        variables_[value.symbol] = true;
    else if (value.reads(Storage::Field))
        fields_[value.symbol] = true;
    else if (value.reads(Storage::Local))
        need(*localValues_[value.symbol]);
    eventName_ = eventName_ || isService(value, ir::Service::CurrentEventName);
    // The game may answer anything, whatever it is asked.
    if (value.op == Op::HostCall)
        needWhatCanFail(value);
    else
        std::ranges::for_each(value.operands, [this](const Node& operand) { need(operand); });
}

bool Relevance::canFail(const Node& node) {
    if (node.op != Op::CheckRange && node.op != Op::CheckNonZero)
        return followsRisks_ && failureMatters_ && isTextFromGame(node);
    const FaultKind kind = module_.faults[node.fault].kind;
    if (kind == FaultKind::Overflow)
        return followsRisks_ && mayOverflow(node);
    return kind != FaultKind::MissingField || fieldsCanBeMissing_;
}

bool Relevance::needWhatCanFail(const Node& value) {
    bool failsLater = false;
    for (std::size_t part = 1; part < value.operands.size(); ++part)
        failsLater = needWhatCanFail(value[part]) || failsLater;
    const bool failsWithin = (!value.operands.empty() && needWhatCanFail(value[0])) || failsLater;
    if (canFail(value)) {
        need(value);
        return true;
    }
    if (failsLater && (value.op == Op::And || value.op == Op::Or || value.op == Op::Select))
        need(value[0]);
    return failsWithin;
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
    const Node& value = statement.op == Op::If ? statement[0] : statement;
    const bool mayFail = needWhatCanFail(value);
    if (statement.op == Op::If) {
        matters = weigh(statement[1], restMatters);
        matters = weigh(statement[2], restMatters) || matters;
    } else if (statement.op == Op::Store) {
        matters = (statement.storage == Storage::Variable ? variables_ : fields_)[statement.symbol];
    } else {
        matters = statement.op == Op::Return || statement.op == Op::Foreign ||
                  isService(statement, ir::Service::CancelEvents) || isService(statement, ir::Service::StartTimer);
    }
    if (matters)
        need(value);
    return matters || mayFail;
}

} // namespace stateyard::explore
