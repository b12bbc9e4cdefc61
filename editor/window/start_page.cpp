#include "editor/window/start_page.h"

#include "editor/base/qt_conversions.h"
#include "editor/render/diagram_painter.h"
#include "editor/storage/recent_files.h"
#include "editor/style/theme.h"

#include <QDirIterator>
#include <QGridLayout>
#include <QPainter>

namespace stateyard::window {
namespace {

using storage::OpenedFile;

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
        painter.setBrush(style::Theme::current().canvas);
        painter.drawRoundedRect(rect(), 6, 6);
        const Box bounds = document_.diagram().bounds();
        QRectF states;
        for (const StateHandle state : document_.machine()[rootState].children)
            states |= toQt(document_.boxOf(state)->grownBy(36));
        for (const TransitionHandle transition : document_.machine().allTransitions()) {
            const route::Route* route = document_.diagram().route(transition);
            if (route != nullptr && document_.machine()[transition].source != rootState)
                states |= toQt(route->bounds.grownBy(12));
        }
        const double scale = std::min(width() / states.width(), height() / states.height());
        painter.translate(QRectF(rect()).center());
        painter.scale(scale, scale);
        painter.translate(-states.center());
        painter.setClipRect(states);
        diagram_.paint(painter, bounds, render::Detail::Everything);
    }

private:
    document::Document document_;
    render::DiagramPainter diagram_;
};

QWidget* makeCard(Machine machine, const std::function<void()>& chosen) {
    QPushButton* card = widgets::makeButton({}, chosen, "card");
    card->setAccessibleName(toQt(machine.name()));
    card->setFixedSize(cardSize);
    card->setCursor(Qt::PointingHandCursor);
    QLabel* title = widgets::makeLabel(toQt(machine.name()), "title");
    QLabel* summary = widgets::makeLabel(toQt(machine[rootState].note).section('\n', 0, 0), "quiet");
    summary->setFixedHeight(36);
    summary->setAlignment(Qt::AlignTop);
    card->setLayout(widgets::makeColumn({{new Thumbnail(std::move(machine)), 1}, title, summary},
                                        widgets::defaultSpacing, {12, 12, 12, 10}));
    for (QWidget* part : card->findChildren<QWidget*>())
        part->setAttribute(Qt::WA_TransparentForMouseEvents);
    return card;
}

} // namespace

std::vector<OpenedFile> readSamples() {
    std::vector<OpenedFile> samples;
    for (QDirIterator files(":/samples", {"*.machine.json"}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();) {
        if (auto sample = storage::openMachineFile(files.next()))
            samples.push_back(std::move(*sample));
    }
    // A part is reached through the sample that uses it.
    QStringList parts;
    for (const OpenedFile& sample : samples) {
        for (const UsedFile* used : sample.machine.allUsedFiles())
            parts.push_back(storage::pathIn(QFileInfo(sample.origin).path(), used->path));
    }
    std::erase_if(samples, [&](const OpenedFile& sample) { return parts.contains(sample.origin); });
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
    QHBoxLayout* buttons =
        widgets::makeRow({widgets::makeButton(
                              "New machine", [this] { emit newRequested(); }, "primary"),
                          widgets::makeButton("Open…", [this] { emit openRequested(); }),
                          widgets::makeButton("Open a folder…", [this] { emit folderRequested(); }),
                          widgets::makeButton("Attach to a game…", [this] { emit attachRequested(); }),
                          widgets::makeButton("Manual", [this] { emit manualRequested(); }),
                          widgets::LayoutItem::Gap{16}, recent_, widgets::fillSpace});
    auto* cards = new QGridLayout;
    cards->setSpacing(16);
    for (const OpenedFile& sample : readSamples()) {
        const int position = cards->count();
        cards->addWidget(makeCard(sample.machine, [this, sample] { emit sampleRequested(sample); }),
                         position / cardsInARow, position % cardsInARow);
    }

    QLabel* purpose = widgets::makeLabel("Draw a state machine, play it, and run the same file in your game.", "quiet");
    QVBoxLayout* column = widgets::makeColumn(
        {widgets::fillSpace, widgets::makeLabel("Stateyard", "display"), purpose, buttons, widgets::LayoutItem::Gap{18},
         widgets::makeLabel("Or start from a sample", "title"), cards, widgets::fillSpace},
        10);
    QWidget* page = widgets::makeWidget(
        widgets::makeRow({widgets::fillSpace, column, widgets::fillSpace}, widgets::defaultSpacing, {9, 9, 9, 9}));
    page->setObjectName("startPage");
    setWidgetResizable(true);
    setWidget(page);
}

void StartPage::showEvent(QShowEvent* event) {
    QScrollArea::showEvent(event);
    widgets::clearLayout(*recent_);
    constexpr int maxShown = 3;
    for (const QString& path : storage::recentFiles().mid(0, maxShown)) {
        if (recent_->count() == 0)
            recent_->addWidget(widgets::makeLabel("Recent:", "quiet"));
        QPushButton* link = widgets::makeButton(
            QFileInfo(path).fileName(), [this, path] { emit fileRequested(path); }, "link");
        link->setToolTip(asToolTip(QDir::toNativeSeparators(path)));
        link->setMaximumWidth(210);
        recent_->addWidget(link);
    }
}

} // namespace stateyard::window
