#include "editor/run/shown_run.h"

namespace stateyard::run {

ShownRun::ShownRun(Playback& own) {
    show(own, {});
}

void ShownRun::show(Playback& playback, std::vector<StateHandle> uses) {
    if (playback_ != nullptr) {
        playback_->disconnect(this);
        playback_->debugSettings().disconnect(this);
    }
    playback_ = &playback;
    uses_ = std::move(uses);
    connect(playback_, &Playback::versionChanged, this, &ShownRun::versionChanged);
    connect(playback_, &Playback::advanced, this, &ShownRun::advanced);
    connect(&playback.debugSettings(), &DebugSettings::changed, this, &ShownRun::breakpointsChanged);
    emit versionChanged();
    emit advanced();
    emit breakpointsChanged();
}

std::optional<compose::ScopeId> ShownRun::scope() const {
    const MachineVersion* version = playback_->version();
    return version != nullptr && version->sources.expansion ? version->sources.expansion->scopeAt(uses_) : std::nullopt;
}

std::optional<Element> ShownRun::inRun(const Element& element) const {
    return playback_->version() != nullptr ? playback_->version()->sources.inWhole(uses_, element) : std::nullopt;
}

std::optional<Element> ShownRun::onCanvas(const Element& element) const {
    const auto shown = scope();
    if (!shown)
        return playback_->version() != nullptr && uses_.empty() ? std::optional(element) : std::nullopt;
    const compose::Origin origin = playback_->version()->sources.expansion->originOf(element);
    return origin.scope == *shown ? std::optional(origin.element) : std::nullopt;
}

std::optional<std::pair<StateHandle, Element>> ShownRun::insideUse(const Element& element) const {
    const auto shown = scope();
    if (!shown)
        return std::nullopt;
    const compose::Expansion& expansion = *playback_->version()->sources.expansion;
    const compose::Origin origin = expansion.originOf(element);
    if (origin.scope == compose::outermostScope || expansion[origin.scope].parent != *shown)
        return std::nullopt;
    return std::pair(expansion[origin.scope].use, origin.element);
}

std::set<Element> ShownRun::breakpoints() const {
    std::set<Element> elements;
    for (const auto& [uses, element] : playback_->debugSettings().breakpoints()) {
        // One that lies deeper marks the use that holds it.
        if (uses.size() >= uses_.size() && std::equal(uses_.begin(), uses_.end(), uses.begin()))
            elements.insert(uses.size() == uses_.size() ? element : uses[uses_.size()]);
    }
    return elements;
}

} // namespace stateyard::run
