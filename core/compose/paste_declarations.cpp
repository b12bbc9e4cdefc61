// Gives each use its own variables and functions, and merges what is shared by name.
#include "core/compose/steps.h"
#include "core/model/event_names.h"
#include "core/support/containers.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace stateyard::compose {
namespace {

std::string fieldsText(const std::vector<Field>& fields, bool withNames) {
    return "(" +
           join(fields, ", ",
                [=](const Field& field) {
                    return (withNames ? field.name + ": " : "") + field.type.text() +
                           (field.min ? " from " + toText(*field.min) : "") +
                           (field.max ? " to " + toText(*field.max) : "");
                }) +
           ")";
}

// All that two declarations of one name must agree on.
std::string shapeOf(const Enumeration& enumeration) {
    return "[" + join(enumeration.values, ", ") + "]";
}

std::string shapeOf(const Event& event) {
    return event.fields.empty() ? "without fields" : "with " + fieldsText(event.fields, true);
}

std::string shapeOf(const Function& function) {
    if (function.body)
        return "with a body";
    return fieldsText(function.parameters, false) + (function.returns ? ": " + function.returns->text() : "");
}

class DeclarationPaster {
public:
    explicit DeclarationPaster(Expansion& expansion) : expansion_(expansion), all_(expansion.whole.declarations) {}

    void run() {
        index(Section::Enums, all_.enums);
        index(Section::Events, all_.events);
        index(Section::Functions, all_.functions);
        for (const Variable& variable : all_.variables)
            expansion_.scopes.front().variables.emplace(variable.name, variable.name);
        for (std::uint32_t scope = 1; scope < expansion_.scopes.size(); ++scope)
            paste(ScopeId{scope});
        for (std::uint32_t scope = 0; scope < expansion_.scopes.size(); ++scope)
            hideEvents(ScopeId{scope});
    }

private:
    template <typename Declaration>
    void index(Section section, const std::vector<Declaration>& all) {
        for (std::size_t position = 0; position < all.size(); ++position)
            positions_[section].emplace(all[position].name, position);
    }

    template <typename Declaration>
    void append(std::vector<Declaration>& all, Declaration added, Section section, Origin origin) {
        expansion_.origins[DeclarationRef{section, all.size()}] = origin;
        all.push_back(std::move(added));
    }

    template <typename Declaration>
    void share(std::vector<Declaration>& all, const Declaration& added, ScopeId scope, DeclarationRef own) {
        const auto [known, isNew] = positions_[own.section].try_emplace(added.name, all.size());
        if (isNew)
            return append(all, added, own.section, {scope, own});
        const ScopeId other = expansion_.originOf(DeclarationRef{own.section, known->second}).scope;
        if (vm::isSameName(shapeOf(all[known->second]), shapeOf(added)))
            return;
        constexpr std::array kinds{"enum", "variable", "event", "function"};
        reportAt(expansion_, scope,
                 fmt::format("{} declares the {} {} {}, but {} declares it {}; the name is shared, so make them agree "
                             "or rename one",
                             expansion_[scope].file->path, kinds[indexOf(own.section)], quote(added.name),
                             shapeOf(added), other == outermostScope ? "this machine" : expansion_[other].file->path,
                             shapeOf(all[known->second])));
    }

    void paste(ScopeId id) {
        const Scope& scope = expansion_[id];
        const Declarations& own = scope.machine->declarations;
        for (std::size_t position = 0; position < own.enums.size(); ++position)
            share(all_.enums, own.enums[position], id, {Section::Enums, position});
        for (std::size_t position = 0; position < own.variables.size(); ++position)
            pasteVariable(id, position);
        for (std::size_t position = 0; position < own.events.size(); ++position)
            pasteEvent(id, position);
        for (std::size_t position = 0; position < own.functions.size(); ++position) {
            Function function = own.functions[position];
            function.name = (function.body ? scope.prefix : "") + function.name;
            share(all_.functions, function, id, {Section::Functions, position});
        }
        for (std::size_t position = 0; position < own.invariants.size(); ++position)
            append(all_.invariants, own.invariants[position], Section::Invariants,
                   {id, DeclarationRef{Section::Invariants, position}});
    }

    void pasteVariable(ScopeId id, std::size_t position) {
        Scope& scope = expansion_.scopes[indexOf(id)];
        const Scope& outer = expansion_[scope.parent];
        const Use& use = *(*outer.machine)[scope.use].use;
        Variable variable = scope.machine->declarations.variables[position];
        const auto shared = vm::findByName(use.shared, variable.name, &SharedVariable::inner);
        if (const auto name = shared != use.shared.end() ? valueAt(outer.variables, shared->outer) : std::nullopt) {
            scope.variables.emplace(variable.name, *name);
            return;
        }
        if (const auto setting = vm::findByName(use.settings, variable.name, &Setting::name);
            setting != use.settings.end())
            std::tie(variable.initial, variable.initialItems) = std::tie(setting->value, setting->items);
        variable.handle = expansion_.whole.newVariableHandle();
        variable.id = scope.identity + "/" + (variable.id.empty() ? variable.name : variable.id);
        variable.name = scope.variables[variable.name] = scope.prefix + variable.name;
        append(all_.variables, std::move(variable), Section::Variables,
               {id, DeclarationRef{Section::Variables, position}});
    }

    void pasteEvent(ScopeId id, std::size_t position) {
        const Scope& scope = expansion_[id];
        const Event& own = scope.machine->declarations.events[position];
        Event event = own;
        event.name = expansion_.eventName(id, own.name);
        share(all_.events, event, id, {Section::Events, position});
        event.name = expansion_.emittedName(id, own.name);
        if (scope.events->emitted.contains(own.name))
            share(all_.events, event, id, {Section::Events, position});
    }

    void hideEvents(ScopeId id) {
        const Scope& scope = expansion_[id];
        NameSet names = id == outermostScope ? scope.events->automatic : scope.events->hidden;
        // What it emits for the game is not the player's either.
        for (const std::string& emitted : id == outermostScope ? scope.events->emitted : NameSet()) {
            if (scope.events->heard.contains(emitted) &&
                std::ranges::count(scope.machine->declarations.events, emitted, &Event::name) == 0)
                names.insert(emitted);
        }
        for (const std::string& own : names) {
            const std::string name = expansion_.eventName(id, own);
            if (!isEventName(name) || name.starts_with(doneEventPrefix) || isOfUseLeftOut(id, name))
                continue;
            const auto [known, isNew] = positions_[Section::Events].try_emplace(name, all_.events.size());
            if (isNew)
                append(all_.events, Event{name}, Section::Events, {id, rootState});
            all_.events[known->second].internal = true;
        }
    }

    // A use that is not pasted still declares its own events.
    bool isOfUseLeftOut(ScopeId id, const std::string& name) {
        const auto hasItsEvents = [&](StateHandle state) {
            return expansion_.whole[state].isObject() && isInFamily(name, expansion_.whole[state].name);
        };
        return id == outermostScope && !positions_[Section::Events].contains(name) &&
               (expansion_[id].events->declared.contains(name) || std::ranges::any_of(usesLeft_, hasItsEvents));
    }

    Expansion& expansion_;
    Declarations& all_;
    std::map<Section, std::map<std::string, std::size_t, vm::NameOrder>> positions_;
    const std::vector<StateHandle> usesLeft_ = [this] {
        std::vector<StateHandle> states = expansion_.whole.subtree();
        std::erase_if(states, [this](StateHandle state) { return !expansion_.whole[state].use; });
        return states;
    }();
};

} // namespace

void pasteDeclarations(Expansion& expansion) {
    DeclarationPaster(expansion).run();
}

} // namespace stateyard::compose
