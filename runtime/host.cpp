#include "stateyard/host.h"

#include "runtime/vm/tables.h"

#include <algorithm>
#include <cstdio>

namespace stateyard {
namespace {

std::string typeName(const vm::Tables& tables, ValueType type) {
    switch (type.kind) {
    case TypeKind::Bool: return "bool";
    case TypeKind::Int: return "int";
    case TypeKind::Float: return "float";
    case TypeKind::String: return "string";
    case TypeKind::Enum: break;
    }
    return tables.enumerations[type.enumeration].name;
}

std::string declarationOf(const vm::Tables& tables, const vm::Function& function) {
    std::string parameters;
    for (const vm::Cell& parameter : function.parameters)
        parameters += (parameters.empty() ? "" : ", ") + parameter.name + ": " + typeName(tables, parameter.type);
    return function.name + "(" + parameters + ")" +
           (function.result ? ": " + typeName(tables, function.result->type) : "");
}

// The game may see an enum as its own enum, as a position or as a name.
bool represents(TypeKind native, const vm::Cell& declared) {
    return native == declared.type.kind ||
           (declared.type.kind == TypeKind::Enum && (native == TypeKind::Int || native == TypeKind::String));
}

bool fits(const vm::Signature& signature, const vm::Function& function) {
    return std::ranges::equal(signature.parameters, function.parameters, represents) &&
           (!function.result || (signature.result && represents(*signature.result, *function.result)));
}

} // namespace

Host::Host(std::shared_ptr<const Program> program)
    : program_(std::move(program)), tables_(program_->tables()), functions_(tables_.functions.size()) {
    obstacles_ = vm::Always | vm::UpdateCode;
}

void Host::bind(FunctionId function, std::function<void(HostCall&)> body) {
    functions_[indexOf(function)] = {std::move(body), {}};
}

void Host::onEnter(std::string_view state, StateCallback callback) {
    if (StateCallbacks* callbacks = callbacksFor(state, vm::StatesWatched))
        callbacks->enter = std::move(callback);
}

void Host::onUpdate(std::string_view state, UpdateCallback callback) {
    if (StateCallbacks* callbacks = callbacksFor(state, vm::UpdatesWatched))
        callbacks->update = std::move(callback);
}

void Host::onExit(std::string_view state, StateCallback callback) {
    if (StateCallbacks* callbacks = callbacksFor(state, vm::StatesWatched))
        callbacks->exit = std::move(callback);
}

void Host::setTracer(Tracer* tracer) {
    tracer_ = tracer;
    obstacles_ = tracer != nullptr ? obstacles_ | vm::Traced : obstacles_ & ~vm::Traced;
}

std::vector<std::string> Host::problems() const {
    std::vector<std::string> problems = unknownNames_;
    const vm::Tables& tables = program_->tables();
    for (std::size_t function = 0; function < functions_.size(); ++function) {
        const Binding& binding = functions_[function];
        if (!binding.mismatch.empty())
            problems.push_back(binding.mismatch);
        else if (!binding.body)
            problems.push_back(declarationOf(tables, tables.functions[function]) + " is not bound");
    }
    return problems;
}

std::string Host::problemsInOneLine() const {
    std::string line;
    for (const std::string& problem : problems())
        line += (line.empty() ? "" : "; ") + problem;
    return line;
}

std::optional<FunctionId> Host::accept(std::string_view name, const vm::Signature& signature) {
    const auto function = program_->findFunction(name);
    if (!function) {
        unknownNames_.push_back("the machine declares no function '" + std::string(name) + "'");
        return std::nullopt;
    }
    const vm::Function& declared = program_->tables().functions[indexOf(*function)];
    if (fits(signature, declared))
        return function;
    functions_[indexOf(*function)].mismatch =
        declarationOf(program_->tables(), declared) + " is bound to a function of other types";
    return std::nullopt;
}

Host::StateCallbacks* Host::callbacksFor(std::string_view state, std::uint8_t obstacle) {
    const auto id = program_->findState(state);
    if (!id) {
        unknownNames_.push_back("no state, or more than one, is called '" + std::string(state) + "'");
        return nullptr;
    }
    obstacles_ |= obstacle;
    callbacks_.resize(program_->tables().states.size());
    return &callbacks_[indexOf(*id)];
}

void Host::report(Instance& instance, const Fault& fault) const {
    if (fault_)
        fault_(instance, fault);
    else
        std::fprintf(stderr, "%s: %s\n", program_->name().c_str(), describe(*program_, fault).c_str());
}

} // namespace stateyard
