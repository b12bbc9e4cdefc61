// Gives each state, timer and variable the identity by which a saved game finds it.
#include "core/compile/context.h"
#include "core/support/text.h"
#include "runtime/vm/identity.h"

namespace stateyard::compile {
namespace {

class IdentityPass {
public:
    explicit IdentityPass(Context& context) : context_(context), identities_(context.tables.identities) {}

    void run() {
        const vm::Tables& tables = context_.tables;
        const State& root = context_.machine[rootState];
        identities_.machine = root.id.empty() ? root.name : root.id;
        identities_.stateIds.resize(tables.states.size());
        identities_.states.reserve(tables.states.size());
        // Of each state's identity and a slash. The texts themselves can be as long as the machine is deep.
        std::vector<std::uint64_t> prefixes{vm::hashOf("")};
        addTimers(0, prefixes[0]);
        for (std::uint32_t state = 1; state < tables.states.size(); ++state) {
            std::string& id = identities_.stateIds[state] = context_.stateAt(state).id;
            const std::uint64_t usual = vm::hashOf(tables.stateNames[state], prefixes[tables.states[state].parent]);
            const std::uint64_t hash = claim(identities_.states, state, id, usual, context_.sources.states[state],
                                             [&] { return vm::identityOfState(tables, state); });
            addTimers(state, prefixes.emplace_back(vm::hashOf("/", hash)));
        }
        for (const Variable& variable : context_.machine.declarations.variables) {
            const auto position = static_cast<std::uint32_t>(identities_.variableIds.size());
            std::string& id = identities_.variableIds.emplace_back(variable.id.empty() ? variable.name : variable.id);
            claim(identities_.variables, position, id, 0, DeclarationRef{Section::Variables, position},
                  [&] { return id; });
        }
    }

private:
    void addTimers(std::uint32_t state, std::uint64_t prefix) {
        for (const NamedTimer& timer : context_.machine.timersOf(context_.sources.states[state])) {
            const std::uint32_t transition = context_.idOf(timer.handle);
            vm::TimerName& name = identities_.timerNames[transition];
            name = {context_.machine[timer.handle].id, timer.trigger, timer.numbered};
            claim(identities_.timers, transition, name.id, vm::hashOf(name.numbered, prefix), timer.handle,
                  [&] { return vm::identityOfTimer(context_.tables, transition); });
        }
    }

    // Copying within a file by hand can repeat an id. The later one then gets another.
    template <typename Spell>
    std::uint64_t claim(vm::IdentityIndex& index, std::uint32_t owner, std::string& id, std::uint64_t usual,
                        Element element, Spell spell) {
        const std::uint64_t hash = id.empty() ? usual : vm::hashOf(id);
        if (index.try_emplace(hash, owner).second)
            return hash;
        const std::string shared = spell();
        context_.warn({element}, "saved games know something else as " + quote(shared) + " too; give one another id");
        for (std::uint32_t number = owner;
             !index.try_emplace(vm::hashOf(id = shared + "#" + std::to_string(number)), owner).second;)
            ++number;
        return vm::hashOf(id);
    }

    Context& context_;
    vm::Identities& identities_;
};

} // namespace

void compileIdentities(Context& context) {
    IdentityPass(context).run();
}

void takeFingerprint(vm::Tables& tables) {
    std::uint64_t& hash = tables.fingerprint = vm::hashOf("");
    const auto addNumbers = [&hash](auto... numbers) {
        ((hash = vm::hashOf({reinterpret_cast<const char*>(&numbers), sizeof numbers}, hash)), ...);
    };
    const auto addText = [&](std::string_view text) {
        addNumbers(text.size());
        hash = vm::hashOf(text, hash);
    };
    const auto addCell = [&](const vm::Cell& cell) {
        addText(cell.name);
        addNumbers(cell.type.kind, cell.type.enumeration, cell.offset, cell.min, cell.max);
        if (cell.isCollection())
            addNumbers(cell.collection, cell.keyEnum, cell.capacity);
    };
    addNumbers(tables.layout);
    std::ranges::for_each(tables.stateNames, addText);
    std::ranges::for_each(tables.variables, addCell);
    std::ranges::for_each(tables.cancelIds, addText);
    for (const vm::State& state : tables.states)
        addNumbers(state.parent, state.shape, state.timers);
    for (const vm::Transition& transition : tables.transitions)
        addNumbers(transition.source, transition.repeats, transition.fixedPeriod, transition.delay == vm::none);
    for (const vm::Enumeration& enumeration : tables.enumerations) {
        addNumbers(enumeration.values.size());
        std::ranges::for_each(enumeration.values, addText);
    }
    for (const vm::Event& event : tables.events) {
        addText(event.name);
        std::ranges::for_each(event.fields, addCell);
    }
}

} // namespace stateyard::compile
