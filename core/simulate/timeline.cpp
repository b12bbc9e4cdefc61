#include "core/simulate/timeline.h"

#include "runtime/vm/private_access.h"

namespace stateyard::simulate {
namespace {

constexpr StepNumber never = std::numeric_limits<StepNumber>::max();
constexpr std::size_t mostSamples = 20'000;
constexpr std::size_t fewestSamples = 200;
constexpr std::size_t mostSampledValues = 2'000'000;

double inSeconds(std::chrono::nanoseconds time) {
    return std::chrono::duration<double>(time).count();
}

bool holdsNumber(const vm::Cell& cell) {
    return (cell.type.kind == TypeKind::Int || cell.type.kind == TypeKind::Float) && !cell.isCollection() &&
           !cell.isConstant;
}

} // namespace

Timeline::Timeline(const Simulation& simulation, const InputLog& inputLog)
    : simulation_(simulation), inputLog_(inputLog) {
    const vm::Tables& tables = vm::tablesOf(simulation.program());
    for (std::uint32_t variable = 0; variable < tables.variables.size(); ++variable) {
        if (holdsNumber(tables.variables[variable]))
            series_.emplace_back(VariableId{variable});
    }
    for (std::uint32_t function = 0; function < tables.functions.size() && !simulation.watchedUnit(); ++function) {
        if (const auto& result = tables.functions[function].result; result && holdsNumber(*result))
            series_.emplace_back(FunctionId{function});
    }
    firstEntered_.assign(tables.states.size(), never);
    capacity_ = std::clamp(mostSampledValues / (tables.states[0].lanes + series_.size()), fewestSamples, mostSamples);
}

std::vector<StateId> Timeline::parentsEntered() const {
    std::vector<StateId> parents;
    for (std::uint32_t state = 0; state < firstEntered_.size(); ++state) {
        if (firstEntered_[state] != never &&
            vm::tablesOf(simulation_.program()).states[state].shape == vm::Shape::Compound)
            parents.emplace_back(state);
    }
    return parents;
}

std::optional<StateId> Timeline::activeChild(const Sample& sample, StateId parent) const {
    const vm::Tables& tables = vm::tablesOf(simulation_.program());
    std::uint32_t state = sample.lanes[tables.states[indexOf(parent)].lane];
    if (!tables.contains(indexOf(parent), state))
        return std::nullopt;
    while (tables.states[state].parent != indexOf(parent))
        state = tables.states[state].parent;
    return StateId{state};
}

std::size_t Timeline::sampleAt(double place) const {
    return std::ranges::upper_bound(samples_, std::max(place, 0.0), {}, &Sample::place) - samples_.begin() - 1;
}

double Timeline::placeOf(Moment moment, std::chrono::nanoseconds time) const {
    const auto next = std::ranges::upper_bound(samples_.begin() + 1, samples_.end(), moment, {}, &Sample::moment);
    const Sample& last = *(next - 1);
    if (next != samples_.end() && last.isCoarse)
        return last.place + (next->place - last.place) * static_cast<double>(moment.step - last.moment.step) /
                                static_cast<double>(next->moment.step - last.moment.step + 1);
    return last.place + inSeconds(time - last.time);
}

Moment Timeline::momentAt(double place) const {
    const std::size_t position = sampleAt(place);
    const Sample& last = samples_[position];
    const Sample* next = position + 1 < samples_.size() ? &samples_[position + 1] : nullptr;
    if (next != nullptr && next->moment.step == last.moment.step)
        return last.moment;
    const double further = std::clamp(place, last.place, length()) - last.place;
    StepNumber step = inputLog_.stepAt(
        last.time + std::chrono::round<std::chrono::nanoseconds>(std::chrono::duration<double>(further)));
    if (next != nullptr && last.isCoarse)
        step =
            last.moment.step + static_cast<StepNumber>(further / (next->place - last.place) *
                                                       static_cast<double>(next->moment.step - last.moment.step + 1));
    return {std::clamp(step, last.moment.step, next != nullptr ? next->moment.step - 1 : inputLog_.lastStep())};
}

double Timeline::length() const {
    return placeOf({inputLog_.lastStep()}, inputLog_.timeAfter(inputLog_.lastStep()));
}

void Timeline::read(Sample& sample) const {
    const Instance& instance = simulation_.instance();
    const auto lanes =
        vm::wordsOf(instance).subspan(vm::Layout::firstLane, vm::tablesOf(instance.program()).states[0].lanes);
    sample.lanes.assign(lanes.begin(), lanes.end());
    sample.numbers.clear();
    for (const Series& series : series_) {
        const auto* variable = std::get_if<VariableId>(&series);
        sample.numbers.push_back(variable != nullptr
                                     ? instance.get(*variable).asFloat()
                                     : std::get<double>(simulation_.nextResult(std::get<FunctionId>(series))));
    }
}

void Timeline::note(Moment moment, std::chrono::nanoseconds time, bool isNotable) {
    read(fresh_);
    fresh_.moment = moment;
    fresh_.time = time;
    if (!samples_.empty()) {
        const Sample& last = samples_.back();
        if (!isNotable && fresh_.numbers == last.numbers)
            return;
        // In a world or a game every moment is busy, and spreading them all would bend the axis.
        const double apart = simulation_.watchedUnit() || inputLog_.isFromGame() ? spread / 100 : spread;
        fresh_.place = last.place + inSeconds(time - last.time) + (isNotable && lastNotable_ == time ? apart : 0);
        fresh_.isInput = isNotable && moment.step != last.moment.step && !inputLog_.isRoutine(moment.step);
    }
    if (isNotable)
        lastNotable_ = time;
    samples_.push_back(fresh_);
    if (samples_.size() > capacity_)
        thin();
}

// The newer half stays whole. Of the older, what is left is evenly spaced.
void Timeline::thin() {
    const std::size_t half = samples_.size() / 2;
    const std::size_t mostKept = half / 2 + 1;
    const double spacing = samples_[half].place / static_cast<double>(mostKept);
    std::size_t kept = 0;
    for (std::size_t position = 1; position < half; ++position) {
        if (samples_[position].place <= samples_[kept].place + spacing)
            samples_[kept].isCoarse = true;
        else
            std::swap(samples_[++kept], samples_[position]);
    }
    samples_.erase(samples_.begin() + static_cast<std::ptrdiff_t>(kept + 1),
                   samples_.begin() + static_cast<std::ptrdiff_t>(half));
}

// The simulation is at rest after that step.
void Timeline::cutAfter(StepNumber step) {
    const Moment last{step};
    const double place = placeOf(last, simulation_.elapsed());
    samples_.erase(std::ranges::upper_bound(samples_, last, {}, &Sample::moment), samples_.end());
    std::ranges::replace_if(
        firstEntered_, [step](StepNumber first) { return first > step; }, never);
    if (samples_.back().isCoarse)
        read(samples_.emplace_back(Sample{last, simulation_.elapsed(), place}));
    lastNotable_ = samples_.back().time;
}

} // namespace stateyard::simulate
