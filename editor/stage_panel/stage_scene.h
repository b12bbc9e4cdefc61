// A document's stage as it looks now: it follows the run, or without one, shows the machine at its start.
#pragma once

#include "core/stage/compiled_stage.h"
#include "core/stage/placed_stage.h"
#include "editor/run/playback.h"
#include "editor/stage_panel/image_cache.h"
#include "editor/stage_panel/pose_animation.h"

#include <QKeyCombination>

namespace stateyard::stage_panel {

class StageScene final : public QObject {
    Q_OBJECT

public:
    // One for each item of the stage.
    struct AnimatedItem {
        PoseAnimation animation;
        bool isVisible = true;
        QString picture{};
        std::optional<QKeyCombination> key{};
    };

    StageScene(document::Document& document, const run::Playback& playback);

    const Stage& stage() const { return placed_.stage; }
    const stage::PlacedStage& placed() const { return placed_; }
    const std::vector<AnimatedItem>& items() const { return items_; }
    ImageCache& pictures() { return pictures_; }
    QColor background() const;
    bool isMoving() const;

    const std::optional<simulate::command::Send>& sendOf(std::size_t item) const { return staging_->sendOf(item); }
    // The frontmost visible item at a point of the stage, or with that key.
    std::optional<std::size_t> itemAt(QPointF point, bool mustSend) const;
    std::optional<std::size_t> itemWithKey(QKeyCombination key) const;

signals:
    void changed();

private:
    enum class AnimationSpeed : std::uint8_t { Own, Quick, Instant };

    void rebuild();
    void follow(AnimationSpeed speed);
    Pose poseOf(std::size_t item, const stage::ItemAppearance& look);
    void addOwnProblems(std::vector<Problem>& problems);
    void tick();

    document::Document& document_;
    const run::Playback& playback_;
    stage::PlacedStage placed_;
    std::shared_ptr<const Program> program_;
    std::optional<stage::CompiledStage> staging_;
    std::optional<simulate::Simulation> atStart_;
    std::vector<AnimatedItem> items_;
    std::vector<std::uint32_t> shownFor_;
    ImageCache pictures_;
    QTimer ticker_;
    QElapsedTimer sinceTick_;
};

// Black or white, whichever reads better on it.
QColor textColourOn(const QColor& background);
// Of an item that gives none, other than a picture.
QSizeF defaultSize(ItemKind kind);

} // namespace stateyard::stage_panel
