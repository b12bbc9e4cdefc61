#include "editor/workspace/export_dialog.h"

#include "editor/base/qt_conversions.h"
#include "editor/render/page_exporter.h"
#include "editor/style/theme.h"
#include "editor/widgets/detail_list.h"

#include <QSettings>

namespace stateyard::workspace {
namespace {

using exchange::Format;

QString purposeOf(Format format) {
    switch (format) {
    case Format::Machine: return "A copy in Stateyard's own format.";
    case Format::Scxml: return "The W3C's format, for Qt and other engines. Stateyard can open it again.";
    case Format::XState: return "A machine for XState 5. Stateyard can open it again.";
    case Format::Cpp: return "The machine as C++17 that needs no library, to build into a game.";
    case Format::CSharp: return "The machine as C# that needs no library, for Unity and other .NET games.";
    case Format::GDScript: return "The machine as a script for Godot 4 that needs no add-on and no .NET.";
    case Format::TypeScript: return "The machine as a TypeScript module that needs no library.";
    case Format::JavaScript:
        return "The machine as a JavaScript module that needs no library, for a browser or Node.js.";
    case Format::TypeDeclarations: return "The types of the JavaScript module, for completion in your code editor.";
    case Format::WebPage: return "One file that anyone can play in a browser, offline and on a phone.";
    case Format::Mermaid: return "A diagram as text, for Markdown pages and wikis. Stateyard can import it again.";
    case Format::PlantUml: return "A UML state diagram as text. Stateyard can import it again.";
    case Format::Dot: return "A graph as text, for Graphviz to lay out.";
    case Format::Svg: return "The canvas as a drawing that stays sharp at any size, with its text as text.";
    case Format::Png: return "The canvas in pixels, for chats and slides.";
    case Format::Pdf: return "The canvas on one page of its own size, with its text as text.";
    }
    return {};
}

// A row for each, so that a long one wraps beside its bullet.
QString asBullets(const std::vector<std::string>& lines) {
    QString rows;
    for (const std::string& line : lines) {
        const QString text = toQt(line);
        // One that starts with a name keeps its spelling.
        const bool isWord = std::ranges::all_of(text.section(' ', 0, 0), [](QChar one) { return one.isLower(); });
        rows += "<tr><td>•&nbsp;</td><td>" + (isWord ? capitalised(text) : text).toHtmlEscaped() + "</td></tr>";
    }
    return "<table cellspacing=0 cellpadding=2>" + rows + "</table>";
}

} // namespace

ExportDialog::ExportDialog(QWidget& parent, const document::Document& document, Machine toSave)
    : QDialog(&parent), document_(document), toSave_(std::move(toSave)), formats_(widgets::makeDetailList("Formats")),
      title_(widgets::makeLabel({}, "title")), purpose_(widgets::makeLabel({}, "quiet")),
      onlySelection_(widgets::makeCheckBox("Only the selection")), dark_(widgets::makeCheckBox("Dark")),
      scale_(widgets::makeComboBox()), pictureOptions_(makePictureOptions()),
      verdict_(widgets::makeLabel({}, "section")), losses_(widgets::makeLabel({})),
      proceed_(widgets::makeButton(
          "Export…", [this] { accept(); }, "primary")) {
    setWindowTitle("Export");
    const QString last = QSettings().value("exportFormat", toQt(exchange::namesOf(Format::Svg).option)).toString();
    for (const exchange::FormatNames& names : exchange::formats) {
        QListWidgetItem* row = widgets::addDetailRow(*formats_, toQt(names.title), toQt(names.ending));
        if (toQt(names.option) == last || names.format == Format::Machine)
            formats_->setCurrentItem(row);
    }
    formats_->setFocusPolicy(Qt::StrongFocus);
    formats_->setFixedWidth(250);
    losses_->setTextFormat(Qt::RichText);
    losses_->setAlignment(Qt::AlignTop);
    auto* scrolled = new QScrollArea;
    scrolled->setWidgetResizable(true);
    scrolled->setFocusPolicy(Qt::NoFocus);
    scrolled->setWidget(losses_);

    QHBoxLayout* buttons =
        widgets::makeRow({widgets::fillSpace, widgets::makeButton("Cancel", [this] { reject(); }), proceed_});
    QVBoxLayout* details =
        widgets::makeColumn({title_, purpose_, pictureOptions_, verdict_, {scrolled, 1}, buttons}, 8);
    setLayout(widgets::makeRow({formats_, {details, 1}}, 24, {16, 16, 16, 16}));
    resize(780, 600);
    proceed_->setDefault(true);
    formats_->setFocus();

    connect(formats_, &QListWidget::currentRowChanged, this, &ExportDialog::describeChoice);
    connect(onlySelection_, &QCheckBox::toggled, this, &ExportDialog::describeChoice);
    connect(scale_, &QComboBox::currentIndexChanged, this, &ExportDialog::describeChoice);
    connect(this, &QDialog::accepted,
            [this] { QSettings().setValue("exportFormat", toQt(exchange::namesOf(format()).option)); });
    describeChoice();
}

QWidget* ExportDialog::makePictureOptions() {
    onlySelection_->setEnabled(std::ranges::any_of(
        document_.selection(), [this](const Element& element) { return document_.boxOf(element).has_value(); }));
    dark_->setChecked(style::Theme::isDark());
    scale_->setAccessibleName("Scale");
    scale_->addItems({"Scale 1×", "Scale 2×", "Scale 3×", "Scale 4×"});
    scale_->setCurrentIndex(static_cast<int>(render::PictureOptions::defaultScale) - 1);
    QWidget* options = widgets::makeWidget(widgets::makeRow({onlySelection_, dark_, scale_, widgets::fillSpace}, 20));
    options->setMinimumHeight(32);
    return options;
}

Format ExportDialog::format() const {
    return exchange::formats[formats_->currentRow()].format;
}

render::PictureOptions ExportDialog::pictureOptions() const {
    return {onlySelection_->isChecked() ? document_.selection() : document::Selection(), dark_->isChecked(),
            scale_->currentIndex() + 1.0};
}

Expected<format::Exported, std::string> ExportDialog::exported() const {
    if (format() == Format::WebPage)
        return render::exportWebPage(document_, toSave_);
    return exchange::isPicture(format()) ? render::PictureExporter(document_, pictureOptions()).exportAs(format())
                                         : exchange::exportMachine(toSave_, format());
}

void ExportDialog::describeChoice() {
    QString purpose = purposeOf(format());
    Expected<format::Exported, std::string> outcome = exchange::isPicture(format()) ? format::Exported() : exported();
    if (exchange::isPicture(format())) {
        // Painting can be slow, and the losses are known without it.
        const render::PictureExporter picture(document_, pictureOptions());
        outcome->losses = picture.losses(format());
        if (const QSize size = picture.sizeInPixels(); format() == Format::Png)
            purpose += QString(" It will be %1 by %2.").arg(size.width()).arg(size.height());
    }
    title_->setText(toQt(exchange::namesOf(format()).title));
    purpose_->setText(purpose);
    pictureOptions_->setVisible(exchange::isPicture(format()));
    scale_->setVisible(format() == Format::Png);
    proceed_->setEnabled(static_cast<bool>(outcome));
    if (outcome)
        verdict_->setText(outcome->losses.empty() ? "Nothing of this machine is left out"
                                                  : "What is left out or differs");
    else
        verdict_->setText("This machine cannot be exported in this format");
    losses_->setText(asBullets(outcome ? outcome->losses : std::vector{outcome.error()}));
}

} // namespace stateyard::workspace
