// The run that a canvas shows: that of its own machine, or that of a machine that uses it.
#pragma once

#include "editor/run/playback.h"

namespace stateyard::run {

class ShownRun final : public QObject {
    Q_OBJECT

public:
    explicit ShownRun(Playback& own);

    Playback& playback() const { return *playback_; }
    // The way from the machine that runs to the one on the canvas.
    const std::vector<StateHandle>& uses() const { return uses_; }
    // `playback` must last until the next call.
    void show(Playback& playback, std::vector<StateHandle> uses);

    // These turn a part of the canvas's machine into one of the whole that runs, and back. Nothing without a run.
    std::optional<Element> inRun(const Element& element) const;
    std::optional<Element> onCanvas(const Element& element) const;
    // For a part of a machine that the canvas's own uses directly: that use, and the part in its own file.
    std::optional<std::pair<StateHandle, Element>> insideUse(const Element& element) const;
    std::set<Element> breakpoints() const;

signals:
    // Each also comes when another run is shown.
    void versionChanged();
    void advanced();
    void breakpointsChanged();

private:
    std::optional<compose::ScopeId> scope() const;

    Playback* playback_ = nullptr;
    std::vector<StateHandle> uses_;
};

} // namespace stateyard::run
