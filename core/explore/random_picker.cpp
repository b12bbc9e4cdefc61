#include "core/explore/random_picker.h"

#include <cmath>

namespace stateyard::explore {
namespace {

// The finaliser of SplitMix64.
std::uint64_t mixed(std::uint64_t bits) {
    bits = (bits ^ bits >> 30U) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27U) * 0x94D049BB133111EB;
    return bits ^ bits >> 31U;
}

double fractionOf(std::uint64_t bits) {
    return static_cast<double>(bits >> 11U) * 0x1p-53;
}

// Mostly a value at the boundary of a guard, and otherwise one between two such, or an end of the range.
Value valueFor(std::uint64_t bits, const Domain& domain) {
    const auto listed = [&] { return valueOf(domain.values[(bits = mixed(bits + 1)) % domain.values.size()]); };
    const std::uint64_t percent = bits % 100;
    if (domain.kind != TypeKind::Int && domain.kind != TypeKind::Float)
        return listed();
    const bool isSampled = !domain.limitation.empty();
    if (percent < (isSampled ? 2U : 20U) && (isSampled || domain.limits.size() < Domains::mostValues))
        return valueOf(percent % 2 == 0 ? domain.limits.low : domain.limits.high);
    if (!isSampled || percent < 55)
        return listed();
    const double one = listed().asFloat();
    const double other =
        percent < 85 ? listed().asFloat() : one + std::pow(10.0, percent % 4) * (percent % 3 == 0 ? -1 : 1);
    const double scale = domain.kind == TypeKind::Int ? 1 : 100;
    const double number = std::round(std::lerp(one, other, fractionOf(mixed(bits + 1))) * scale) / scale;
    return valueOf(std::clamp(number + 0.0, domain.limits.low, domain.limits.high));
}

} // namespace

std::uint64_t RandomPicker::nextBits() {
    return mixed(std::uint64_t{step_.seed} << 32U | ++count_);
}

Value RandomPicker::pick(const Answer& question, const Domain& domain) {
    // Later calls get steady answers, since a loop is endless only with those.
    constexpr std::uint32_t mostUnsteadyAnswers = 8;
    if (question.source == Answer::Source::Field)
        return step_.seed == 0 ? valueOf(domain.values.front()) : valueFor(nextBits(), domain);
    if (question.source == Answer::Source::Result && step_.seed % 4 == 1 && count_ < mostUnsteadyAnswers)
        return valueFor(nextBits(), domain);
    const std::uint64_t subject = 2 * question.subject + (question.source == Answer::Source::Input ? 1 : 0);
    const std::uint64_t bits = mixed(mixed(std::uint64_t{step_.inputSeed} << 32U | subject) + question.arguments);
    return step_.inputSeed == 0 || bits % 3 == 0 ? valueOf(domain.values.front()) : valueFor(mixed(bits), domain);
}

double RandomPicker::draw(RandomRequest request) {
    const std::uint64_t bits = nextBits();
    const bool isExtreme = bits % 8 == 0;
    if (!request.whole)
        return isExtreme ? (bits % 16 == 0 ? 0 : 0.999999) : std::floor(fractionOf(bits) * 1e4) / 1e4;
    if (isExtreme)
        return bits % 16 == 0 ? request.low : request.high;
    return request.low + std::floor(fractionOf(bits) * (static_cast<double>(request.high) - request.low + 1));
}

// A rare alternative is tried as often as any.
std::size_t RandomPicker::choose(std::span<const double> weights) {
    return nextBits() % weights.size();
}

bool StepPlayer::play(const PlayStep& step, std::span<vm::Word> words, const Visit& visit) {
    Move move = step.move;
    if (move.kind == Move::Kind::Deadline)
        move.time = clock_.deadline(words.data()).value_or(0);
    RandomPicker picker(step);
    const Branch& branch = generator_.runOnce(words, move, picker);
    work_ += 1 + branch.taken.size();
    const bool goesOn = branch.after != nullptr;
    if (goesOn)
        std::copy_n(branch.after, words.size(), words.begin());
    visit(branch, move.time);
    if (goesOn && !instrumented_.tables().invariants.empty())
        visit(generator_.runOnce(words, {Move::Kind::Look}, picker), 0);
    return goesOn && words[vm::Layout::status] == vm::Running;
}

} // namespace stateyard::explore
