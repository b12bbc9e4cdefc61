// Checks enums, variables, events and functions, and gives each value its type and limits.
#include "core/compile/context.h"
#include "core/json/json.h"
#include "core/language/built_ins.h"
#include "core/language/lexer.h"
#include "core/model/event_names.h"
#include "core/support/text.h"
#include "runtime/vm/unicode.h"

#include <fmt/core.h>
#include <set>

namespace stateyard::compile {
namespace {

using format::ObjectKind;

class DeclarationPass {
public:
    explicit DeclarationPass(Context& context) : context_(context), declarations_(context.machine.declarations) {}

    void run() {
        each(Section::Enums, declarations_.enums, &DeclarationPass::addEnum);
        each(Section::Variables, declarations_.variables, &DeclarationPass::addVariable);
        each(Section::Events, declarations_.events, &DeclarationPass::addEvent);
        each(Section::Functions, declarations_.functions, &DeclarationPass::addFunction);
    }

private:
    template <typename Declaration>
    void each(Section section, const std::vector<Declaration>& all, void (DeclarationPass::*add)(const Declaration&)) {
        std::set<std::string_view> taken;
        for (std::size_t position = 0; position < all.size(); ++position) {
            current_ = {section, position};
            if (!taken.insert(all[position].name).second)
                error(quote(all[position].name) + " is declared twice");
            (this->*add)(all[position]);
        }
    }

    void error(std::string message) { context_.error({current_}, std::move(message)); }

    void checkIdentifier(std::string_view name) {
        if (!language::isIdentifier(name))
            error(quote(name) + " cannot be used in code; a name is letters, digits and _, and starts with no digit");
    }

    // What comes from a used machine has the path of the use before its name, which its own file has checked.
    void checkGlobalName(std::string_view name) {
        if (context_.sources.isPasted(current_))
            return;
        checkIdentifier(name);
        if (language::isReservedFor(current_.section, name))
            error(quote(name) + " is a word of the language; choose another name");
    }

    std::uint32_t keyEnumOf(const TypeName& type) {
        const auto found = vm::findByName(declarations_.enums, type.keyEnum, &Enumeration::name);
        if (found != declarations_.enums.end())
            return static_cast<std::uint32_t>(found - declarations_.enums.begin());
        error((type.collection == Collection::Set ? "a set holds the values of an enum, and "
                                                  : "the keys of a table are the values of an enum, and ") +
              quote(type.keyEnum) + " is no enum" +
              (declarations_.enums.empty() ? "; declare one first"
                                           : suggestOrList(type.keyEnum, namesOf(declarations_.enums))));
        return vm::none;
    }

    ValueType typeOf(const TypeName& type) {
        if (type.kind != TypeKind::Enum)
            return {type.kind};
        const auto found = vm::findByName(declarations_.enums, type.enumeration, &Enumeration::name);
        if (found != declarations_.enums.end())
            return {TypeKind::Enum, static_cast<std::uint32_t>(found - declarations_.enums.begin())};
        Names known{"bool", "int", "float", "string"};
        std::ranges::copy(namesOf(declarations_.enums), std::back_inserter(known));
        if (type.enumeration.find_first_of("<[") == std::string::npos)
            error("unknown type " + quote(type.enumeration) + suggestOrList(type.enumeration, known));
        else
            error("unknown type " + quote(type.text()) +
                  "; a collection is written like Set<Item>, Record<Item, int> or int[], and cannot hold another");
        // A misspelt enum is the likeliest, and as a string it causes the fewest further errors.
        return {TypeKind::String};
    }

    vm::Cell cellOf(const std::string& name, const TypeName& type, std::optional<double> min,
                    std::optional<double> max) {
        vm::Cell cell{.name = name, .type = typeOf(type)};
        cell.plainKind = cell.type.kind;
        cell.min = min.value_or(cell.min);
        cell.max = max.value_or(cell.max);
        const auto isInt = [](std::optional<double> limit) {
            return !limit || valueOf(*limit).kind() == TypeKind::Int;
        };
        if ((min || max) && !type.isNumber())
            error("only an int or a float can have a min or a max");
        else if (type.kind == TypeKind::Int && !(isInt(min) && isInt(max)))
            error("the min and max of an int must be whole numbers that fit in 32 bits");
        else if (cell.min > cell.max)
            error("the min of " + quote(name) + " is above its max");
        return cell;
    }

    void checkSingle(const TypeName& type, const std::string& what) {
        if (type.isCollection())
            error(what + " cannot be " + quote(type.text()) + "; only a variable can be a set, a table or a list");
    }

    std::vector<vm::Cell> cellsOf(const std::vector<Field>& fields, ObjectKind kind) {
        std::vector<vm::Cell> cells;
        std::set<std::string_view> taken;
        for (const Field& field : fields) {
            checkIdentifier(field.name);
            if (!taken.insert(field.name).second)
                error(quote(field.name) + " is declared twice");
            context_.checkKeys(current_, kind, field.extra);
            checkSingle(field.type, kind == ObjectKind::Field ? "a field" : "a parameter");
            cells.push_back(cellOf(field.name, field.type, field.min, field.max));
        }
        return cells;
    }

    void addEnum(const Enumeration& enumeration) {
        checkIdentifier(enumeration.name);
        if (TypeName::parse(enumeration.name).kind != TypeKind::Enum)
            error(quote(enumeration.name) + " is a built-in type; choose another name");
        if (enumeration.values.empty())
            error("an enum needs at least one value");
        std::set<std::string_view> taken;
        for (const std::string& value : enumeration.values) {
            if (!taken.insert(value).second)
                error("the value " + quote(value) + " is listed twice");
        }
        context_.tables.enumerations.push_back({enumeration.name, enumeration.values, {}});
    }

    void checkInitial(const Literal& initial, const vm::Cell& cell) {
        const Value value = valueOf(initial);
        const std::string given = "the initial value " + json::jsonLiteral(initial);
        if (cell.type.kind == TypeKind::Enum) {
            const Enumeration& enumeration = declarations_.enums[cell.type.enumeration];
            if (value.kind() != TypeKind::String ||
                vm::findByName(enumeration.values, value.asText()) == enumeration.values.end())
                error(given + " is not a value of " + enumeration.name +
                      suggestOrList(value.asText(), namesOf(enumeration.values)));
        } else if (value.kind() != cell.type.kind &&
                   (value.kind() != TypeKind::Int || cell.type.kind != TypeKind::Float)) {
            error(given + " is not of type " + TypeName{cell.type.kind}.text());
        } else if (value.asFloat() < cell.min || value.asFloat() > cell.max) {
            error(given + " is outside the variable's min and max");
        }
    }

    void shapeCollection(const Variable& variable, vm::Cell& cell) {
        const bool isList = variable.type.collection == Collection::List;
        if (isList != variable.capacity.has_value())
            error(isList ? "a list needs a \"capacity\", which is the most items that it can hold"
                         : "only a list has a capacity");
        cell.collection = variable.type.collection;
        cell.capacity = isList ? variable.capacity.value_or(largestListCapacity) : 0;
        if (isList || !cell.isCollection())
            return;
        cell.keyEnum = keyEnumOf(variable.type);
        // Without keys it is checked as a plain value, and its uses get errors of their own.
        if (cell.keyEnum == vm::none)
            cell.collection = Collection::None;
        else
            cell.capacity = static_cast<std::uint32_t>(declarations_.enums[cell.keyEnum].values.size());
    }

    void checkInitialItems(const Variable& variable, const vm::Cell& cell) {
        const std::vector<InitialItem>& items = variable.initialItems;
        const bool isTable = cell.collection == Collection::Table;
        if (!cell.isCollection())
            return error("only a set, a table or a list can have several initial values");
        if (variable.initial || items.front().key.has_value() != isTable)
            return error(isTable ? R"(the initial value of a table is written like {"gem": 30, "key": 5})"
                                 : R"(the initial value of a set or a list is written in [ ])");
        if (cell.collection == Collection::List && items.size() > cell.capacity)
            error(fmt::format("the initial value has {}, but the capacity is {}", counted(items.size(), "item"),
                              cell.capacity));
        const vm::Cell key{.name = cell.name, .type = {TypeKind::Enum, cell.keyEnum}};
        const std::size_t problemsBefore = context_.problems.size();
        for (auto item = items.begin(); item != items.end() && context_.problems.size() == problemsBefore; ++item) {
            if (item->key)
                checkInitial(*item->key, key);
            checkInitial(item->value, cell.collection == Collection::Set ? key : cell);
        }
    }

    void addVariable(const Variable& variable) {
        checkGlobalName(variable.name);
        context_.checkKeys(current_, ObjectKind::Variable, variable.extra);
        const std::size_t problemsBefore = context_.problems.size();
        vm::Cell cell = cellOf(variable.name, variable.type, variable.min, variable.max);
        cell.clamp = variable.clamp;
        cell.isConstant = variable.isConstant;
        shapeCollection(variable, cell);
        if (cell.isConstant || cell.isCollection())
            cell.plainKind = TypeKind::String;
        if (context_.problems.size() == problemsBefore) {
            if (!variable.initialItems.empty() || (variable.initial && cell.isCollection()))
                checkInitialItems(variable, cell);
            else if (variable.initial)
                checkInitial(*variable.initial, cell);
        }
        if (variable.isConstant && variable.input)
            error("an input changes while the machine runs, so it cannot also be a constant");
        context_.tables.variables.push_back(std::move(cell));
    }

    void addEvent(const Event& event) {
        if (!isEventName(event.name))
            error("the name of an event cannot be empty, hold a '*' or end in '.'");
        if (event.name.starts_with(doneEventPrefix))
            error("'done.state' events come from final states, and are not declared");
        context_.checkKeys(current_, ObjectKind::Event, event.extra);
        context_.declaredEvents.push_back(
            {.name = event.name, .fields = cellsOf(event.fields, ObjectKind::Field), .isInternal = event.internal});
    }

    void addFunction(const Function& function) {
        checkGlobalName(function.name);
        context_.checkKeys(current_, ObjectKind::Function, function.extra);
        vm::Function compiled{function.name, cellsOf(function.parameters, ObjectKind::Parameter), std::nullopt};
        if (function.returns) {
            checkSingle(*function.returns, "a result");
            compiled.result = cellOf(function.name, *function.returns, {}, {});
        }
        vm::Tables& tables = context_.tables;
        tables.declaredFunctionNames.push_back(function.name);
        if (!function.body) {
            tables.functions.push_back(std::move(compiled));
            return;
        }
        if (function.returns && trimmed(*function.body).empty())
            error("its body is empty, but must end with a 'return'");
        if (!context_.ownFunctions)
            tables.ownFunctions = context_.ownFunctions = std::make_shared<language::OwnFunctions>();
        context_.ownFunctions->all.push_back({std::move(compiled), static_cast<std::uint32_t>(current_.position)});
    }

    Context& context_;
    const Declarations& declarations_;
    DeclarationRef current_;
};

} // namespace

void compileDeclarations(Context& context) {
    DeclarationPass(context).run();
}

} // namespace stateyard::compile
