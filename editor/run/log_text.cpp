#include "editor/run/log_text.h"

#include "core/edit/label_syntax.h"
#include "core/simulate/pending_triggers.h"
#include "core/simulate/scenario_writer.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"
#include "editor/base/qt_conversions.h"

namespace stateyard::run {

std::string describeTransition(const MachineVersion& version, TransitionId transition) {
    const Transition& taken = version.whole[version.sources[transition]];
    if (taken.isWire())
        return "wire " + taken.wireFrom() + " → " + *taken.wireTo;
    std::string text = version.nameOf(version.program->source(transition));
    if (!taken.targets.empty())
        text += " → " + edit::referencesText(version.names, taken.targets, taken.source);
    if (const std::string label = taken.caption.empty() ? edit::labelText(version.names, taken) : taken.caption;
        !label.empty())
        text += "   ·   " + label;
    return text;
}

std::string describeHit(const MachineVersion& version, const BreakpointMatcher::Hit& hit) {
    return std::visit(Overloaded{[](const std::string& code) { return code + " has become true"; },
                                 [&](StateId state) { return "entered " + version.program->path(state); },
                                 [&](TransitionId taken) { return "took " + describeTransition(version, taken); }},
                      hit);
}

std::string describeFalseGuard(const MachineVersion& version, const simulate::FalseGuard& guard) {
    const Transition& transition = version.whole[version.sources[guard.transition]];
    std::string text = "[";
    text.append(trimmed(transition.guard))
        .append("] is false in ")
        .append(version.nameOf(version.program->source(guard.transition)));
    return guard.values.empty() ? text : text + ": " + guard.values;
}

std::string whyIgnored(const MachineVersion& version, const std::string& event,
                       const simulate::RunEvent::Ignored& ignored) {
    if (ignored.finished)
        return "the machine has finished";
    std::string text;
    for (const simulate::FalseGuard& guard : ignored.falseGuards)
        text += (text.empty() ? "" : "; ") + describeFalseGuard(version, guard);
    if (!text.empty())
        return text;
    const Program& program = *version.program;
    std::vector<std::string> listeners;
    for (const StateId state : simulate::statesListeningFor(program, program.nearestEvent(event)))
        listeners.push_back(version.nameOf(state));
    if (listeners.empty())
        return "nothing listens for " + quote(event);
    return "no active state listens for " + quote(event) + "; it is handled in " + listOfChoices(namesOf(listeners));
}

LogLine logLineFor(const MachineVersion& version, const simulate::Recording& recording,
                   const simulate::RunEvent& runEvent) {
    using enum LogLine::Kind;
    const simulate::StepNumber step = runEvent.moment.step;
    const auto input = [&](simulate::RunEvent::Input) {
        if (step == 0 ? recording.inputLog().isFromGame()
                      : std::holds_alternative<simulate::command::Restore>(recording.inputLog()[step]))
            return LogLine{Input, "restore the state that the game has"};
        return LogLine{Input, step == 0 ? "start"
                                        : toQt(simulate::scenarioLine(*version.program, recording.inputLog()[step]))};
    };
    const auto taken = [&](TransitionId transition) {
        return LogLine{Transition, toQt(describeTransition(version, transition)),
                       version.sources.inOwnFile({version.sources[transition]})};
    };
    const auto reported = [&](const simulate::Report& report) {
        LogLine line{report.isFailure() ? Failure : Output, toQt(report.text)};
        if (report.site.part != CodePart::None)
            line.place = version.sources.inOwnFile(version.sources.placeOf(report.site));
        return line;
    };
    const auto ignored = [&](const simulate::RunEvent::Ignored& why) {
        LogLine line{
            Ignored,
            "ignored: " +
                toQt(whyIgnored(version, std::get<simulate::command::Send>(recording.inputLog()[step]).event, why))};
        if (!why.falseGuards.empty())
            line.place =
                version.sources.inOwnFile({version.sources[why.falseGuards.front().transition], CodePart::Guard});
        return line;
    };
    return std::visit(Overloaded{input, taken, reported, ignored}, runEvent.what);
}

QString countdownText(std::chrono::nanoseconds left) {
    const auto tenths = std::chrono::ceil<std::chrono::duration<std::int64_t, std::deci>>(left).count();
    if (tenths < 1000)
        return QString("%1.%2 s").arg(tenths / 10).arg(tenths % 10);
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(left).count();
    return QString("%1:%2 min").arg(seconds / 60).arg(seconds % 60, 2, 10, QChar('0'));
}

QString clockText(std::chrono::nanoseconds time) {
    return QString::number(std::chrono::duration<double>(time).count(), 'f', 2) + " s";
}

} // namespace stateyard::run
