#include "editor/run/transition_animation.h"

namespace stateyard::run {
namespace {

constexpr std::chrono::duration<double> travelTime(0.42);
constexpr std::size_t maxQueued = 6;

} // namespace

void TransitionAnimation::restartAt(const Instance& instance) {
    leaves_ = instance.activeLeaves();
    queue_.clear();
    progress_ = 0;
}

void TransitionAnimation::add(const simulate::StepView& sight) {
    std::vector<StateId> before = std::exchange(leaves_, sight.instance.activeLeaves());
    if (!sight.taken.empty())
        queue_.push_back({std::move(before), {sight.taken.begin(), sight.taken.end()}});
    if (queue_.size() > maxQueued)
        queue_.pop_front();
}

bool TransitionAnimation::advance(std::chrono::duration<double> time) {
    if (queue_.empty())
        return false;
    // The further behind the picture is, the faster the marker goes.
    progress_ += time / travelTime * static_cast<double>(queue_.size() + 1) / 2;
    if (progress_ >= 1) {
        queue_.pop_front();
        progress_ = 0;
    }
    return true;
}

std::span<const TransitionId> TransitionAnimation::currentTransitions() const {
    return queue_.empty() ? std::span<const TransitionId>() : queue_.front().taken;
}

} // namespace stateyard::run
