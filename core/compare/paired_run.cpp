#include "core/compare/paired_run.h"

#include "core/support/containers.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"
#include "runtime/vm/private_access.h"

#include <cmath>
#include <fmt/format.h>

namespace stateyard::compare {
namespace {

namespace command = simulate::command;

// In one step. Later questions get their first answer.
constexpr std::size_t mostChoices = 6;

// A state has the path that it has in the newer version, if that has it.
std::vector<std::string> labelsOf(const compile::Compilation& compilation, const Machine& newer) {
    const vm::Tables& tables = vm::tablesOf(*compilation.program);
    std::vector<std::string> labels(tables.states.size());
    for (std::uint32_t state = 1; state < labels.size(); ++state) {
        const StateHandle handle = compilation.sources.states[state];
        const std::string& parent = labels[tables.states[state].parent];
        labels[state] = !compilation.sources.isPasted(handle) && newer.states.has(handle)
                            ? newer.path(handle)
                            : (parent.empty() ? "" : parent + "/") + tables.stateNames[state];
    }
    return labels;
}

std::vector<std::string> onlyIn(const std::set<std::string>& one, const std::set<std::string>& other) {
    std::vector<std::string> only;
    std::ranges::set_difference(one, other, std::back_inserter(only));
    return only;
}

std::string listed(const std::vector<std::string>& states) {
    return states.empty() ? "no such state" : "'" + join(states, "' and '") + "'";
}

} // namespace

PairedRun::PairedRun(const std::array<const Machine*, 2>& machines,
                     const std::array<compile::Compilation, 2>& compilations)
    : values_(*machines[0], *machines[1]) {
    for (const std::size_t side : {0, 1}) {
        sides_[side] = std::make_unique<Player>(compilations[side].program);
        sides_[side]->stateLabels = labelsOf(compilations[side], *machines[1]);
        listenTo(*sides_[side]);
    }
    for (std::uint32_t position = 0; const vm::Cell& cell : vm::tablesOf(*compilations[1].program).variables) {
        // To tune a constant changes nothing until code uses it.
        if (const auto old = compilations[0].program->findVariable(cell.name); old && !cell.isConstant)
            variables_.push_back({*old, VariableId{position}});
        ++position;
    }
}

void PairedRun::listenTo(Player& side) {
    const vm::Tables& tables = vm::tablesOf(side.host.program());
    side.host.onLog([](Instance&, std::string_view) {});
    side.host.onFault([&side](Instance&, const Fault&) { side.deeds.emplace_back("has a run-time error"); });
    side.host.onRandom([this, &side](Instance&, RandomRequest request) { return draw(side, request); });
    side.host.onEmit([&side](Instance&, const EmittedEvent& event) {
        side.deeds.push_back(fmt::format(
            "emits {}({})", event.name, join(event.fields, ", ", [](Value field) { return simulate::asCode(field); })));
    });
    for (std::uint32_t position = 0; const vm::Function& function : tables.functions) {
        side.host.bind(FunctionId{position++}, [this, &side, &tables, &function](HostCall& call) {
            std::vector<std::string> arguments;
            arguments.reserve(call.argumentCount());
            for (std::size_t argument = 0; argument < call.argumentCount(); ++argument)
                arguments.push_back(simulate::asCode(call.argument(argument)));
            side.deeds.push_back(fmt::format("calls {}({})", function.name, join(arguments, ", ")));
            if (!function.result)
                return;
            const Literal result = answer(side, function.name, [&] {
                TriedValues::Values tried = values_.of(tables, *function.result);
                hasSampled = hasSampled || !tried.isEveryValue;
                return tried.all;
            });
            call.giveResult(valueOf(result));
        });
    }
}

std::size_t PairedRun::choose(std::size_t count) {
    if (choicesMade_ == mostChoices) {
        hasSampled = true;
        return 0;
    }
    if (choicesMade_ == choices_.size())
        choices_.emplace_back(0, count);
    return choices_[choicesMade_++].first;
}

// Each version gets the same answer to its first call of a function, to its second, and so on.
Literal PairedRun::answer(Player& side, const std::string& question,
                          const std::function<std::vector<Literal>()>& options) {
    std::vector<Literal>& given = answers_[question];
    const std::size_t position = side.questionsAsked[question]++;
    if (position == given.size()) {
        const std::vector<Literal> all = options();
        given.push_back(all[choose(all.size())]);
    }
    return given[position];
}

double PairedRun::draw(Player& side, RandomRequest request) {
    constexpr double mostOutcomes = 128;
    side.deeds.push_back(request.whole ? fmt::format("calls randomInt({}, {})", request.low, request.high)
                                       : "draws a random number");
    const double outcome = std::get<double>(answer(side, "", [&] {
        const double span = static_cast<double>(request.high) - request.low;
        hasSampled = hasSampled || !request.whole || span > mostOutcomes;
        std::vector<Literal> all;
        for (const double fraction : request.whole&& span <= mostOutcomes ? std::vector<double>() : values_.fractions())
            all.emplace_back(request.whole ? request.low + std::floor(fraction * span) : fraction);
        for (int step = 0; request.whole && span <= mostOutcomes && step <= span; ++step)
            all.emplace_back(static_cast<double>(request.low + step));
        return all;
    }));
    // If the two ask for different ranges, that is a difference whatever they get.
    if (request.whole)
        return std::clamp<double>(std::floor(outcome), request.low, request.high);
    return outcome >= 0 && outcome < 1 ? outcome : 0;
}

PairedRun::Words PairedRun::words() const {
    Words all;
    for (const std::size_t side : {0, 1})
        all[side].assign(vm::wordsOf(instance(side)).begin(), vm::wordsOf(instance(side)).end());
    return all;
}

void PairedRun::load(const Words& words) {
    for (const std::size_t side : {0, 1})
        std::ranges::copy(words[side], vm::writableWordsOf(sides_[side]->instance).begin());
}

void PairedRun::apply(Player& side, const Move& move) const {
    const Program& program = side.host.program();
    const Program& newer = sides_[1]->host.program();
    Instance& instance = side.instance;
    if (!move) {
        instance.start();
    } else if (const auto* wait = std::get_if<command::Wait>(&*move)) {
        instance.update(wait->total);
    } else if (const auto* set = std::get_if<command::Set>(&*move)) {
        if (const auto variable = program.findVariable(newer.name(set->variable)))
            simulate::assign(instance, *variable, set->value);
    } else if (const auto* send = std::get_if<command::Send>(&*move)) {
        const std::vector<vm::Cell>& given = simulate::declaredFields(newer, send->event);
        const std::vector<Literal> fields =
            mapTo<Literal>(simulate::declaredFields(program, send->event), [&](const vm::Cell& field) {
                const auto found = std::ranges::find(given, field.name, &vm::Cell::name);
                return found != given.end() ? send->fields[found - given.begin()]
                                            : simulate::defaultValueOf(vm::tablesOf(program), field);
            });
        instance.send(send->event, mapTo<Value>(fields, valueOf));
    }
}

bool PairedRun::play(const Move& move) {
    answers_.clear();
    choicesMade_ = 0;
    // The newer one asks first, since the scenario is written for it.
    for (const std::size_t side : {1, 0}) {
        sides_[side]->deeds.clear();
        sides_[side]->questionsAsked.clear();
        apply(*sides_[side], move);
    }
    while (!choices_.empty() && ++choices_.back().first == choices_.back().second)
        choices_.pop_back();
    return !choices_.empty();
}

std::vector<simulate::Command> PairedRun::answers() const {
    std::vector<simulate::Command> lines;
    for (const auto& [question, count] : sides_[1]->questionsAsked) {
        const std::span given = std::span(answers_.at(question)).first(count);
        if (question.empty())
            lines.emplace_back(
                command::Random{mapTo<double>(given, [](const Literal& one) { return std::get<double>(one); })});
        else
            lines.emplace_back(
                command::Returns{*sides_[1]->host.program().findFunction(question), {given.begin(), given.end()}});
    }
    return lines;
}

std::optional<std::string> PairedRun::difference() const {
    std::array<std::set<std::string>, 2> leaves;
    for (const std::size_t side : {0, 1}) {
        for (const StateId leaf : instance(side).activeLeaves())
            leaves[side].insert(sides_[side]->stateLabels[indexOf(leaf)]);
    }
    if (leaves[0] != leaves[1])
        return fmt::format("the old version is in {}, but the new one is in {}", listed(onlyIn(leaves[0], leaves[1])),
                           listed(onlyIn(leaves[1], leaves[0])));
    if (instance(0).isFinished() != instance(1).isFinished())
        return fmt::format("only the {} version has finished", instance(0).isFinished() ? "old" : "new");
    for (const auto& [old, fresh] : variables_) {
        if (simulate::valueIn(instance(0), old) != simulate::valueIn(instance(1), fresh))
            return fmt::format("{} is {} in the old version, but {} in the new one",
                               quote(instance(1).program().name(fresh)), simulate::codeForValueOf(instance(0), old),
                               simulate::codeForValueOf(instance(1), fresh));
    }
    const auto [old, fresh] = std::ranges::mismatch(sides_[0]->deeds, sides_[1]->deeds);
    if (old == sides_[0]->deeds.end())
        return fresh == sides_[1]->deeds.end() ? std::nullopt : std::optional("only the new version " + *fresh);
    return fresh == sides_[1]->deeds.end() ? "only the old version " + *old
                                           : fmt::format("the old version {}, but the new one {}", *old, *fresh);
}

} // namespace stateyard::compare
