#include "samples/tower-defense/play/campaign_window.h"

#include "editor/style/theme.h"
#include "editor/widgets/app_style.h"
#include "samples/tower-defense/arena/battle_painter.h"
#include "samples/tower-defense/play/campaign.h"

#include <QApplication>
#include <QPainter>
#include <QTimer>
#include <QWidget>

#include <ostream>

namespace stateyard::towers {
namespace {

class CampaignWindow final : public QWidget {
public:
    CampaignWindow(GameData game, std::ostream& errors) : campaign_(std::move(game)) {
        if (!campaign_.linkProblem().empty())
            errors << "The live link is off: " << campaign_.linkProblem() << '\n';
        setWindowTitle("Tower defense");
        setMinimumSize(360, 160);
        resize(820, 330);
        connect(&frames_, &QTimer::timeout, this, [this, &errors] {
            const bool wasSound = !campaign_.battle().fault();
            campaign_.playFrame();
            if (wasSound && campaign_.battle().fault())
                errors << *campaign_.battle().fault() << '\n';
            update();
        });
        frames_.setTimerType(Qt::PreciseTimer);
        frames_.start(timeStep);
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        const QString title =
            QString("Wave %1").arg(campaign_.wave()) + (campaign_.isPaused() ? ", paused by the editor" : "");
        BattlePainter(campaign_.battle(), rect()).paint(painter, art_, title, {});
    }

private:
    Campaign campaign_;
    stage_panel::ImageCache art_;
    QTimer frames_;
};

} // namespace

void playInWindow(GameData game, std::ostream& errors) {
    std::string name = "tower-defense";
    std::array arguments{name.data()};
    int count = 1;
    const QApplication application(count, arguments.data());
    style::loadBundledFonts();
    widgets::applyTheme(style::Theme::isDark());
    CampaignWindow window(std::move(game), errors);
    window.show();
    QApplication::exec();
}

} // namespace stateyard::towers
