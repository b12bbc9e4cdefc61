#include "core/explore/unknown_places.h"

#include "core/explore/value_bounds.h"
#include "core/ir/services.h"

namespace stateyard::explore {

using ir::Node;
using ir::Op;
using ir::Storage;

UnknownPlaces::UnknownPlaces(const compile::Context& context, const ir::Module& module, const AbstractionInput& input,
                             std::span<const Counter> counters)
    : input_(input), fields_(context.tables.fieldNames.size()) {
    // A counter goes through its values once, where other numbers multiply each other's.
    const double longestCount = 8 * input.mostValuesFollowed;
    for (const Variable& variable : context.machine.declarations.variables)
        variables_.push_back(variable.input);
    for (const ir::Function& code : module.functions) {
        locals_.emplace_back(code.locals.size());
        forEachNode(code.body, [&](const Node& one) {
            if (one.writes(Storage::Variable) && one[0].op != Op::Constant && !input.ranges.constantOf(one[0]))
                variables_[one.symbol] = true;
        });
    }
    for (std::size_t variable = 0; variable < variables_.size(); ++variable) {
        const TypeKind kind = context.tables.variables[variable].type.kind;
        const ir::Bounds range = input.ranges.byVariable[variable];
        const bool isOwnInt = kind == TypeKind::Int && !context.machine.declarations.variables[variable].input;
        variables_[variable] = variables_[variable] &&
                               (isOwnInt ? range.high - range.low >= input.mostValuesFollowed : isWide(kind, range));
    }
    for (const auto& [variable, last, rises] : counters) {
        const ir::Bounds range = input.ranges.byVariable[variable];
        if ((rises ? last - range.low : range.high - last) <= longestCount)
            variables_[variable] = false;
    }
    for (const vm::Event& event : context.tables.events) {
        for (const vm::Cell& field : event.fields)
            fields_[field.key] = fields_[field.key] || isWide(field.type.kind, {leastOf(field), mostOf(field)});
    }
    for (bool grew = true; std::exchange(grew, false);) {
        for (std::size_t function = 0; function < module.functions.size(); ++function)
            grew |= module.functions[function].isDesigners() && spread(function, module.functions[function].body);
    }
}

bool UnknownPlaces::isWide(TypeKind kind, ir::Bounds bounds) const {
    constexpr double mostValuesTried = 256;
    return kind == TypeKind::Float || kind == TypeKind::String ||
           (kind == TypeKind::Int && bounds.high - bounds.low >= std::min(input_.mostValuesFollowed, mostValuesTried));
}

bool UnknownPlaces::spread(std::size_t function, const Node& body) {
    bool grew = false;
    forEachNode(body, [&](const Node& one) {
        if ((one.op != Op::Store && one.op != Op::Declare) || one.storage == Storage::Length ||
            isUnknownPlace(function, one) || !(isNumber(one[0].type) || one[0].type == ir::textType) ||
            std::ranges::none_of(one.operands, [&](const Node& part) { return isUnknown(function, part); }))
            return;
        std::vector<bool>& places = one.storage == Storage::Variable ? variables_
                                    : one.storage == Storage::Local  ? locals_[function]
                                                                     : fields_;
        places[one.symbol] = grew = true;
    });
    return grew;
}

bool UnknownPlaces::isUnknownPlace(std::size_t function, const Node& loadOrStore) const {
    switch (loadOrStore.storage) {
    case Storage::Variable: return variables_[loadOrStore.symbol];
    case Storage::Local: return locals_[function][loadOrStore.symbol];
    case Storage::Field:
    case Storage::NewField: return fields_[loadOrStore.symbol];
    default: return loadOrStore.storage == Storage::Call;
    }
}

bool UnknownPlaces::isUnknown(std::size_t function, const Node& value) const {
    if (!isNumber(value.type) && value.type != ir::textType && value.type.kind != ir::Kind::TextBuffer)
        return false;
    if (value.op == Op::Block)
        return isUnknown(function, value.operands.back());
    if (value.op == Op::HostCall || (value.op == Op::Load && isUnknownPlace(function, value)) ||
        isService(value, ir::Service::RandomFraction) || isService(value, ir::Service::CurrentEventName) ||
        (isService(value, ir::Service::RandomBetween) && isWide(TypeKind::Int, input_.ranges.of(value))))
        return true;
    return std::ranges::any_of(value.operands, [&](const Node& part) { return isUnknown(function, part); });
}

} // namespace stateyard::explore
