#include "samples/tower-defense/play/siege_window.h"

#include "editor/style/theme.h"
#include "samples/tower-defense/arena/battle_picture.h"
#include "samples/tower-defense/play/siege.h"

#include <QApplication>
#include <QPainter>
#include <QTimer>
#include <QWidget>

#include <ostream>

namespace stateyard::towers {
namespace {

class SiegeWindow final : public QWidget {
public:
    SiegeWindow(Game game, std::ostream& errors) : siege_(std::move(game)) {
        if (!siege_.linkProblem().empty())
            errors << "The live link is off: " << siege_.linkProblem() << '\n';
        setWindowTitle("Tower defense");
        setMinimumSize(360, 160);
        resize(820, 330);
        connect(&frames_, &QTimer::timeout, this, [this, &errors] {
            const bool wasSound = !siege_.battle().fault();
            siege_.playFrame();
            if (wasSound && siege_.battle().fault())
                errors << *siege_.battle().fault() << '\n';
            update();
        });
        frames_.setTimerType(Qt::PreciseTimer);
        frames_.start(timeStep);
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        const QString title =
            QString("Wave %1").arg(siege_.wave()) + (siege_.isPaused() ? ", paused by the editor" : "");
        BattlePicture(siege_.battle(), rect()).paint(painter, art_, title, {});
    }

private:
    Siege siege_;
    Pictures art_;
    QTimer frames_;
};

} // namespace

void playInWindow(Game game, std::ostream& errors) {
    std::string name = "tower-defense";
    std::array arguments{name.data()};
    int count = 1;
    const QApplication application(count, arguments.data());
    Theme::apply(Theme::isDark());
    SiegeWindow window(std::move(game), errors);
    window.show();
    QApplication::exec();
}

} // namespace stateyard::towers
