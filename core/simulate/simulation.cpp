#include "core/simulate/simulation.h"

#include "core/simulate/literals.h"
#include "core/simulate/scenario_writer.h"
#include "core/simulate/weighted_outcomes.h"
#include "core/support/text.h"
#include "runtime/vm/private_access.h"

namespace stateyard::simulate {
namespace {

// Of a whole level, only those in the nearest active state around it.
std::string activePathsNear(const Instance& instance, StateId state) {
    constexpr std::size_t mostListed = 6;
    const Program& program = instance.program();
    std::vector<std::string> paths;
    for (const StateId leaf : instance.activeLeaves())
        paths.push_back(program.path(leaf));
    std::string around = paths.size() > mostListed ? program.path(state) + "/" : "";
    const auto isInside = [&](const std::string& path) { return (path + "/").starts_with(around); };
    while (!around.empty() && std::ranges::none_of(paths, isInside))
        around.resize(around.find_last_of('/', around.size() - 2) + 1);
    std::erase_if(paths, std::not_fn(isInside));
    return join(paths, ", ");
}

} // namespace

Simulation::Simulation(std::shared_ptr<const Program> program, Listener listener, Tracer* tracer,
                       WatchedUnit watchedUnit)
    : host_(std::move(program)), tracer_(tracer), listener_(std::move(listener)), watchedUnit_(std::move(watchedUnit)),
      now_{Instance(host_)} {
    now_.results.resize(vm::tablesOf(host_.program()).functions.size());
    for (Host* host : watchedUnit_ ? watchedUnit_.world->hosts() : std::vector{&host_})
        listenTo(*host);
    vm::Access::setChooser(host_, this);
    host_.onEmit([this](Instance& instance, const EmittedEvent& event) {
        std::string text = "emit " + scenarioText(event.name);
        const std::vector<vm::Cell>& fields = vm::tablesOf(instance.program()).events[indexOf(event.id)].fields;
        for (std::size_t field = 0; field < fields.size(); ++field)
            text += " " + fields[field].name + "=" + scenarioText(event.fields[field]);
        listener_({Report::Kind::HostCall, text});
    });
    host_.onRandom([this](Instance&, RandomRequest) -> std::optional<double> {
        if (now_.outcomes.empty())
            return std::nullopt;
        const double next = now_.outcomes.front();
        now_.outcomes.pop_front();
        return next;
    });
    for (std::uint32_t function = 0; function < now_.results.size(); ++function)
        host_.bind(FunctionId{function}, [this, function](HostCall& call) { answer(FunctionId{function}, call); });
}

void Simulation::listenTo(Host& host) {
    host.setTracer(tracer_);
    host.onLog([this](Instance& instance, std::string_view text) {
        listener_({Report::Kind::Log, std::string(text), {}, watchedUnit_.otherUnit(instance)});
    });
    host.onFault([this](Instance& instance, const Fault& fault) {
        const CodeSite site = fault.loop.empty() ? fault.site : CodeSite{CodePart::Guard, indexOf(fault.loop.front())};
        listener_({Report::Kind::Fault, describe(instance.program(), fault), site, watchedUnit_.otherUnit(instance)});
    });
}

Simulation::Snapshot Simulation::snapshot() const {
    Snapshot snapshot = now_;
    if (watchedUnit_)
        snapshot.restoreWorld = watchedUnit_.world->remember();
    return snapshot;
}

void Simulation::restore(const Snapshot& snapshot) {
    now_ = snapshot;
    if (watchedUnit_)
        snapshot.restoreWorld();
}

void Simulation::answer(FunctionId function, HostCall& call) {
    std::string text = program().name(function) + "(";
    for (std::size_t position = 0; position < call.argumentCount(); ++position)
        text += (position > 0 ? ", " : "") + asCode(call.argument(position));
    text += ")";
    if (vm::tablesOf(program()).functions[indexOf(function)].result) {
        const Literal result = nextResult(function);
        call.giveResult(valueOf(result));
        text += " returns " + asCode(valueOf(result));
    }
    if (std::vector<Literal>& results = now_.results[indexOf(function)]; results.size() > 1)
        results.pop_back();
    listener_({Report::Kind::HostCall, text});
}

std::uint32_t Simulation::choose(std::span<const std::uint32_t> enabled) {
    if (now_.choices.empty())
        return vm::none;
    const vm::Tables& tables = vm::tablesOf(program());
    const command::Choose wanted = now_.choices.front();
    now_.choices.erase(now_.choices.begin());
    const auto found = std::ranges::find_if(enabled, [&](std::uint32_t one) { return isNamedBy(tables, one, wanted); });
    if (found != enabled.end())
        return *found;
    const auto lineFor = [&](std::uint32_t one) {
        return quote(scenarioLine(program(), commandToChoose(tables, one)));
    };
    listener_({Report::Kind::FailedExpectation, quote(scenarioLine(program(), wanted)) +
                                                    " does not fit the next weighted choice, which allows " +
                                                    join(enabled, " or ", lineFor)});
    return vm::none;
}

Literal Simulation::nextResult(FunctionId function) const {
    const std::vector<Literal>& results = now_.results[indexOf(function)];
    const vm::Tables& tables = vm::tablesOf(program());
    return results.empty() ? defaultValueOf(tables, *tables.functions[indexOf(function)].result) : results.back();
}

void Simulation::start() {
    if (watchedUnit_)
        watchedUnit_.world->start();
    else
        now_.instance.start();
    checkInvariants();
}

Outcome Simulation::apply(const Command& command) {
    return std::visit([this](const auto& one) { return this->perform(one); }, command);
}

bool Simulation::alreadyHas(const Command& command) const {
    if (const auto* set = std::get_if<command::Set>(&command))
        return !set->key && valueIn(now_.instance, set->variable) == set->value;
    if (const auto* returns = std::get_if<command::Returns>(&command))
        return now_.results[indexOf(returns->function)].size() <= 1 &&
               returns->results == std::vector{nextResult(returns->function)};
    const auto* restore = std::get_if<command::Restore>(&command);
    return restore != nullptr && std::ranges::equal(now_.instance.save(), std::as_bytes(std::span(restore->save)));
}

Outcome Simulation::tryOut(const Command& command, Listener listener, Tracer& tracer) {
    const Snapshot before = now_;
    std::swap(listener_, listener);
    host_.setTracer(&tracer);
    const Outcome outcome = apply(command);
    host_.setTracer(tracer_);
    std::swap(listener_, listener);
    now_ = before;
    return outcome;
}

std::string Simulation::activePaths() const {
    return join(instance().activeLeaves(), ", ", [this](StateId leaf) { return program().path(leaf); });
}

Outcome Simulation::perform(const command::Seed& seed) {
    now_.instance.seed(seed.seed);
    return Outcome::Ignored;
}

Outcome Simulation::perform(const command::Given& given) {
    const bool isTaken =
        given.key ? now_.instance.set(given.variable, valueOf(*given.key), valueOf(std::get<Literal>(given.value)))
                  : assign(now_.instance, given.variable, given.value);
    return isTaken ? Outcome::Ignored : Outcome::Faulted;
}

Outcome Simulation::perform(const command::Choose& choose) {
    now_.choices.push_back(choose);
    return Outcome::Ignored;
}

Outcome Simulation::perform(const command::Random& random) {
    now_.outcomes.insert(now_.outcomes.end(), random.outcomes.begin(), random.outcomes.end());
    return Outcome::Ignored;
}

Outcome Simulation::perform(const command::Returns& returns) {
    now_.results[indexOf(returns.function)].assign(returns.results.rbegin(), returns.results.rend());
    return Outcome::Ignored;
}

Outcome Simulation::perform(const command::Send& send) {
    std::vector<Value> fields(send.fields.size());
    std::ranges::transform(send.fields, fields.begin(), valueOf);
    const Outcome outcome = now_.instance.send(send.event, fields);
    checkInvariants();
    return outcome;
}

Outcome Simulation::perform(const command::Wait& wait) {
    Outcome outcome = Outcome::Ignored;
    command::Wait left = wait;
    do {
        const std::chrono::nanoseconds dt = left.takeUpdate().total;
        if (watchedUnit_)
            watchedUnit_.world->update();
        else
            outcome = std::max(outcome, now_.instance.update(dt));
        now_.elapsed += std::min(dt, std::chrono::nanoseconds::max() - now_.elapsed);
        checkInvariants();
    } while (left.total.count() > 0 && !isOver());
    return outcome;
}

Outcome Simulation::perform(const command::Set& set) {
    const Outcome outcome = perform(command::Given{set.variable, set.value, set.key});
    checkInvariants();
    return outcome;
}

Outcome Simulation::perform(const command::Restore& restore) {
    now_.outcomes.clear();
    now_.choices.clear();
    const Restored restored = now_.instance.restore(std::as_bytes(std::span(restore.save)));
    if (!restored)
        listener_({Report::Kind::Fault, "the save cannot be restored: " + restored.error});
    for (const std::string& change : restored.changes)
        listener_({Report::Kind::Log, "restore: " + change});
    return restored ? Outcome::Ignored : Outcome::Faulted;
}

Outcome Simulation::perform(const command::ExpectState& expectation) {
    if (now_.instance.isActive(expectation.state) == expectation.active)
        return Outcome::Ignored;
    listener_({Report::Kind::FailedExpectation, std::string(expectation.active ? "expected" : "did not expect") +
                                                    " to be in " + quote(program().path(expectation.state)) +
                                                    ", but the machine is in " +
                                                    activePathsNear(instance(), expectation.state)});
    return Outcome::Faulted;
}

Outcome Simulation::perform(const command::Expect& expectation) {
    const auto value = expectation.condition.evaluate(now_.instance);
    if (value && std::get<bool>(*value))
        return Outcome::Ignored;
    const std::string failure = value ? "" : "it fails with " + value.error().cause + ", ";
    listener_({Report::Kind::FailedExpectation,
               "expected " + expectation.code + ", but " + failure + situationOf(expectation.condition)});
    return Outcome::Faulted;
}

// "tries is 3, and the machine is in Open"
std::string Simulation::situationOf(const compile::CompiledExpression& condition) const {
    std::string values;
    for (const VariableId variable : condition.variables())
        values += program().name(variable) + " is " + codeForValueOf(instance(), variable) + ", ";
    return values + (values.empty() ? "" : "and ") + "the machine is in " + activePaths();
}

// Each is reported when it breaks, not again for as long as it stays broken.
void Simulation::checkInvariants() {
    if (vm::tablesOf(program()).invariants.empty() || !instance().isStarted())
        return;
    Instance asked = instance();
    const std::vector<std::size_t> before = std::exchange(now_.brokenInvariants, compile::brokenInvariants(asked));
    for (const std::size_t position : now_.brokenInvariants) {
        if (std::ranges::find(before, position) != before.end())
            continue;
        const std::string& text = vm::tablesOf(program()).invariants[position].text;
        const auto condition = compile::CompiledExpression::compile(program(), text);
        listener_({Report::Kind::BrokenInvariant,
                   "the invariant " + text +
                       " does not hold: " + situationOf(condition ? *condition : compile::CompiledExpression()),
                   {CodePart::Invariant, static_cast<std::uint32_t>(position)}});
    }
}

} // namespace stateyard::simulate
