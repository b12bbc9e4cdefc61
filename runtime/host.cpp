#include "stateyard/host.h"

#include "runtime/vm/program_version.h"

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

bool canStandFor(const vm::Function& bound, const vm::Function& wanted) {
    const auto sameKind = [](const vm::Cell& a, const vm::Cell& b) { return a.type.kind == b.type.kind; };
    return std::ranges::equal(bound.parameters, wanted.parameters, sameKind) &&
           (!wanted.result || (bound.result && sameKind(*bound.result, *wanted.result)));
}

std::string mismatchOf(const vm::Tables& tables, const vm::Function& function) {
    return declarationOf(tables, function) + " is bound to a function of other types";
}

// Stands in for a machine that did not load, so that every call has something to refuse.
std::shared_ptr<const Program> emptyProgram() {
    vm::Tables tables;
    tables.name = "stateyard";
    tables.states.emplace_back().end = 1;
    tables.stateNames.emplace_back();
    tables.events.emplace_back();
    tables.numberings.states.count = tables.numberings.events.count = 1;
    tables.layout.words = vm::Layout::firstLane + 1;
    tables.initialMemory.resize(tables.layout.words);
    return vm::Access::programOf(std::move(tables));
}

} // namespace

Host::Host(std::shared_ptr<const Program> program) {
    if (!program)
        mistakes_.emplace_back("the host has no program: the machine did not load, and its `messages` say why");
    versions_ = std::make_unique<vm::ProgramVersions>(*this, program ? std::move(program) : emptyProgram());
}

Host::~Host() = default;

const Program& Host::program() const {
    return *versions_->latest().program;
}

void Host::bind(FunctionId function, std::function<void(HostCall&)> body) {
    const vm::Tables& tables = vm::tablesOf(program());
    if (tables.numberings.functions.isOfAnother(function))
        mistakes_.emplace_back("a function was bound by an id from another machine's program");
    if (const std::uint32_t position = tables.numberings.functions.positionOf(function); position != vm::none) {
        functions_.resize(tables.numberings.functions.count);
        functions_[indexOf(function)] = {std::move(body), {}, &tables.functions[position]};
    }
}

void Host::onEnter(std::string_view state, StateCallback callback) {
    if (StateCallbacks* callbacks = callbacksFor(state, false))
        callbacks->enter = std::move(callback);
}

void Host::onUpdate(std::string_view state, UpdateCallback callback) {
    if (StateCallbacks* callbacks = callbacksFor(state, true))
        callbacks->update = std::move(callback);
}

void Host::onExit(std::string_view state, StateCallback callback) {
    if (StateCallbacks* callbacks = callbacksFor(state, false))
        callbacks->exit = std::move(callback);
}

void Host::setTracer(Tracer* tracer) {
    tracer_ = tracer;
    versions_->setSlowPathReason(vm::Traced, tracer != nullptr);
}

std::vector<std::string> Host::problems() const {
    return problemsWith(vm::tablesOf(program()), functions_);
}

std::vector<std::string> Host::problemsWith(const vm::Tables& tables, const std::vector<Binding>& functions) const {
    std::vector<std::string> problems = mistakes_;
    const Binding unbound;
    for (std::uint32_t position = 0; position < tables.functions.size(); ++position) {
        const vm::Function& function = tables.functions[position];
        const std::uint32_t id = tables.numberings.functions.idAt(position);
        const Binding& binding = id < functions.size() ? functions[id] : unbound;
        if (!binding.mismatch.empty())
            problems.push_back(binding.mismatch);
        else if (!binding.body)
            problems.push_back(declarationOf(tables, function) + " is not bound");
        else if (!canStandFor(*binding.declared, function))
            problems.push_back(mismatchOf(tables, function));
    }
    return problems;
}

// Takes up the offers that a reloaded machine declares, unless it is to be refused.
std::vector<std::string> Host::prepareFor(const vm::Tables& tables) {
    std::vector<Binding> functions = functions_;
    functions.resize(tables.numberings.functions.count);
    for (std::uint32_t position = 0; position < tables.functions.size(); ++position) {
        const vm::Function& function = tables.functions[position];
        const std::uint32_t id = tables.numberings.functions.idAt(position);
        const auto offer = std::ranges::find(offers_, function.name, &Offer::name);
        if (offer != offers_.end() && !functions[id].body)
            functions[id] = {offer->body, fits(offer->signature, function) ? "" : mismatchOf(tables, function),
                             &function};
    }
    std::vector<std::string> problems = problemsWith(tables, functions);
    if (problems.empty())
        functions_ = std::move(functions);
    return problems;
}

std::string Host::problemsInOneLine() const {
    std::string line;
    for (const std::string& problem : problems())
        line += (line.empty() ? "" : "; ") + problem;
    return line;
}

std::optional<FunctionId> Host::accept(std::string_view name, const vm::Signature& signature) {
    const auto function = program().findFunction(name);
    if (!function) {
        mistakes_.push_back("the machine declares no function '" + std::string(name) + "'");
        return std::nullopt;
    }
    const vm::Tables& tables = vm::tablesOf(program());
    const vm::Function& declared = tables.functions[tables.numberings.functions.positionOf(*function)];
    if (fits(signature, declared))
        return function;
    functions_.resize(tables.numberings.functions.count);
    functions_[indexOf(*function)].mismatch = mismatchOf(tables, declared);
    return std::nullopt;
}

Host::StateCallbacks* Host::callbacksFor(std::string_view state, bool forUpdates) {
    const auto id = program().findState(state);
    if (!id) {
        mistakes_.push_back("no state, or more than one, is called '" + std::string(state) + "'");
        return nullptr;
    }
    versions_->setSlowPathReason(forUpdates ? vm::UpdatesWatched : vm::StatesWatched, true);
    callbacks_.resize(vm::tablesOf(program()).numberings.states.count);
    return &callbacks_[indexOf(*id)];
}

void Host::report(Instance& instance, const Fault& fault) const {
    if (fault_)
        fault_(instance, fault);
    else
        std::fprintf(stderr, "%s: %s\n", program().name().c_str(), describe(instance.program(), fault).c_str());
}

} // namespace stateyard
