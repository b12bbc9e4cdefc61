// The findings of random play.
#pragma once

#include "core/check/finding_writer.h"
#include "core/explore/random_play.h"

namespace stateyard::check {

// `machine` has its uses pasted in.
inline std::vector<Finding> findingsOf(const Machine& machine, const explore::InstrumentedMachine& instrumented,
                                       const std::vector<explore::FailingRun>& runs) {
    const FindingWriter writer(machine, instrumented);
    const Goals goals(machine, instrumented);
    std::vector<Finding> findings;
    for (const explore::FailingRun& run : runs) {
        if (const auto* fault = std::get_if<explore::FaultLocation>(&run.symptom))
            findings.push_back(writer.fault(*fault, run.trace));
        else if (const auto* invariant = std::get_if<explore::BrokenInvariant>(&run.symptom))
            findings.push_back(writer.brokenInvariant(invariant->position, run.trace));
        else
            findings.push_back(writer.softLock(LintRule::SoftLock,
                                               goals.all[std::get<explore::LostGoal>(run.symptom).position],
                                               writer.entryBy(run.taken, run.before, run.trace.end), run.trace));
        findings.back().isShortest = false;
    }
    return findings;
}

} // namespace stateyard::check
