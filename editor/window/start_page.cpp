#include "editor/window/start_page.h"

#include "editor/canvas/diagram_painter.h"
#include "editor/files/recent_files.h"
#include "editor/style/qt_text.h"
#include "editor/style/theme.h"
#include "editor/style/widgets.h"

#include <QDirIterator>
#include <QGridLayout>
#include <QPainter>

namespace stateyard {
namespace {

constexpr QSize cardSize(284, 240);
constexpr int cardsInARow = 4;

// Painted by the canvas's own painter, so it is never out of date and follows the theme.
class Thumbnail final : public QWidget {
public:
    explicit Thumbnail(Machine machine) : document_(std::move(machine)), diagram_(document_) {}

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(Theme::current().canvas);
        painter.drawRoundedRect(rect(), 6, 6);
        const Box bounds = document_.diagram().bounds();
        QRectF states;
        for (const StateHandle state : document_.machine()[rootState].children)
            states |= toQt(document_.boxOf(state)->grownBy(36));
        for (const TransitionHandle transition : document_.machine().allTransitions()) {
            const Route* route = document_.diagram().route(transition);
            if (route != nullptr && document_.machine()[transition].source != rootState)
                states |= toQt(route->bounds.grownBy(12));
        }
        const double scale = std::min(width() / states.width(), height() / states.height());
        painter.translate(QRectF(rect()).center());
        painter.scale(scale, scale);
        painter.translate(-states.center());
        painter.setClipRect(states);
        diagram_.paint(painter, bounds, Detail::Everything);
    }

private:
    Document document_;
    DiagramPainter diagram_;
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

} // namespace

std::vector<OpenedFile> readSamples() {
    std::vector<OpenedFile> samples;
    for (QDirIterator files(":/samples", {"*.machine.json"}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();) {
        if (auto sample = openMachineFile(files.next()))
            samples.push_back(std::move(*sample));
    }
    // The smallest sample first, and the machines of one folder together.
    std::map<QString, std::size_t> sizes;
    const auto folderOf = [](const OpenedFile& sample) { return sample.origin.section('/', 0, -2); };
    for (const OpenedFile& sample : samples)
        sizes[folderOf(sample)] += sample.machine.transitions.extent();
    std::ranges::sort(samples, {}, [&](const OpenedFile& sample) {
        return std::tuple(sizes[folderOf(sample)], folderOf(sample), sample.machine.name());
    });
    return samples;
}

StartPage::StartPage() : recent_(new QHBoxLayout) {
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(makeButton(
        "New machine", [this] { emit newWanted(); }, "primary"));
    buttons->addWidget(makeButton("Open…", [this] { emit openWanted(); }));
    buttons->addWidget(makeButton("Attach to a game…", [this] { emit attachWanted(); }));
    buttons->addWidget(makeButton("Manual", [this] { emit manualWanted(); }));
    buttons->addSpacing(16);
    buttons->addLayout(recent_);
    buttons->addStretch();
    auto* cards = new QGridLayout;
    cards->setSpacing(16);
    for (const OpenedFile& sample : readSamples()) {
        const int position = cards->count();
        cards->addWidget(makeCard(sample.machine, [this, sample] { emit sampleWanted(sample); }),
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

void StartPage::showEvent(QShowEvent* event) {
    QScrollArea::showEvent(event);
    while (const std::unique_ptr<QLayoutItem> old{recent_->takeAt(0)})
        retire(*old->widget());
    constexpr int mostShown = 3;
    for (const QString& path : recentFiles().mid(0, mostShown)) {
        if (recent_->count() == 0)
            recent_->addWidget(makeLabel("Recent:", "quiet"));
        QPushButton* link = makeButton(
            QFileInfo(path).fileName(), [this, path] { emit fileWanted(path); }, "link");
        link->setToolTip(asToolTip(QDir::toNativeSeparators(path)));
        link->setMaximumWidth(210);
        recent_->addWidget(link);
    }
}

} // namespace stateyard
