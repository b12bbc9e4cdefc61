#include "core/simulate/simulation.h"

#include "core/language/lexer.h"
#include "core/support/text.h"

namespace stateyard {
namespace {

std::string asCode(Value value) {
    const bool isText = value.kind() == TypeKind::String || value.kind() == TypeKind::Enum;
    return isText ? stringLiteral(value.asText()) : toText(value);
}

} // namespace

Simulation::Simulation(std::shared_ptr<const Program> program, std::function<void(const Report&)> listener,
                       Tracer* tracer)
    : host_(std::move(program)), instance_(host_), listener_(std::move(listener)),
      results_(host_.program().tables().functions.size()) {
    host_.setTracer(tracer);
    host_.onLog([this](Instance&, std::string_view text) { listener_({Report::Kind::Log, std::string(text)}); });
    host_.onFault([this](Instance&, const Fault& fault) {
        const CodeSite site = fault.loop.empty() ? fault.site : CodeSite{CodePart::Guard, indexOf(fault.loop.front())};
        listener_({Report::Kind::Fault, describe(host_.program(), fault), site});
    });
    host_.onRandom([this](Instance&, RandomRequest) -> std::optional<double> {
        if (outcomes_.empty())
            return std::nullopt;
        const double next = outcomes_.front();
        outcomes_.pop_front();
        return next;
    });
    for (std::uint32_t function = 0; function < results_.size(); ++function)
        host_.bind(FunctionId{function}, [this, function](HostCall& call) { answer(FunctionId{function}, call); });
}

void Simulation::answer(FunctionId function, HostCall& call) {
    std::string text = program().name(function) + "(";
    for (std::size_t position = 0; position < call.argumentCount(); ++position)
        text += (position > 0 ? ", " : "") + asCode(call.argument(position));
    text += ")";
    if (std::deque<Literal>& results = results_[indexOf(function)]; !results.empty()) {
        call.giveResult(valueOf(results.front()));
        text += " returns " + asCode(valueOf(results.front()));
        if (results.size() > 1)
            results.pop_front();
    }
    listener_({Report::Kind::HostCall, text});
}

void Simulation::start() {
    instance_.start();
    checkInvariants();
}

Outcome Simulation::apply(const Command& command) {
    return std::visit([this](const auto& one) { return perform(one); }, command);
}

std::string Simulation::activePaths() const {
    std::string paths;
    for (const StateId leaf : instance_.activeLeaves())
        paths += (paths.empty() ? "" : ", ") + program().path(leaf);
    return paths;
}

Outcome Simulation::perform(const command::Seed& seed) {
    instance_.seed(seed.seed);
    return Outcome::Ignored;
}

Outcome Simulation::perform(const command::Given& given) {
    return instance_.set(given.variable, valueOf(given.value)) ? Outcome::Ignored : Outcome::Faulted;
}

Outcome Simulation::perform(const command::Random& random) {
    outcomes_.insert(outcomes_.end(), random.outcomes.begin(), random.outcomes.end());
    return Outcome::Ignored;
}

Outcome Simulation::perform(const command::Returns& returns) {
    results_[indexOf(returns.function)].assign(returns.results.begin(), returns.results.end());
    return Outcome::Ignored;
}

Outcome Simulation::perform(const command::Send& send) {
    std::vector<Value> fields(send.fields.size());
    std::ranges::transform(send.fields, fields.begin(), valueOf);
    const Outcome outcome = instance_.send(send.event, fields);
    checkInvariants();
    return outcome;
}

Outcome Simulation::perform(const command::Wait& wait) {
    Outcome outcome = Outcome::Ignored;
    std::chrono::nanoseconds left = wait.total;
    do {
        const std::chrono::nanoseconds dt = std::min(left, wait.step.value_or(left));
        outcome = std::max(outcome, instance_.update(dt));
        elapsed_ += std::min(dt, std::chrono::nanoseconds::max() - elapsed_);
        left -= dt;
        checkInvariants();
    } while (left.count() > 0 && !instance_.finished());
    return outcome;
}

Outcome Simulation::perform(const command::Set& set) {
    const Outcome outcome = perform(command::Given{set.variable, set.value});
    checkInvariants();
    return outcome;
}

Outcome Simulation::perform(const command::ExpectState& expectation) {
    if (instance_.isActive(expectation.state) == expectation.active)
        return Outcome::Ignored;
    listener_({Report::Kind::FailedExpectation, std::string(expectation.active ? "expected" : "did not expect") +
                                                    " to be in " + quote(program().path(expectation.state)) +
                                                    ", but the machine is in " + activePaths()});
    return Outcome::Faulted;
}

Outcome Simulation::perform(const command::Expect& expectation) {
    if (expectation.condition.holds(instance_))
        return Outcome::Ignored;
    std::string found;
    for (const VariableId variable : expectation.condition.variables())
        found += program().name(variable) + " is " + asCode(instance_.get(variable)) + ", ";
    listener_({Report::Kind::FailedExpectation, "expected " + expectation.code + ", but " + found +
                                                    (found.empty() ? "" : "and ") + "the machine is in " +
                                                    activePaths()});
    return Outcome::Faulted;
}

// Each is reported when it breaks, not again for as long as it stays broken.
void Simulation::checkInvariants() {
    const std::vector<std::size_t> before = std::exchange(brokenInvariants_, brokenInvariants(instance_));
    for (const std::size_t position : brokenInvariants_) {
        if (std::ranges::find(before, position) == before.end())
            listener_({Report::Kind::BrokenInvariant,
                       "invariant " + std::to_string(position + 1) + " does not hold in " + activePaths(),
                       {CodePart::Invariant, static_cast<std::uint32_t>(position)}});
    }
}

} // namespace stateyard
