#include "core/lower/argument_checks.h"

#include "core/lower/designers_code.h"

namespace stateyard::lower {
namespace {

using namespace ir;

// A target's own types can hold more than the machine's: NaN, any number in an enum, text of any length.
Node checkType(Builder& builder, const Context& context, Node value, std::string_view name) {
    const vm::Tables& tables = context.tables;
    switch (value.type.kind) {
    case Kind::Int:
        if (!context.options.hasWideInts)
            return {};
        return builder.requireWithin(std::move(value), limitsOf(intType), FaultKind::WrongValue, name);
    case Kind::Float: return builder.requireWithin(std::move(value), limitsOf(floatType), FaultKind::WrongValue, name);
    case Kind::Text:
        return builder.require(service(Service::TextFits, std::move(value)), FaultKind::StringTooLong, name);
    case Kind::Enum: {
        const std::size_t count = tables.enumerations[valueTypeOf(value.type).enumeration].values.size();
        return builder.requireWithin(convert(intType, std::move(value)), {0, static_cast<double>(count - 1)},
                                     FaultKind::WrongValue, name);
    }
    default: return {};
    }
}

void checkHostResults(Builder& builder, const Context& context, Node& node) {
    for (Node& operand : node.operands)
        checkHostResults(builder, context, operand);
    if (node.op != Op::HostCall || node.type.kind < (context.options.hasWideInts ? Kind::Int : Kind::Float))
        return;
    const FaultSite fault = builder.module.faults[node.fault];
    builder.site = fault.site;
    node = builder.apart([&] {
        Node result = builder.declare("result", node);
        builder.add(checkType(builder, context, result, fault.subject));
        return result.type == textType ? unary(Op::CopyText, result) : result;
    });
}

void beginSetter(const Context& context, Builder& setter, const vm::Cell& cell) {
    setter.function.isEntry = setter.function.isOutsideCall = true;
    if (cell.isConstant)
        setter.add(setter.require(equal(Context::status(), vm::Unstarted), FaultKind::ConstantWritten, cell.name));
    setter.add(context.unsettle());
}

// To set the index after a list's last item adds an item.
void addSetter(Context& context, std::uint32_t variable) {
    const vm::Cell& cell = context.tables.variables[variable];
    const bool isList = cell.collection == Collection::List;
    context.function({"set", Name::Variable, variable}, boolType, [&](Builder& setter) {
        Node place = load(Storage::Variable, typeOf(cell.type), variable);
        const Node key = cell.isCollection()
                             ? setter.parameter("key", isList ? intType : typeOf({TypeKind::Enum, cell.keyEnum}))
                             : Node();
        const Node value = setter.parameter("value", typeOf(cell.type));
        const Node length = context.lengthOf(variable);
        beginSetter(context, setter, cell);
        if (isList)
            setter.add(block(setter.require(key >= 0 && key <= length, FaultKind::BadIndex, cell.name),
                             setter.require(key < cell.capacity, FaultKind::ListFull, cell.name)));
        if (cell.isCollection()) {
            setter.add(checkType(setter, context, key, cell.name));
            place = at(std::move(place), convert(intType, key));
        }
        setter.add(checkType(setter, context, value, cell.name));
        setter.add(block(set(std::move(place), limited(setter, cell, value, limitsOf(cell))),
                         isList ? when(equal(key, length), set(length, length + 1)) : Node(), giveBack(boolean(true))));
    });
    if (!isList && cell.collection != Collection::Set)
        return;
    context.function({"clear", Name::Variable, variable}, boolType, [&](Builder& clearer) {
        beginSetter(context, clearer, cell);
        if (isList)
            clearer.add(set(context.lengthOf(variable), 0));
        else
            clearer.countUp("position", intValue(0), intValue(cell.capacity), [&](const Node& position) {
                clearer.add(set(at(load(Storage::Variable, boolType, variable), position), 0));
            });
        clearer.add(giveBack(boolean(true)));
    });
}

void addAccepts(Context& context) {
    const vm::Tables& tables = context.tables;
    context.function({"accepts"}, boolType, [&](Builder& test) {
        test.function.isEntry = true;
        test.parameter("message", messageType);
        const Node event = load(Storage::GivenField, eventType, eventKey);
        test.add(test.require(between(event, 0, static_cast<double>(tables.events.size() - 1)), FaultKind::WrongValue,
                              "event"));
        if (tables.layout.eventName != none)
            test.add(checkType(test, context, load(Storage::GivenField, textType, eventNameKey), "eventName"));
        Node byEvent = switchOn(event);
        for (std::uint32_t one = 0; one < tables.events.size(); ++one) {
            Node checks;
            for (const vm::Cell& field : tables.events[one].fields) {
                const Node value = load(Storage::GivenField, typeOf(field.type), field.key);
                checks = block(std::move(checks), checkType(test, context, value, field.name),
                               limited(test, field, value, limitsOf(field)));
            }
            addCase(byEvent, one, one, std::move(checks));
        }
        test.add(block(std::move(byEvent), giveBack(boolean(true))));
    });
}

void addMessageFor(Context& context) {
    context.function({"messageFor"}, messageType, [&](Builder& maker) {
        maker.function.isEntry = maker.function.isStatic = true;
        const Node event = maker.parameter("chosen", eventType);
        const Node message = maker.declare("message", service(Service::EmptyMessage, event));
        Node byEvent = switchOn(event);
        for (std::uint32_t one = 0; one < context.tables.events.size(); ++one)
            addCase(byEvent, one, one, defaultFields(context.tables.events[one], Storage::GivenField));
        maker.add(block(std::move(byEvent), giveBack(message)));
    });
}

} // namespace

void addArgumentChecks(Context& context) {
    for (ir::Function& function : context.module.functions) {
        Builder builder(context.module, {});
        builder.function.locals = std::move(function.locals);
        checkHostResults(builder, context, function.body);
        function.locals = std::move(builder.function.locals);
    }
    for (std::uint32_t variable = 0; variable < context.tables.variables.size(); ++variable)
        addSetter(context, variable);
    addAccepts(context);
    addMessageFor(context);
}

} // namespace stateyard::lower
