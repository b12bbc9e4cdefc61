#include "editor/stage_panel/stage_panel.h"

#include "editor/base/qt_conversions.h"
#include "editor/stage_panel/stage_commands.h"
#include "editor/style/icons.h"

namespace stateyard::stage_panel {

StagePanel::StagePanel(document::Document& document, run::Playback& playback)
    : document_(document), playback_(playback), scene_(document, playback), input_(document, playback, scene_, view_),
      items_(widgets::makeComboBox()), tools_(makeTools()), hint_(widgets::makeLineLabel({}, "quiet")),
      edit_(widgets::makeButton("Edit", [this] { setEditing(edit_->isChecked()); })) {
    document.boxOfStageItem = [this](std::size_t item) {
        const Pose& pose = scene_.items()[item].animation.target();
        const QRect box = pose.transform().mapRect(pose.box).toRect();
        return Box{box.x(), box.y(), box.width(), box.height()};
    };
    edit_->setCheckable(true);
    edit_->setAccessibleName("Edit the stage");
    edit_->setFocusPolicy(Qt::TabFocus);
    setLayout(
        widgets::makeColumn({widgets::makeRow({{hint_, 1}, {tools_, 1}, edit_}, 6, {12, 0, 12, 0}), {&view_, 1}}, 0));

    connect(&document, &document::Document::revealed, this, [this](const Place& place) {
        if (std::holds_alternative<StageRef>(place.element))
            setEditing(true);
    });
    connect(&document, &document::Document::selectionChanged, this, &StagePanel::showItems);
    connect(&document, &document::Document::changed, this, [this](const edit::Edit& edit) {
        if (edit.stage)
            showItems();
    });
    connect(&playback, &run::Playback::advanced, this, &StagePanel::showHint);
    connect(&playback, &run::Playback::started, this, [this] {
        if (scene_.stage().items.empty())
            return;
        setEditing(false);
        view_.setFocus();
    });
    setEditing(scene_.stage().items.empty());
    showItems();
}

QWidget* StagePanel::makeTools() {
    QHBoxLayout* row = widgets::makeRow({}, 0);
    for (std::size_t position = 0; position < itemKindNames.size(); ++position) {
        const QString name = toQt(itemKindNames[position]);
        row->addWidget(widgets::makeIconButton(name, "Add " + name, [this, position] {
            addStageItem(document_, static_cast<ItemKind>(position), *this);
        }));
    }
    items_->setAccessibleName("Stage items");
    items_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(items_, &QComboBox::activated, this,
            [this](int position) { document_.reveal({position == 0 ? StageRef{} : StageRef{position - 1}}); });
    row->addSpacing(6);
    row->addWidget(items_, 1);
    return widgets::makeWidget(row);
}

void StagePanel::setEditing(bool editing) {
    view_.editInteraction() = {editing};
    edit_->setChecked(editing);
    tools_->setVisible(editing);
    hint_->setVisible(!editing);
    showHint();
    if (!editing && !document_.allSelected<StageRef>().empty())
        document_.select({});
}

void StagePanel::showItems() {
    items_->clear();
    items_->addItem(style::icon("stage"), "The stage");
    for (const StageItem& item : document_.machine().stage.items) {
        const QString kind = toQt(itemKindNames[indexOf(item.kind)]);
        items_->addItem(style::icon(kind),
                        item.name.empty() ? QString("%1 %2").arg(kind).arg(items_->count()) : toQt(item.name));
    }
    const auto selected = document_.selectedStageItem();
    items_->setCurrentIndex(selected ? static_cast<int>(*selected) + 1 : 0);
}

void StagePanel::showHint() {
    const simulate::Recording* recording = playback_.recording();
    const bool hasKeys =
        std::ranges::any_of(scene_.stage().items, [](const StageItem& item) { return !item.key.empty(); });
    if (recording != nullptr && recording->instance().isFinished())
        hint_->setText("Finished. Press Run to play again.");
    else
        hint_->setText(hasKeys ? "Click or type to play." : "Click on the stage to play.");
}

} // namespace stateyard::stage_panel
