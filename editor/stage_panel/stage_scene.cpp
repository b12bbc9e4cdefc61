#include "editor/stage_panel/stage_scene.h"

#include "core/simulate/inspection.h"
#include "core/support/text.h"
#include "editor/base/qt_conversions.h"
#include "editor/document/picture_paths.h"

#include <QKeySequence>
#include <QPainterPath>
#include <ranges>

namespace stateyard::stage_panel {
namespace {

constexpr PoseAnimation::Seconds quickDuration(0.12);

// Lets a stage be drawn, as far as it needs no names, while its machine has never compiled.
std::shared_ptr<const Program> blankProgram() {
    Machine machine;
    machine.addState(rootState, {"Blank"});
    return compile::compile(machine).program;
}

// Shift and the number pad make no other key: C is c too, and + is + however it was typed.
QKeyCombination plainKey(QKeyCombination key) {
    return QKeyCombination(key.keyboardModifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier),
                           key.key() == Qt::Key_Enter ? Qt::Key_Return : key.key());
}

std::optional<QKeyCombination> keyNamed(const std::string& name) {
    const QKeySequence keys(toQt(name).trimmed(), QKeySequence::PortableText);
    return keys.count() == 1 && keys[0].key() != Qt::Key_unknown ? std::optional(plainKey(keys[0])) : std::nullopt;
}

} // namespace

QSizeF defaultSize(ItemKind kind) {
    return kind == ItemKind::Text || kind == ItemKind::Button ? QSizeF(120, 40) : QSizeF(80, 80);
}

QColor textColourOn(const QColor& background) {
    return qGray(background.rgb()) > 150 ? QColor(0x1D2433) : QColor(Qt::white);
}

StageScene::StageScene(document::Document& document, const run::Playback& playback)
    : document_(document), playback_(playback), placed_(Machine()) {
    ticker_.setInterval(std::chrono::milliseconds(16));
    ticker_.setTimerType(Qt::PreciseTimer);
    connect(&ticker_, &QTimer::timeout, this, &StageScene::tick);
    connect(&document, &document::Document::changed, this, [this](const edit::Edit& edit) {
        if (edit.stage || edit.changesMeaning())
            rebuild();
    });
    connect(&document, &document::Document::checked, this, [this] {
        if (playback_.version() == nullptr && document_.lastGoodProgram() && document_.lastGoodProgram() != program_)
            rebuild();
    });
    connect(&document, &document::Document::folderChanged, this, &StageScene::rebuild);
    connect(&document, &document::Document::usedFilesChanged, this, &StageScene::rebuild);
    connect(&pictures_, &ImageCache::changed, this, &StageScene::rebuild);
    connect(&playback, &run::Playback::versionChanged, this, &StageScene::rebuild);
    connect(&playback, &run::Playback::jumped, this, [this] { follow(AnimationSpeed::Quick); });
    connect(&playback, &run::Playback::advanced, this, [this] { follow(AnimationSpeed::Own); });
    rebuild();
}

QColor StageScene::background() const {
    return stage().colour ? QColor::fromRgb(indexOf(*stage().colour)) : QColor(Qt::white);
}

void StageScene::rebuild() {
    const bool sameStage = std::exchange(placed_, stage::PlacedStage(document_.machine())).stage == placed_.stage;
    program_ = playback_.version() != nullptr ? playback_.version()->program : document_.lastGoodProgram();
    if (!program_)
        program_ = blankProgram();
    staging_.emplace(stage(), *program_, placed_.aliases);
    atStart_.reset();
    items_.resize(stage().items.size(), {PoseAnimation({})});
    for (std::size_t item = 0; item < items_.size(); ++item) {
        items_[item].picture = pathOfPicture(document_, stage().items[item].picture);
        items_[item].key = keyNamed(stage().items[item].key);
    }
    shownFor_.clear();
    follow(sameStage ? AnimationSpeed::Quick : AnimationSpeed::Instant);
    emit changed();
}

Pose StageScene::poseOf(std::size_t item, const stage::ItemAppearance& look) {
    const ItemKind kind = stage().items[item].kind;
    QSizeF size = kind == ItemKind::Picture ? pictures_.naturalSize(items_[item].picture) : defaultSize(kind);
    if (const auto used = placed_.usedSizes.find(item); used != placed_.usedSizes.end())
        size = QSizeF(used->second.w, used->second.h);
    size *= stage().items[item].scale;
    // A picture or a stage that is given only one side keeps its shape.
    if ((kind == ItemKind::Picture || kind == ItemKind::Machine) && look.w.has_value() != look.h.has_value())
        size *= look.w ? *look.w / size.width() : *look.h / size.height();
    QColor colour(kind == ItemKind::Button ? 0x2F62E9 : 0x8793A8);
    if (look.colour)
        colour = QColor::fromRgb(indexOf(*look.colour));
    else if (kind == ItemKind::Picture || kind == ItemKind::Text)
        colour = kind == ItemKind::Text ? textColourOn(background()) : QColor(Qt::white);
    return {{look.x, look.y, look.w.value_or(size.width()), look.h.value_or(size.height())},
            look.rotation,
            look.visible ? look.opacity : 0,
            colour,
            toQt(look.text)};
}

void StageScene::addOwnProblems(std::vector<Problem>& problems) {
    for (std::size_t position = 0; position < items_.size(); ++position) {
        const StageItem& item = stage().items[position];
        const auto warn = [&](const std::string& message) {
            problems.push_back({Severity::Warning, {StageRef{position}}, message});
        };
        if (const auto error =
                item.kind == ItemKind::Picture ? pictures_.errorOf(items_[position].picture) : std::nullopt)
            warn(item.picture.empty() ? "no picture is chosen"
                                      : "the picture '" + item.picture + "' " + error->toStdString());
        if (item.kind == ItemKind::Machine && !placed_.usedSizes.contains(position))
            warn(quote(item.state) + " no longer exists, or does not use a machine with a stage");
        if (!item.key.empty() && !items_[position].key)
            warn(quote(item.key) + " is not a key; write one like C, 4, Space, Return or Left");
    }
}

void StageScene::follow(AnimationSpeed speed) {
    // Halfway through a replay is no moment that the user has asked for.
    if (playback_.isBusy() && !shownFor_.empty())
        return;
    if (stage().items.empty()) {
        document_.setStageProblems({});
        return;
    }
    if (playback_.recording() == nullptr && !atStart_)
        atStart_.emplace(program_, [](const simulate::Report&) {}).start();
    const Instance& instance =
        playback_.recording() != nullptr ? playback_.recording()->instance() : atStart_->instance();
    if (&instance.program() != program_.get() || std::ranges::equal(simulate::memoryOf(instance), shownFor_))
        return;
    shownFor_.assign(simulate::memoryOf(instance).begin(), simulate::memoryOf(instance).end());

    std::vector<Problem> problems = staging_->problems();
    const std::vector<stage::ItemAppearance> looks = staging_->appearancesAt(instance, problems);
    for (std::size_t position = 0; position < items_.size(); ++position) {
        const StageItem& item = stage().items[position];
        PoseAnimation::Seconds duration(item.duration.value_or(StageItem::defaultDuration));
        if (speed != AnimationSpeed::Own)
            duration = speed == AnimationSpeed::Quick ? std::min(duration, quickDuration) : PoseAnimation::Seconds();
        items_[position].isVisible = looks[position].visible;
        items_[position].animation.animateTo(
            poseOf(position, looks[position]), duration,
            PoseAnimation::Seconds(speed == AnimationSpeed::Own ? item.delay.value_or(0) : 0));
    }
    if (isMoving() && !ticker_.isActive()) {
        sinceTick_.start();
        ticker_.start();
    }
    emit changed();
    // Against an older program, a name that is new would seem a mistake.
    if (document_.hasErrors() || program_ != document_.lastGoodProgram())
        problems.clear();
    addOwnProblems(problems);
    for (Problem& problem : problems)
        problem = placed_.inOwnTerms(std::move(problem));
    document_.setStageProblems(std::move(problems));
}

bool StageScene::isMoving() const {
    return std::ranges::any_of(items_, &PoseAnimation::isMoving, &AnimatedItem::animation);
}

void StageScene::tick() {
    const PoseAnimation::Seconds passed = std::chrono::nanoseconds(sinceTick_.nsecsElapsed()) *
                                          (playback_.isPlaying() ? std::min(playback_.speed(), 10.0) : 1);
    sinceTick_.restart();
    for (AnimatedItem& animated : items_)
        animated.animation.advance(passed);
    if (!isMoving())
        ticker_.stop();
    emit changed();
}

std::optional<std::size_t> StageScene::itemAt(QPointF point, bool mustSend) const {
    for (const std::size_t item : std::views::reverse(placed_.backToFront)) {
        const Pose pose = items_[item].animation.pose();
        QPainterPath outline;
        if (stage().items[item].kind == ItemKind::Ellipse)
            outline.addEllipse(pose.box);
        else
            outline.addRect(pose.box);
        if (items_[item].isVisible && (mustSend ? sendOf(item).has_value() : placed_.owners[item] == item) &&
            pose.transform().map(outline).contains(point))
            return item;
    }
    return std::nullopt;
}

std::optional<std::size_t> StageScene::itemWithKey(QKeyCombination key) const {
    for (const std::size_t item : std::views::reverse(placed_.backToFront)) {
        if (items_[item].isVisible && sendOf(item) && items_[item].key == plainKey(key))
            return item;
    }
    return std::nullopt;
}

} // namespace stateyard::stage_panel
