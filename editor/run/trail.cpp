#include "editor/run/trail.h"

namespace stateyard {
namespace {

constexpr std::chrono::duration<double> travelTime(0.42);
constexpr std::size_t mostLegs = 6;

} // namespace

void Trail::restartAt(const Instance& instance) {
    leaves_ = instance.activeLeaves();
    legs_.clear();
    progress_ = 0;
}

void Trail::add(const StepView& sight) {
    std::vector<StateId> before = std::exchange(leaves_, sight.instance.activeLeaves());
    if (!sight.taken.empty())
        legs_.push_back({std::move(before), {sight.taken.begin(), sight.taken.end()}});
    if (legs_.size() > mostLegs)
        legs_.pop_front();
}

bool Trail::advance(std::chrono::duration<double> time) {
    if (legs_.empty())
        return false;
    // The further behind the picture is, the faster the marker goes.
    progress_ += time / travelTime * static_cast<double>(legs_.size() + 1) / 2;
    if (progress_ >= 1) {
        legs_.pop_front();
        progress_ = 0;
    }
    return true;
}

std::span<const TransitionId> Trail::travelling() const {
    return legs_.empty() ? std::span<const TransitionId>() : legs_.front().taken;
}

} // namespace stateyard
