// Gives types to variables, fields and parameters from how the code uses them, and declares the events with fields.
#include "core/exchange/scxml/event_sources.h"
#include "core/exchange/scxml/script_reader.h"
#include "core/model/event_names.h"
#include "core/support/text.h"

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
    return node.kind == ExprKind::Call && (node.text == "raise" || node.text == "send") && !node.operands.empty() &&
           !node.operands[0].text.empty() && !node.operands[0].text.starts_with(doneEventPrefix);
}

class Inference {
public:
    explicit Inference(ImportContext& context) : context_(context), declarations_(context.machine.declarations) {
        for (const Variable& variable : declarations_.variables)
            variables_[variable.name] = variable.initial ? Guess(variable.type.kind) : std::nullopt;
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
            const bool isTime = context_.scripts[position].place.part == CodePart::Delay;
            forEachStep(context_.scripts[position].steps, [&](CodeFragment& step) {
                if (!step.translation)
                    return;
                if (auto* block = std::get_if<language::Block>(&*step.translation))
                    visit(*block);
                else if (Expr& expression = std::get<Expr>(*step.translation); !isTime)
                    test(expression);
                else if (!typeOf(expression))
                    suggest(expression, TypeKind::Float);
            });
        }
    }

    void visit(language::Block& block) {
        for (language::Statement& statement : block) {
            if (statement.kind == language::StatementKind::If)
                test(statement.value);
            else if (const auto target = variables_.find(statement.target.text); target != variables_.end())
                store(target->second, statement.value);
            else
                typeOf(statement.value);
            visit(statement.then);
            visit(statement.otherwise);
        }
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
    }

    // Gives the type to a variable that has none, or to a field, which comes from outside and can also widen.
    void suggest(const Expr& value, Guess type) {
        if (value.kind == ExprKind::Field) {
            for (const std::string& event : *events_)
                widen(fields_[event][value.text], type);
        } else if (const auto found = variables_.find(value.text);
                   value.kind == ExprKind::Name && found != variables_.end()) {
            widen(found->second, found->second ? std::nullopt : type);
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
        case ExprKind::Name: return typeOfName(node.text);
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

    Guess typeOfName(const std::string& name) const {
        if (name == "dt" || name == "eventName")
            return name == "dt" ? TypeKind::Float : TypeKind::String;
        const auto found = variables_.find(name);
        return found == variables_.end() ? std::nullopt : found->second;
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
        return value.kind == ExprKind::Name ? typeOfName(value.text) : std::nullopt;
    }

    Guess typeOfCall(Expr& call) {
        const std::string& name = call.text;
        if (name == "min" || name == "max" || name == "abs" || name == "randomInt")
            return numeric(call);
        if (name == "floor" || name == "round" || name == "pow" || name == "random") {
            for (Expr& argument : call.operands) {
                if (!typeOf(argument))
                    suggest(argument, TypeKind::Float);
            }
            return name == "pow" || name == "random" ? TypeKind::Float : TypeKind::Int;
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
        for (Variable& variable : declarations_.variables)
            variable.type = {*variables_[variable.name]};
        for (const auto& [name, where] : context_.valueless)
            noteValueless(name, where.first, where.second);
        for (Function& function : declarations_.functions) {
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

    void noteValueless(const std::string& name, StateHandle state, pugi::xml_node data) {
        if (!variables_[name])
            context_.keep(state, data, "its type cannot be inferred");
        else if (attributeOf(data, "expr").empty())
            context_.remark(data, quote(name) + " has no value at first; here it starts as zero, false or empty");
    }

    ImportContext& context_;
    Declarations& declarations_;
    std::map<std::string, Guess> variables_;
    std::map<std::string, Signature> functions_;
    std::map<std::string, std::map<std::string, Guess>> fields_; // by event
    std::vector<std::set<std::string>> eventsByScript_;
    const std::set<std::string>* events_ = nullptr;
    bool changed_ = false;
    bool trustsTests_ = false;
    bool spellsTests_ = false;
};

} // namespace

void inferTypes(ImportContext& context) {
    Inference(context).run();
}

} // namespace stateyard::exchange::scxml
