// The names, ids and types of a program's parts.
#include "app/capi/handles.h"
#include "app/capi/values.h"
#include "runtime/vm/private_access.h"

#include <algorithm>

using namespace stateyard;
using namespace stateyard::capi;

namespace {

// Null for enums, whose ids are their positions, and for what is no kind.
const vm::Numbering* numberingOf(const vm::Tables& tables, std::int32_t kind) {
    switch (kind) {
    case STATEYARD_KIND_STATE: return &tables.numberings.states;
    case STATEYARD_KIND_EVENT: return &tables.numberings.events;
    case STATEYARD_KIND_VARIABLE: return &tables.numberings.variables;
    case STATEYARD_KIND_FUNCTION: return &tables.numberings.functions;
    default: return nullptr;
    }
}

// Where the part is in its table, or an error.
std::int32_t placeOfPart(const stateyard_program* program, std::int32_t kind, std::int32_t id) {
    const std::int32_t count = stateyard_program_count(program, kind);
    if (count < 0)
        return count;
    if (id < 0 || id >= count)
        return STATEYARD_ERROR_ID;
    const vm::Numbering* numbering = numberingOf(vm::tablesOf(*program->program), kind);
    if (numbering == nullptr)
        return id;
    const std::uint32_t place = numbering->positionOf(id);
    const bool isThere = place != vm::none && std::cmp_equal(numbering->idAt(place), id);
    return isThere ? static_cast<std::int32_t>(place) : STATEYARD_ERROR_ID;
}

std::int32_t statusOfMember(const stateyard_program* program, std::int32_t kind, std::int32_t id,
                            std::int32_t position) {
    const std::int32_t count = stateyard_program_member_count(program, kind, id);
    if (count < 0)
        return count;
    return position >= 0 && position < count ? STATEYARD_OK : STATEYARD_ERROR_ID;
}

// Of an event or a function.
const std::vector<vm::Cell>& cellsOf(const vm::Tables& tables, std::int32_t kind, std::int32_t id) {
    const std::uint32_t place = numberingOf(tables, kind)->positionOf(id);
    return kind == STATEYARD_KIND_EVENT ? tables.events[place].fields : tables.functions[place].parameters;
}

std::int32_t giveType(std::optional<ValueType> type, std::int32_t* enumId) {
    if (enumId != nullptr)
        *enumId = type && type->kind == TypeKind::Enum ? static_cast<std::int32_t>(type->enumeration) : -1;
    return type ? typeCodeOf(type->kind) : STATEYARD_TYPE_NONE;
}

template <typename Id>
std::int32_t idOrError(std::optional<Id> id) {
    return id ? static_cast<std::int32_t>(*id) : STATEYARD_ERROR_NAME;
}

std::optional<std::ptrdiff_t> findEnum(const vm::Tables& tables, std::string_view name) {
    const auto found = std::ranges::find(tables.enumerations, name, &vm::Enumeration::name);
    if (found == tables.enumerations.end())
        return std::nullopt;
    return found - tables.enumerations.begin();
}

} // namespace

int32_t stateyard_program_find(const stateyard_program* program, int32_t kind, const char* name) {
    if (const std::int32_t status = statusOf(program); status < 0)
        return status;
    if (name == nullptr)
        return STATEYARD_ERROR_ARGUMENT;
    switch (kind) {
    case STATEYARD_KIND_STATE: return idOrError(program->program->findState(name));
    case STATEYARD_KIND_EVENT: return idOrError(program->program->findEvent(name));
    case STATEYARD_KIND_VARIABLE: return idOrError(program->program->findVariable(name));
    case STATEYARD_KIND_FUNCTION: return idOrError(program->program->findFunction(name));
    case STATEYARD_KIND_ENUM: return idOrError(findEnum(vm::tablesOf(*program->program), name));
    default: return STATEYARD_ERROR_ARGUMENT;
    }
}

int32_t stateyard_program_count(const stateyard_program* program, int32_t kind) {
    if (const std::int32_t status = statusOf(program); status < 0)
        return status;
    const vm::Tables& tables = vm::tablesOf(*program->program);
    if (const vm::Numbering* numbering = numberingOf(tables, kind))
        return static_cast<std::int32_t>(numbering->count);
    return kind == STATEYARD_KIND_ENUM ? static_cast<std::int32_t>(tables.enumerations.size())
                                       : STATEYARD_ERROR_ARGUMENT;
}

const char* stateyard_program_name(const stateyard_program* program, int32_t kind, int32_t id) {
    if (placeOfPart(program, kind, id) < 0)
        return nullptr;
    const Program& names = *program->program;
    switch (kind) {
    case STATEYARD_KIND_STATE: return names.name(static_cast<StateId>(id)).c_str();
    case STATEYARD_KIND_EVENT: return names.name(static_cast<EventId>(id)).c_str();
    case STATEYARD_KIND_VARIABLE: return names.name(static_cast<VariableId>(id)).c_str();
    case STATEYARD_KIND_FUNCTION: return names.name(static_cast<FunctionId>(id)).c_str();
    default: return vm::tablesOf(names).enumerations[id].name.c_str();
    }
}

int32_t stateyard_program_parent(const stateyard_program* program, int32_t state) {
    const std::int32_t place = placeOfPart(program, STATEYARD_KIND_STATE, state);
    if (place <= 0)
        return place == 0 ? STATEYARD_ERROR_ID : place;
    const vm::Tables& tables = vm::tablesOf(*program->program);
    return static_cast<std::int32_t>(tables.stateId(tables.states[place].parent));
}

int32_t stateyard_program_type(const stateyard_program* program, int32_t kind, int32_t id, int32_t* enum_id) {
    const std::int32_t place = placeOfPart(program, kind, id);
    if (place < 0)
        return place;
    const vm::Tables& tables = vm::tablesOf(*program->program);
    if (kind == STATEYARD_KIND_VARIABLE) {
        const vm::Cell& cell = tables.variables[place];
        return giveType(cell.collection == Collection::Set ? ValueType{TypeKind::Enum, cell.keyEnum} : cell.type,
                        enum_id);
    }
    if (kind != STATEYARD_KIND_FUNCTION)
        return STATEYARD_ERROR_ARGUMENT;
    const std::optional<vm::Cell>& result = tables.functions[place].result;
    return giveType(result ? std::optional(result->type) : std::nullopt, enum_id);
}

int32_t stateyard_program_collection(const stateyard_program* program, int32_t variable, int32_t* key_enum,
                                     int32_t* capacity) {
    const std::int32_t place = placeOfPart(program, STATEYARD_KIND_VARIABLE, variable);
    if (place < 0)
        return place;
    const vm::Cell& cell = vm::tablesOf(*program->program).variables[place];
    if (key_enum != nullptr)
        *key_enum =
            cell.isCollection() && cell.collection != Collection::List ? static_cast<std::int32_t>(cell.keyEnum) : -1;
    if (capacity != nullptr)
        *capacity = static_cast<std::int32_t>(cell.capacity);
    return static_cast<std::int32_t>(cell.collection);
}

int32_t stateyard_program_member_count(const stateyard_program* program, int32_t kind, int32_t id) {
    const std::int32_t place = placeOfPart(program, kind, id);
    if (place < 0)
        return place;
    const vm::Tables& tables = vm::tablesOf(*program->program);
    switch (kind) {
    case STATEYARD_KIND_EVENT:
    case STATEYARD_KIND_FUNCTION: return static_cast<std::int32_t>(cellsOf(tables, kind, id).size());
    case STATEYARD_KIND_ENUM: return static_cast<std::int32_t>(tables.enumerations[id].values.size());
    default: return STATEYARD_ERROR_ARGUMENT;
    }
}

const char* stateyard_program_member_name(const stateyard_program* program, int32_t kind, int32_t id,
                                          int32_t position) {
    if (statusOfMember(program, kind, id, position) < 0)
        return nullptr;
    const vm::Tables& tables = vm::tablesOf(*program->program);
    if (kind == STATEYARD_KIND_ENUM)
        return tables.enumerations[id].values[position].c_str();
    return cellsOf(tables, kind, id)[position].name.c_str();
}

int32_t stateyard_program_member_type(const stateyard_program* program, int32_t kind, int32_t id, int32_t position,
                                      int32_t* enum_id) {
    if (const std::int32_t status = statusOfMember(program, kind, id, position); status < 0)
        return status;
    if (kind == STATEYARD_KIND_ENUM)
        return giveType(ValueType{TypeKind::Enum, static_cast<std::uint32_t>(id)}, enum_id);
    return giveType(cellsOf(vm::tablesOf(*program->program), kind, id)[position].type, enum_id);
}
