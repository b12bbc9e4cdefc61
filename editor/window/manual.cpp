#include "editor/window/manual.h"

#include "editor/storage/installed_files.h"
#include "editor/style/theme.h"
#include "editor/widgets/dialogs.h"
#include "editor/widgets/widgets.h"

#include <QAbstractTextDocumentLayout>
#include <QDesktopServices>
#include <QImageReader>
#include <QListWidget>
#include <QRegularExpression>
#include <QScreen>
#include <QScrollBar>
#include <QShortcut>
#include <QTextBrowser>
#include <QTextTable>

namespace stateyard::window {
namespace {

constexpr int widestPicture = 720;
constexpr int contentsWidth = 240;

// A link may also lead to a folder, a chart or a file of code.
QString textOfPage(const QString& path) {
    const QFileInfo target(path);
    QString text = "# " + target.fileName() + "\n\n";
    if (target.isDir()) {
        for (const QString& name : QDir(path).entryList(QDir::Files))
            text += "- [" + name + "](" + target.fileName() + "/" + name + ")\n";
        return text;
    }
    if (target.suffix() == "svg")
        return text + "![Chart](" + target.fileName() + ")";
    QFile file(path);
    if (!file.open(QFile::ReadOnly))
        return text + "This page is missing: `" + QDir::toNativeSeparators(path) + "`";
    const QString content = QString::fromUtf8(file.readAll());
    return target.suffix() == "md" ? content : text + "```\n" + content + "\n```";
}

// As a link to a heading spells it.
QString anchorOf(const QTextBlock& heading) {
    return heading.text().toLower().remove(QRegularExpression(R"([^\w -])")).replace(' ', '-');
}

void styleTables(QTextDocument& page) {
    for (QTextFrame* frame : page.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorder(1);
            format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            format.setBorderBrush(style::Theme::current().rule);
            format.setCellPadding(6);
            format.setTopMargin(8);
            format.setBottomMargin(8);
            table->setFormat(format);
        }
    }
}

void styleBlock(const QTextBlock& block) {
    QTextBlockFormat format = block.blockFormat();
    QTextCursor cursor(block);
    if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
        format.setBackground(style::Theme::current().canvas);
        format.setNonBreakableLines(false);
    } else if (cursor.currentTable() == nullptr) {
        const int gap = block.textList() != nullptr ? 5 : 12;
        format.setTopMargin(format.headingLevel() > 1 ? 2 * gap : gap);
        format.setBottomMargin(gap);
    }
    cursor.setBlockFormat(format);
    for (QTextLayout::FormatRange range : block.textFormats()) {
        if (range.format.fontFixedPitch() || format.hasProperty(QTextFormat::BlockCodeLanguage))
            range.format.setFont(style::codeFont(13));
        if (range.format.isAnchor())
            range.format.setForeground(style::Theme::current().accent);
        cursor.setPosition(block.position() + range.start);
        cursor.setPosition(block.position() + range.start + range.length, QTextCursor::KeepAnchor);
        cursor.setCharFormat(range.format);
    }
}

class ManualPage final : public QTextBrowser {
public:
    ManualPage() {
        setAccessibleName("Page");
        setOpenLinks(false);
        connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) { follow(place_.resolved(link)); });
    }

    void follow(const QUrl& url) {
        const QFileInfo target(url.toLocalFile());
        if (const QDir folder(target.filePath()); url.isLocalFile() && target.isDir() && folder.exists("README.md")) {
            follow(QUrl::fromLocalFile(folder.filePath("README.md")));
        } else if (url.isLocalFile() && target.fileName().endsWith(".machine.json")) {
            openMachine(target.filePath());
        } else if (url.isLocalFile()) {
            if (!place_.isEmpty())
                history_.emplace_back(place_, verticalScrollBar()->value());
            showPage(url);
        } else if (!QDesktopServices::openUrl(url)) {
            widgets::showError(*this, "No browser could be opened for this address.", url.toString());
        }
    }

    void goBack() {
        if (history_.empty())
            return;
        showPage(history_.back().first);
        verticalScrollBar()->setValue(history_.back().second);
        history_.pop_back();
    }

    std::function<void(const QString& path)> pageChanged;
    std::function<void(const QString& path)> openMachine;

protected:
    // The theme's colours are written into the page.
    void changeEvent(QEvent* event) override {
        QTextBrowser::changeEvent(event);
        if (event->type() != QEvent::StyleChange || place_.isEmpty() || isDark_ == style::Theme::isDark())
            return;
        history_.emplace_back(place_, verticalScrollBar()->value());
        goBack();
    }

    QVariant loadResource(int, const QUrl& name) override {
        QImageReader reader(place_.resolved(name).toLocalFile());
        const QSize size = reader.size().scaled(reader.size().boundedTo({widestPicture, 2000}), Qt::KeepAspectRatio);
        QImage picture = reader.read().scaled(size * devicePixelRatio(), Qt::KeepAspectRatio, Qt::SmoothTransformation);
        picture.setDevicePixelRatio(devicePixelRatio());
        return picture;
    }

private:
    void showPage(const QUrl& url) {
        place_ = url;
        isDark_ = style::Theme::isDark();
        document()->setDefaultFont(style::textFont(14));
        setMarkdown(textOfPage(url.toLocalFile()));
        document()->setDocumentMargin(24);
        styleTables(*document());
        QTextBlock wanted;
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            styleBlock(block);
            if (block.blockFormat().headingLevel() > 0 && anchorOf(block) == url.fragment())
                wanted = block;
        }
        // Asking for the size lays the whole page out, which the scroll bar's range needs.
        document()->size();
        verticalScrollBar()->setValue(
            wanted.isValid() ? static_cast<int>(document()->documentLayout()->blockBoundingRect(wanted).top()) : 0);
        pageChanged(url.toLocalFile());
    }

    QUrl place_;
    bool isDark_ = false;
    std::vector<std::pair<QUrl, int>> history_;
};

// The README's tables of pages, under their headings.
QListWidget* makeContents(ManualPage& page) {
    auto* list = new QListWidget;
    list->setAccessibleName("Contents");
    list->setFixedWidth(contentsWidth);
    list->setSpacing(3);
    list->addItem("Stateyard");
    QStringList paths{storage::installedDataFolder().filePath("README.md")};
    const QRegularExpression row(R"(^\| \[(.+?)\]\((.+?)\)|^### (.+))", QRegularExpression::MultilineOption);
    const QString tables = textOfPage(paths.front()).section("\n## Manual", 1);
    for (const QRegularExpressionMatch& match : row.globalMatch(tables)) {
        const bool isHeading = match.hasCaptured(3);
        auto* item = new QListWidgetItem(match.captured(isHeading ? 3 : 1), list);
        paths.push_back(isHeading ? QString() : storage::installedDataFolder().filePath(match.captured(2)));
        if (isHeading) {
            QFont font = list->font();
            font.setBold(true);
            item->setFont(font);
            item->setFlags(Qt::NoItemFlags);
        }
    }
    page.pageChanged = [list, paths](const QString& path) {
        const QSignalBlocker quiet(list);
        list->setCurrentRow(static_cast<int>(paths.indexOf(path)));
    };
    QObject::connect(list, &QListWidget::currentRowChanged, &page, [&page, paths](int chosen) {
        page.follow(QUrl::fromLocalFile(paths.value(chosen, paths.front())));
    });
    return list;
}

QWidget* makeManual(QWidget& parent, const std::function<void(const QString&)>& openMachine) {
    auto* window = new QWidget(&parent, Qt::Window);
    window->setObjectName("manual");
    window->setWindowTitle("Manual – Stateyard");
    window->setAttribute(Qt::WA_DeleteOnClose);
    auto* page = new ManualPage;
    page->openMachine = openMachine;
    QListWidget* contents = makeContents(*page);
    QPushButton* back = widgets::makeButton("Back", [page] { page->goBack(); });
    back->setToolTip("Alt+Left");
    new QShortcut(QKeySequence("Alt+Left"), window, [page] { page->goBack(); });
    new QShortcut(QKeySequence::Cancel, window, [window] { window->close(); });
    window->setLayout(widgets::makeRow({widgets::makeColumn({contents, back}, 0, {8, 8, 8, 8}), {page, 1}}, 0));
    window->resize(
        QSize(contentsWidth + widestPicture + 124, 860).boundedTo(parent.screen()->availableSize() - QSize(20, 50)));
    contents->setCurrentRow(0);
    contents->setFocus();
    return window;
}

} // namespace

void showManual(QWidget& parent, const std::function<void(const QString& path)>& openMachine) {
    auto* window = parent.findChild<QWidget*>("manual", Qt::FindDirectChildrenOnly);
    window = window != nullptr ? window : makeManual(parent, openMachine);
    window->show();
    window->raise();
    window->activateWindow();
}

} // namespace stateyard::window
