// The Stage panel: the stage, with a switch between playing and editing it.
#pragma once

#include "editor/stage_panel/stage_input.h"
#include "editor/widgets/widgets.h"

namespace stateyard::stage_panel {

class StagePanel final : public QWidget {
public:
    StagePanel(document::Document& document, run::Playback& playback);

    const StageScene& scene() const { return scene_; }
    StageView& view() { return view_; }
    bool isBeingEdited() const { return view_.hasFocus() && view_.interaction().isEditing; }
    void setEditing(bool editing);

private:
    QWidget* makeTools();
    void showItems();
    void showHint();

    document::Document& document_;
    const run::Playback& playback_;
    StageScene scene_;
    StageView view_{document_, scene_};
    StageInput input_;
    QComboBox* items_;
    QWidget* tools_;
    QLabel* hint_;
    QPushButton* edit_;
};

} // namespace stateyard::stage_panel
