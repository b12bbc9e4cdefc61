// Works out what must change in other files when a name in a machine changes, or its file moves.
#include "core/compile/compiler.h"
#include "core/edit/state_references.h"
#include "core/edit/symbols.h"
#include "core/edit/use_references.h"
#include "core/project/project.h"
#include "core/simulate/renames.h"
#include "core/simulate/scenario_suite.h"
#include "core/support/text.h"
#include "core/support/utf8.h"

#include <sstream>

namespace stateyard::project {
namespace {

using simulate::Renames;

void followInUse(edit::Draft& draft, StateHandle state, const Renames& inner) {
    Use& use = *draft.state(state).use;
    for (Setting& setting : use.settings)
        setting.name = inner.variable(setting.name);
    for (SharedVariable& shared : use.shared)
        shared.inner = inner.variable(shared.inner);
    for (const TransitionHandle handle : draft.machine()[state].transitions) {
        if (auto* done = std::get_if<Done>(&draft.transition(handle).trigger);
            done != nullptr && !done->outcome.empty())
            done->outcome = inner.state(done->outcome);
    }
}

void follow(edit::Draft& draft, const Renames& renames) {
    const Machine& machine = draft.machine();
    for (const Place& place : allCode(machine))
        edit::editCode(draft, place) = renames.inCode(codeAt(machine, place));
    for (const auto& [old, fresh] : renames.events())
        edit::renameEverywhere(draft, {Section::Events, old}, fresh);
    const auto followLoose = [&](std::vector<StateRef>& references) {
        for (StateRef& reference : references) {
            if (auto* text = std::get_if<std::string>(&reference))
                *text = renames.state(*text);
        }
    };
    for (const StateHandle state : machine.subtree()) {
        followLoose(draft.state(state).initial);
        if (const Renames* inner = renames.inside(state))
            followInUse(draft, state, *inner);
    }
    for (const TransitionHandle handle : machine.allTransitions()) {
        Transition& transition = draft.transition(handle);
        followLoose(transition.targets);
        if (const Renames* inner =
                transition.inside.empty() ? nullptr : renames.inside(std::get<StateHandle>(transition.targets.front())))
            transition.inside = inner->state(transition.inside);
    }
}

// Both texts have the same lines, but for the names in them.
std::vector<std::string> changedLines(const std::string& before, const std::string& after) {
    std::vector<std::string> changed;
    std::istringstream old(before);
    std::istringstream fresh(after);
    for (std::string one, other; std::getline(old, one) && std::getline(fresh, other);) {
        if (one != other)
            changed.emplace_back(trimmed(other));
    }
    return changed;
}

void addEdit(std::vector<FileChange>& changes, const Member& member, const std::function<void(edit::Draft&)>& change) {
    Machine changed = *member.machine;
    if (edit::Edit made = edit::makeEdit(changed, change); !made.empty())
        changes.push_back({member.path,
                           std::move(made),
                           {},
                           changedLines(format::writeMachine(*member.machine), format::writeMachine(changed))});
}

} // namespace

std::vector<FileChange> changesForRenames(const std::vector<std::string>& paths, const format::FileReader& reader,
                                          const std::filesystem::path& folder, const std::string& path,
                                          const Machine& before, const Machine& after) {
    const Renames own(before, nullptr, after);
    if (!own.concernsUsers())
        return {};
    // The users are read as they were, with the old version, so that their names still find what they meant.
    const format::FileReader withOldVersion =
        [&](const std::string& wanted) -> Expected<format::FileContents, json::ReadError> {
        if (wanted == path)
            return format::FileContents{format::writeMachine(before), before};
        return reader(wanted);
    };
    std::vector<FileChange> changes;
    for (const Member& member : readMembers(paths, withOldVersion)) {
        const std::vector<const UsedFile*> files =
            member.machine ? member.machine->allUsedFiles() : std::vector<const UsedFile*>();
        const auto file = std::ranges::find(files, path, &UsedFile::path);
        if (file == files.end())
            continue;
        const auto program = compile::compile(*member.machine).program;
        const Renames::OfUsed used{(*file)->machine.get(), &own};
        const Renames renames(*member.machine, program.get(), *member.machine, &used);
        addEdit(changes, member, [&](edit::Draft& draft) { follow(draft, renames); });
        for (const std::filesystem::path& scenario : program ? simulate::scenariosOf(folder / pathFromUtf8(member.path))
                                                             : std::vector<std::filesystem::path>()) {
            const auto text = format::readTextFile(scenario);
            const std::string name = format::pathOfUsed(member.path, utf8Of(scenario.filename()));
            if (const std::string renamed = text ? renames.inScenario(*text) : "";
                text && renamed != *text && std::ranges::count(changes, name, &FileChange::path) == 0)
                changes.push_back({name, std::nullopt, renamed, changedLines(*text, renamed)});
        }
    }
    return changes;
}

std::vector<FileChange> changesForMove(const std::vector<Member>& members, const std::string& from,
                                       const std::string& to) {
    std::vector<FileChange> changes;
    for (const Member& member : members) {
        const auto moved = [&](const std::string& written) {
            const std::string used = format::pathOfUsed(member.path, written);
            if (member.path == from)
                return format::pathOfUsed(to, written) == used ? written : relativePath(to, used);
            return used == from ? relativePath(member.path, to) : written;
        };
        if (member.machine)
            addEdit(changes, member, [&](edit::Draft& draft) { edit::moveUsedFiles(draft, moved); });
    }
    return changes;
}

} // namespace stateyard::project
