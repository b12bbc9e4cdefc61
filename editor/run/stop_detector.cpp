#include "editor/run/stop_detector.h"

#include "editor/run/log_text.h"

namespace stateyard::run {

void StopDetector::arm(const MachineVersion& version, const DebugSettings& settings, const Instance& own,
                       const simulate::WatchedUnit& watchedUnit, WorldProvider* worlds) {
    version_ = &version;
    ownUnit_ = indexOf(watchedUnit.unit);
    matchers_.resize(watchedUnit ? watchedUnit.world->unitCount() : 1);
    for (std::uint32_t unit = 0; unit < matchers_.size(); ++unit) {
        const Instance& instance = unit == ownUnit_ ? own : watchedUnit.world->instance(simulate::UnitId{unit});
        matchers_[unit] = &instance.program() == version.program.get()
                              ? BreakpointMatcher(settings, version.sources, instance)
                              : worlds->matcherFor(instance);
    }
}

void StopDetector::beginMove(StopAt wanted) {
    reason.reset();
    stopAt = wanted;
    sawMicrostep_ = false;
}

void StopDetector::onStep(const simulate::StepView& sight) {
    if (reason || stopAt == StopAt::Failure)
        return;
    if (!sight.moment.isAtRest()) {
        sawMicrostep_ = true;
        animation.add(sight);
    }
    if (const auto hit = matchers_[ownUnit_].hit(sight))
        reason = {StopReason::Cause::Breakpoint, sight.moment, describeHit(*version_, *hit)};
    else if (stopAt == StopAt::Microstep && !sight.moment.isAtRest())
        reason = {StopReason::Cause::Step, sight.moment};
}

void StopDetector::onOtherUnitStep(simulate::UnitId unit, const simulate::StepView& sight) {
    if (!reason && stopAt != StopAt::Failure && matchers_[indexOf(unit)].hit(sight))
        reason = {.cause = StopReason::Cause::Breakpoint, .moment = sight.moment, .other = unit};
}

void StopDetector::failed(simulate::Moment moment, const simulate::Report& report) {
    if (reason)
        return;
    reason = {StopReason::Cause::Failure, moment, report.text, std::nullopt, report.other};
    if (report.site.part != CodePart::None && !report.other)
        reason->place = version_->sources.inOwnFile(version_->sources.placeOf(report.site));
}

} // namespace stateyard::run
