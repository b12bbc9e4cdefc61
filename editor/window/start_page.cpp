#include "editor/window/start_page.h"

#include "core/format/machine_file.h"
#include "editor/canvas/diagram_scene.h"
#include "editor/style/qt_text.h"
#include "editor/style/theme.h"
#include "editor/style/widgets.h"

#include <QDirIterator>
#include <QGridLayout>
#include <QPainter>

namespace stateyard {
namespace {

constexpr QSize cardSize(300, 250);
constexpr int cardsInARow = 3;

// Painted by the canvas's own scene, so it is never out of date and follows the theme.
class Thumbnail final : public QWidget {
public:
    explicit Thumbnail(Machine machine) : document_(std::move(machine)), scene_(document_) {}

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(Theme::current().canvas);
        painter.drawRoundedRect(rect(), 6, 6);
        QRectF states;
        for (const StateHandle state : document_.machine()[rootState].children)
            states |= toQt(document_.diagram().states.at(state).box.grownBy(36));
        QRectF target(QPointF(), states.size().scaled(size(), Qt::KeepAspectRatio));
        target.moveCenter(QRectF(rect()).center());
        scene_.render(&painter, target, states);
    }

private:
    Document document_;
    DiagramScene scene_;
};

QWidget* makeCard(Machine machine, const std::function<void()>& chosen) {
    QPushButton* card = makeButton({}, chosen, "card");
    card->setAccessibleName(toQt(machine.name()));
    card->setFixedSize(cardSize);
    card->setCursor(Qt::PointingHandCursor);
    QLabel* title = makeLabel(toQt(machine.name()), "title");
    QLabel* summary = makeLabel(toQt(machine[rootState].note).section('\n', 0, 0), "quiet");
    summary->setFixedHeight(36);
    summary->setAlignment(Qt::AlignTop);
    auto* column = new QVBoxLayout(card);
    column->setContentsMargins(12, 12, 12, 10);
    column->addWidget(new Thumbnail(std::move(machine)), 1);
    column->addWidget(title);
    column->addWidget(summary);
    for (QWidget* part : card->findChildren<QWidget*>())
        part->setAttribute(Qt::WA_TransparentForMouseEvents);
    return card;
}

// The simplest first.
std::vector<std::pair<QString, Machine>> readSamples() {
    std::vector<std::pair<QString, Machine>> samples;
    for (QDirIterator files(":/samples", {"*.machine.json"}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();) {
        QFile file(files.next());
        file.open(QFile::ReadOnly);
        if (auto machine = readMachine(file.readAll().toStdString()))
            samples.emplace_back(file.fileName(), std::move(*machine));
    }
    std::ranges::sort(samples, {},
                      [](const auto& sample) { return std::pair(sample.second.states.extent(), sample.first); });
    return samples;
}

} // namespace

StartPage::StartPage() {
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(makeButton(
        "New machine", [this] { emit newWanted(); }, "primary"));
    buttons->addWidget(makeButton("Open…", [this] { emit openWanted(); }));
    buttons->addStretch();
    auto* cards = new QGridLayout;
    cards->setSpacing(16);
    for (auto& sample : readSamples()) {
        const int position = cards->count();
        cards->addWidget(makeCard(std::move(sample.second), [this, path = sample.first] { emit sampleWanted(path); }),
                         position / cardsInARow, position % cardsInARow);
    }

    auto* column = new QVBoxLayout;
    column->setSpacing(10);
    column->addStretch();
    column->addWidget(makeLabel("Stateyard", "display"));
    column->addWidget(makeLabel("Draw a state machine, play it, and run the same file in your game.", "quiet"));
    column->addLayout(buttons);
    column->addSpacing(18);
    column->addWidget(makeLabel("Or start from a sample", "title"));
    column->addLayout(cards);
    column->addStretch();
    auto* page = new QWidget;
    page->setObjectName("startPage");
    auto* centred = new QHBoxLayout(page);
    centred->addStretch();
    centred->addLayout(column);
    centred->addStretch();
    setWidgetResizable(true);
    setWidget(page);
}

} // namespace stateyard
