// Reads and writes an instance's variables.
#include "app/capi/handles.h"
#include "app/capi/values.h"
#include "runtime/vm/collections.h"
#include "runtime/vm/private_access.h"

using namespace stateyard;
using namespace stateyard::capi;

namespace {

const vm::Cell& cellOfVariable(const vm::Tables& tables, std::int32_t variable) {
    return tables.variables[tables.numberings.variables.positionOf(variable)];
}

std::int32_t statusOfVariable(const stateyard_instance* instance, std::int32_t variable, bool isCollection) {
    if (!isHandle(instance))
        return STATEYARD_ERROR_HANDLE;
    const vm::Tables& tables = vm::tablesOf(instance->instance.program());
    if (!hasPart(tables.numberings.variables, variable))
        return STATEYARD_ERROR_ID;
    return cellOfVariable(tables, variable).isCollection() == isCollection ? STATEYARD_OK : STATEYARD_ERROR_ARGUMENT;
}

std::int32_t giveValue(stateyard_instance& instance, Value held, stateyard_value* value) {
    if (value == nullptr)
        return STATEYARD_ERROR_ARGUMENT;
    *value = toC(held, hasText(held) ? instance.variableText.assign(held.asText()).c_str() : nullptr);
    return STATEYARD_OK;
}

std::int32_t statusOfWrite(bool isTaken) {
    return isTaken ? STATEYARD_OK : STATEYARD_ERROR_FAULT;
}

} // namespace

int32_t stateyard_instance_get(stateyard_instance* instance, int32_t variable, stateyard_value* value) {
    if (const std::int32_t status = statusOfVariable(instance, variable, false); status < 0)
        return status;
    return giveValue(*instance, instance->instance.get(static_cast<VariableId>(variable)), value);
}

int32_t stateyard_instance_set(stateyard_instance* instance, int32_t variable, const stateyard_value* value) {
    if (const std::int32_t status = statusOfVariable(instance, variable, false); status < 0)
        return status;
    const std::optional<Value> given = fromC(value);
    return given ? statusOfWrite(instance->instance.set(static_cast<VariableId>(variable), *given))
                 : STATEYARD_ERROR_ARGUMENT;
}

int32_t stateyard_instance_get_at(stateyard_instance* instance, int32_t variable, const stateyard_value* key,
                                  stateyard_value* value) {
    if (const std::int32_t status = statusOfVariable(instance, variable, true); status < 0)
        return status;
    const std::optional<Value> wanted = fromC(key);
    if (!wanted)
        return STATEYARD_ERROR_ARGUMENT;
    const vm::Tables& tables = vm::tablesOf(instance->instance.program());
    const vm::Cell& cell = cellOfVariable(tables, variable);
    const vm::Word* const own = vm::Access::firstWordOf(instance->instance) + cell.offset;
    std::optional<Fault> isMissing;
    const std::uint32_t position = vm::positionOfKey(tables, cell, *wanted, vm::positionsInUse(cell, own), isMissing);
    return isMissing ? STATEYARD_ERROR_ID
                     : giveValue(*instance, vm::valueAtPosition(tables, cell, own, position), value);
}

int32_t stateyard_instance_set_at(stateyard_instance* instance, int32_t variable, const stateyard_value* key,
                                  const stateyard_value* value) {
    if (const std::int32_t status = statusOfVariable(instance, variable, true); status < 0)
        return status;
    const std::optional<Value> wanted = fromC(key);
    const std::optional<Value> given = fromC(value);
    return wanted && given ? statusOfWrite(instance->instance.set(static_cast<VariableId>(variable), *wanted, *given))
                           : STATEYARD_ERROR_ARGUMENT;
}

int32_t stateyard_instance_item_count(const stateyard_instance* instance, int32_t variable) {
    const std::int32_t status = statusOfVariable(instance, variable, true);
    return status < 0 ? status
                      : static_cast<std::int32_t>(instance->instance.itemCount(static_cast<VariableId>(variable)));
}

int32_t stateyard_instance_item(stateyard_instance* instance, int32_t variable, int32_t position,
                                stateyard_value* value) {
    const std::int32_t count = stateyard_instance_item_count(instance, variable);
    if (count < 0 || position < 0 || position >= count)
        return count < 0 ? count : STATEYARD_ERROR_ID;
    return giveValue(*instance, instance->instance.item(static_cast<VariableId>(variable), position), value);
}

int32_t stateyard_instance_set_items(stateyard_instance* instance, int32_t variable, const stateyard_value* items,
                                     int32_t count) {
    if (const std::int32_t status = statusOfVariable(instance, variable, true); status < 0)
        return status;
    Scratch scratch;
    const auto values = fromC(items, count, scratch);
    return values ? statusOfWrite(instance->instance.setItems(static_cast<VariableId>(variable), *values))
                  : STATEYARD_ERROR_ARGUMENT;
}
