#include "editor/run_panels/timeline_panel.h"

#include "editor/run/log_text.h"

#include <QAction>

namespace stateyard::run_panels {
namespace {

// The last is as fast as the machine goes.
constexpr std::array speeds{0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 100.0, 1e6};

QComboBox* makeSpeedBox(run::Playback& playback) {
    QComboBox* box = widgets::makeComboBox();
    box->setAccessibleName("Speed");
    box->setToolTip("Speed");
    box->setFixedWidth(88);
    for (const double speed : speeds)
        box->addItem(speed == speeds.back() ? "Fastest" : QString::number(speed) + "×");
    const auto showSpeed = [box, &playback] {
        box->setCurrentIndex(static_cast<int>(std::ranges::find(speeds, playback.speed()) - speeds.begin()));
    };
    showSpeed();
    // A run that is taken over from another tab brings its speed along.
    QObject::connect(&playback, &run::Playback::started, box, showSpeed);
    QObject::connect(box, &QComboBox::activated, &playback,
                     [&playback](int position) { playback.setSpeed(speeds[position]); });
    return box;
}

} // namespace

TimelinePanel::TimelinePanel(run::Playback& playback)
    : buttons_(widgets::makeRow({}, 0)), view_(new TimelineView(playback)) {
    QLabel* clock = widgets::makeLineLabel({}, "quiet");
    clock->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    setFocusProxy(view_);
    setLayout(widgets::makeColumn(
        {widgets::makeRow({buttons_, {clock, 1}, makeSpeedBox(playback)}, 8, {8, 0, 12, 2}), {view_, 1}}, 0));
    connect(&playback, &run::Playback::advanced, clock, [clock, &playback] {
        const simulate::Recording* recording = playback.recording();
        QString text = recording != nullptr ? run::clockText(recording->time()) : QString();
        if (recording != nullptr && recording->now() != recording->end())
            text = text.chopped(2) + " / " + run::clockText(recording->inputLog().timeAfter(recording->end().step));
        clock->setText(text);
    });
}

void TimelinePanel::addButton(QAction* action) {
    if (action == nullptr)
        return buttons_->addSpacing(10);
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAccessibleName(action->text().remove('&'));
    button->setFocusPolicy(Qt::NoFocus);
    buttons_->addWidget(button);
}

} // namespace stateyard::run_panels
