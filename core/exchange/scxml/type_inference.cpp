// Gives types to variables, fields and parameters from how the code uses them, and declares the events with fields.
#include "core/exchange/scxml/event_sources.h"
#include "core/exchange/scxml/script_reader.h"
#include "core/language/built_ins.h"
#include "core/model/event_names.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace stateyard::exchange::scxml {
namespace {

using language::Expr;
using language::ExprKind;
using Guess = std::optional<TypeKind>;

// A chain of assignments passes a type along one link a round. What is still wrong after these stays foreign.
constexpr int mostRounds = 32;

bool isNumeric(Guess guess) {
    return guess == TypeKind::Int || guess == TypeKind::Float;
}

bool isSend(const Expr& node) {
    return node.kind == ExprKind::Call && (node.text == "raise" || node.text == "send" || node.text == "emit") &&
           !node.operands.empty() && !node.operands[0].text.empty() &&
           !node.operands[0].text.starts_with(doneEventPrefix);
}

class Inference {
public:
    explicit Inference(ImportContext& context) : context_(context), declarations_(context.machine.declarations) {
        for (const Variable& variable : declarations_.variables)
            variables_[variable.name] =
                variable.initial || !variable.initialItems.empty() ? Guess(variable.type.kind) : std::nullopt;
        for (const Function& function : declarations_.functions)
            functions_[function.name] = {function.returns ? Guess(function.returns->kind) : std::nullopt,
                                         std::vector<Guess>(function.parameters.size())};
    }

    void run() {
        findEvents();
        // What is only ever tested is a bool, but that evidence is the weakest.
        for (const bool trustsTests : {false, true}) {
            trustsTests_ = trustsTests;
            changed_ = true;
            for (int round = 0; round < mostRounds && std::exchange(changed_, false); ++round)
                visitAll();
        }
        spellsTests_ = context_.isEcmaScript;
        visitAll();
        declare();
    }

private:
    struct Signature {
        Guess result;
        std::vector<Guess> parameters;
    };

    void findEvents() {
        EventSources sources(context_.machine);
        for (ImportedCode& script : context_.scripts) {
            forEachNode(script, [&](const Expr& node) {
                if (isSend(node))
                    sources.add(node.operands[0].text);
                if (const auto event = eventComparedIn(node)) {
                    sources.add(*event);
                    fields_[*event];
                }
            });
        }
        for (ImportedCode& script : context_.scripts) {
            bool readsFields = false;
            forEachNode(script, [&](const Expr& node) { readsFields = readsFields || node.kind == ExprKind::Field; });
            eventsByScript_.push_back(readsFields ? sources.of(script.place) : std::set<std::string>());
        }
    }

    // `eventName` only ever gives an event that the machine names.
    static std::optional<std::string> eventComparedIn(const Expr& node) {
        if (node.kind != ExprKind::Equal && node.kind != ExprKind::NotEqual)
            return std::nullopt;
        const bool isOnLeft = node.operands[0].kind == ExprKind::StringLiteral;
        const Expr& text = node.operands[isOnLeft ? 0 : 1];
        const Expr& other = node.operands[isOnLeft ? 1 : 0];
        if (text.kind != ExprKind::StringLiteral || other.kind != ExprKind::Name || other.text != "eventName")
            return std::nullopt;
        return text.text;
    }

    void visitAll() {
        for (std::size_t position = 0; position < context_.scripts.size(); ++position) {
            events_ = &eventsByScript_[position];
            const Place& place = context_.scripts[position].place;
            const auto* function = std::get_if<DeclarationRef>(&place.element);
            function_ = function != nullptr ? &declarations_.functions[function->position] : nullptr;
            const bool isNumber = place.part == CodePart::Delay || place.part == CodePart::Weight;
            forEachStep(context_.scripts[position].steps, [&](CodeFragment& step) {
                locals_ = &localsByStep_[&step];
                if (!step.translation)
                    return;
                if (auto* block = std::get_if<language::Block>(&*step.translation))
                    visit(*block);
                else if (Expr& expression = std::get<Expr>(*step.translation); !isNumber)
                    test(expression);
                else if (!typeOf(expression))
                    suggest(expression, TypeKind::Float);
            });
        }
    }

    void visit(language::Block& block) {
        using language::StatementKind;
        for (language::Statement& statement : block) {
            // The head of a counted loop comes before its body.
            if (statement.kind == StatementKind::For)
                visit(statement.otherwise);
            if (statement.kind == StatementKind::If || statement.kind == StatementKind::For)
                test(statement.value);
            else if (statement.kind == StatementKind::Declare || statement.kind == StatementKind::ForOf)
                declareLocal(statement);
            else if (statement.kind == StatementKind::Return && statement.hasValue && function_ != nullptr)
                store(functions_[function_->name].result, statement.value);
            else if (Guess* target = slotOf(statement.target))
                assign(*target, statement);
            else
                typeOf(statement.value);
            visit(statement.then);
            if (statement.kind != StatementKind::For)
                visit(statement.otherwise);
        }
    }

    void declareLocal(language::Statement& declaration) {
        Guess& type = (*locals_)[declaration.target.text];
        Expr& value = declaration.value;
        store(type, value);
        if (spellsTests_ && type == TypeKind::Float && value.kind == ExprKind::IntLiteral)
            value = {
                .kind = ExprKind::FloatLiteral, .text = fmt::format("{:.1f}", value.number), .number = value.number};
    }

    void assign(Guess& slot, language::Statement& assignment) {
        Expr& value = assignment.value;
        typeOf(assignment.target);
        if (value.kind != ExprKind::List && value.kind != ExprKind::Record) {
            store(slot, value);
            return;
        }
        growing_.insert(assignment.target.text);
        for (Expr& item : value.operands)
            store(slot, value.kind == ExprKind::List ? item : item.operands[0]);
    }

    // Of a variable, a local or a parameter, or of the items of a collection.
    Guess* slotOf(const Expr& node) {
        if (node.kind == ExprKind::Index || (node.kind == ExprKind::Member && !isLength(node)))
            return slotOf(node.operands[0]);
        if (node.kind != ExprKind::Name)
            return nullptr;
        for (std::size_t position = 0; function_ != nullptr && position < function_->parameters.size(); ++position) {
            if (function_->parameters[position].name == node.text)
                return &functions_[function_->name].parameters[position];
        }
        auto& known = locals_->contains(node.text) ? *locals_ : variables_;
        return known.contains(node.text) ? &known[node.text] : nullptr;
    }

    bool isLength(const Expr& member) const {
        const auto variable = std::ranges::find(declarations_.variables, member.operands[0].text, &Variable::name);
        return member.text == "length" &&
               (variable == declarations_.variables.end() || variable->type.collection != Collection::Table);
    }

    Guess typeOfMethod(Expr& call) {
        Guess* items = slotOf(call.operands[0]);
        if (call.text == "join")
            return TypeKind::String;
        if (call.text == "push")
            growing_.insert(call.operands[0].text);
        if (items != nullptr && call.operands.size() == 2)
            store(*items, call.operands[1]);
        if (call.text == "includes" || call.text == "indexOf")
            return call.text == "includes" ? TypeKind::Bool : TypeKind::Int;
        return items != nullptr ? *items : std::nullopt;
    }

    void widen(Guess& known, Guess evidence) {
        if (evidence && (!known || (known == TypeKind::Int && evidence == TypeKind::Float))) {
            known = evidence;
            changed_ = true;
        }
    }

    void store(Guess& slot, Expr& value) {
        widen(slot, typeOf(value));
        suggest(value, slot);
        storesJoinedText_ =
            storesJoinedText_ || (slot == TypeKind::String && (value.kind == ExprKind::Add || value.text == "join") &&
                                  !value.operands.empty());
    }

    // Gives the type to a variable that has none, or to a field, which comes from outside and can also widen.
    void suggest(const Expr& value, Guess type) {
        if (value.kind == ExprKind::Field) {
            for (const std::string& event : *events_)
                widen(fields_[event][value.text], type);
        } else if (Guess* slot = slotOf(value)) {
            widen(*slot, *slot ? std::nullopt : type);
        }
    }

    // JavaScript takes a number or a string as a condition.
    void test(Expr& condition) {
        if (condition.kind == ExprKind::Not || condition.kind == ExprKind::And || condition.kind == ExprKind::Or) {
            for (Expr& operand : condition.operands)
                test(operand);
            return;
        }
        const Guess type = typeOf(condition);
        if (trustsTests_)
            suggest(condition, TypeKind::Bool);
        if (spellsTests_ && (isNumeric(type) || type == TypeKind::String)) {
            const Expr nothing = isNumeric(type) ? Expr{.kind = ExprKind::IntLiteral, .text = "0"} : textLiteral("");
            condition = operation(ExprKind::NotEqual, "!=", {condition, nothing});
        }
    }

    Guess typeOf(Expr& node) {
        std::vector<Expr>& operands = node.operands;
        switch (node.kind) {
        case ExprKind::BoolLiteral: return TypeKind::Bool;
        case ExprKind::IntLiteral: return TypeKind::Int;
        case ExprKind::FloatLiteral: return TypeKind::Float;
        case ExprKind::StringLiteral: return TypeKind::String;
        case ExprKind::Name: return typeOfName(node);
        case ExprKind::Member: return isLength(node) ? TypeKind::Int : typeOfName(node);
        case ExprKind::Index:
            if (!typeOf(operands[1]))
                suggest(operands[1], TypeKind::Int);
            return typeOfName(node);
        case ExprKind::Method: return typeOfMethod(node);
        case ExprKind::Field: return typeOfField(node);
        case ExprKind::Call: return typeOfCall(node);
        case ExprKind::Not: test(operands[0]); return TypeKind::Bool;
        // As a value, `a || b` is one of the two, so only bools translate.
        case ExprKind::And:
        case ExprKind::Or: return alike(operands[0], operands[1]);
        case ExprKind::Equal:
        case ExprKind::NotEqual: alike(operands[0], operands[1]); return TypeKind::Bool;
        case ExprKind::Conditional: test(operands[0]); return alike(operands[1], operands[2]);
        case ExprKind::Less:
        case ExprKind::LessOrEqual:
        case ExprKind::Greater:
        case ExprKind::GreaterOrEqual: numeric(node); return TypeKind::Bool;
        case ExprKind::Divide: numeric(node); return TypeKind::Float;
        case ExprKind::Add:
        case ExprKind::Subtract:
        case ExprKind::Multiply:
        case ExprKind::Remainder:
        case ExprKind::Negate: return numeric(node);
        default: return std::nullopt;
        }
    }

    Guess typeOfName(const Expr& name) {
        if (name.kind == ExprKind::Name && (name.text == "dt" || name.text == "eventName"))
            return name.text == "dt" ? TypeKind::Float : TypeKind::String;
        const Guess* slot = slotOf(name);
        return slot == nullptr ? std::nullopt : *slot;
    }

    Guess typeOfField(const Expr& field) {
        Guess type;
        for (const std::string& event : *events_) {
            const Guess own = fields_[event][field.text];
            type = !type || own == TypeKind::Float ? own : type;
        }
        suggest(field, type);
        return type;
    }

    Guess alike(Expr& left, Expr& right) {
        const Guess first = typeOf(left);
        const Guess second = typeOf(right);
        suggest(left, second);
        suggest(right, first);
        return !first || second == TypeKind::Float ? second : first;
    }

    Guess numeric(Expr& node) {
        TypeKind type = TypeKind::Int;
        for (Expr& operand : node.operands) {
            const Guess own = typeOf(operand);
            if (type != TypeKind::String && (own == TypeKind::Float || own == TypeKind::String))
                type = *own;
        }
        // Anything can be joined to a string.
        if (type == TypeKind::String)
            return type;
        for (const Expr& operand : node.operands) {
            if (!peek(operand))
                suggest(operand, type);
        }
        return type;
    }

    Guess peek(const Expr& value) {
        if (value.kind == ExprKind::Field)
            return typeOfField(value);
        return typeOfName(value);
    }

    Guess typeOfCall(Expr& call) {
        const std::string& name = call.text;
        if (name == "min" || name == "max" || name == "abs" || name == "randomInt")
            return numeric(call);
        const language::BuiltIn* builtIn =
            call.symbol == 0 && functions_.contains(name) ? nullptr : language::findBuiltIn(name);
        if (builtIn != nullptr && builtIn->kind == ExprKind::BuiltIn) {
            for (Expr& argument : call.operands) {
                if (!typeOf(argument))
                    suggest(argument, TypeKind::Float);
            }
            return builtIn->types == language::BuiltIn::FloatsToInt ? TypeKind::Int : TypeKind::Float;
        }
        const auto function = functions_.find(name);
        for (std::size_t position = 0; position < call.operands.size(); ++position) {
            Expr& argument = call.operands[position];
            if (function != functions_.end() && position < function->second.parameters.size())
                store(function->second.parameters[position], argument);
            else if (isSend(call) && argument.kind == ExprKind::Record)
                storeFields(call.operands[0].text, argument);
            else if (!typeOf(argument) && name == "send")
                suggest(argument, TypeKind::Float);
        }
        if (function != functions_.end())
            return function->second.result;
        return name == "In" ? Guess(TypeKind::Bool) : std::nullopt;
    }

    void storeFields(const std::string& event, Expr& record) {
        for (Expr& field : record.operands)
            store(fields_[event][field.text], field.operands[0]);
    }

    void declare() {
        std::erase_if(declarations_.variables, [this](const Variable& variable) { return !variables_[variable.name]; });
        for (Variable& variable : declarations_.variables) {
            variable.type.kind = *variables_[variable.name];
            if (variable.type.collection == Collection::List)
                setCapacity(variable);
        }
        if (storesJoinedText_)
            makeRoomForText();
        for (const auto& [name, where] : context_.valueless)
            noteValueless(name, where.first, where.second);
        for (Function& function : declarations_.functions) {
            if (const Guess result = functions_[function.name].result; result && function.body)
                function.returns = TypeName{*result};
            for (std::size_t position = 0; position < function.parameters.size(); ++position)
                function.parameters[position].type = {
                    functions_[function.name].parameters[position].value_or(TypeKind::String)};
        }
        for (const auto& [name, fields] : fields_) {
            if (!isEventName(name) || name.starts_with(doneEventPrefix))
                continue;
            Event& event = declarations_.events.emplace_back(Event{.name = name});
            for (const auto& [field, type] : fields)
                event.fields.push_back({field, {type.value_or(TypeKind::String)}});
        }
    }

    void makeRoomForText() {
        constexpr int roomForText = 1024;
        declarations_.capacities.stringBytes = roomForText;
        context_.remark(
            context_.document.root(),
            fmt::format("the code joins text, so the string capacity is {} bytes; longer text is a run-time error here",
                        roomForText));
    }

    void setCapacity(Variable& list) {
        constexpr int roomToGrow = 64;
        const int given = static_cast<int>(list.initialItems.size());
        list.capacity = std::clamp(growing_.contains(list.name) ? given + roomToGrow : given, 1, largestListCapacity);
        context_.remark(
            context_.definitions.at(list.name),
            fmt::format("{} is a list with a capacity of {}; a full list or a bad index is a run-time error here",
                        quote(list.name), *list.capacity));
    }

    void noteValueless(const std::string& name, StateHandle state, pugi::xml_node data) {
        if (!variables_[name] && context_.readScripts.contains(data))
            context_.untranslatable.try_emplace(data, "the type of " + quote(name) + " cannot be inferred");
        else if (!variables_[name])
            context_.keep(state, data, "its type cannot be inferred");
        else if (attributeOf(data, "expr").empty() && !context_.definitions.contains(name))
            context_.remark(data, quote(name) + " has no value at first; here it starts as zero, false or empty");
    }

    ImportContext& context_;
    Declarations& declarations_;
    std::map<std::string, Guess> variables_;
    std::map<std::string, Signature> functions_;
    std::map<std::string, std::map<std::string, Guess>> fields_; // by event
    std::vector<std::set<std::string>> eventsByScript_;
    std::map<const CodeFragment*, std::map<std::string, Guess>> localsByStep_;
    std::set<std::string> growing_; // lists
    // Of the code in hand.
    const std::set<std::string>* events_ = nullptr;
    std::map<std::string, Guess>* locals_ = nullptr;
    const Function* function_ = nullptr;
    bool storesJoinedText_ = false;
    bool changed_ = false;
    bool trustsTests_ = false;
    bool spellsTests_ = false;
};

} // namespace

void inferTypes(ImportContext& context) {
    Inference(context).run();
}

} // namespace stateyard::exchange::scxml
