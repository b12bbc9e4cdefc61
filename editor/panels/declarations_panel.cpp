#include "editor/panels/declarations_panel.h"

#include "core/edit/label_syntax.h"
#include "core/json/json.h"
#include "core/support/text.h"
#include "editor/base/qt_conversions.h"
#include "editor/document/edit_commands.h"
#include "editor/style/icons.h"
#include "editor/widgets/widgets.h"

namespace stateyard::panels {
namespace {

struct SectionInfo {
    Section section;
    const char* title;
    const char* add;
    const char* whenEmpty;
};

constexpr std::array<SectionInfo, 5> sections{{
    {Section::Variables, "Variables", "Add a variable", "What the machine remembers"},
    {Section::Enums, "Enums", "Add an enum", "Named lists of values"},
    {Section::Events, "Events", "Add an event", "Optional: fields and senders"},
    {Section::Functions, "Functions", "Add a function", "Its own, or the game's"},
    {Section::Invariants, "Invariants", "Add an invariant", "What must always be true"},
}};

std::string signatureOf(const std::vector<Field>& fields) {
    std::string text;
    for (const Field& field : fields)
        text += (text.empty() ? "" : ", ") + field.name + ": " + field.type.text();
    return "(" + text + ")";
}

std::string initialTextOf(const Variable& variable) {
    if (variable.initialItems.empty())
        return variable.initial ? " = " + json::jsonLiteral(*variable.initial) : "";
    const std::string items = join(variable.initialItems, ", ", [](const InitialItem& item) {
        return (item.key ? *item.key + ": " : "") + toText(valueOf(item.value));
    });
    return variable.type.collection == Collection::Table ? " = {" + items + "}" : " = [" + items + "]";
}

std::vector<std::string> summariesOf(const Declarations& declarations, Section section) {
    std::vector<std::string> lines;
    switch (section) {
    case Section::Variables:
        for (const Variable& variable : declarations.variables)
            lines.push_back((variable.isConstant ? "const " : "") + variable.name + ": " + variable.type.text() +
                            initialTextOf(variable));
        break;
    case Section::Enums:
        for (const Enumeration& enumeration : declarations.enums)
            lines.push_back(enumeration.name + ": " + edit::joinList(enumeration.values));
        break;
    case Section::Events:
        for (const Event& event : declarations.events)
            lines.push_back(event.name + (event.fields.empty() ? "" : signatureOf(event.fields)));
        break;
    case Section::Functions:
        for (const Function& function : declarations.functions)
            lines.push_back(function.name + signatureOf(function.parameters) +
                            (function.returns ? ": " + function.returns->text() : ""));
        break;
    case Section::Invariants: lines = declarations.invariants; break;
    }
    return lines;
}

QIcon iconFor(const document::Document& document, DeclarationRef declared) {
    for (const Problem& problem : document.problems()) {
        if (problem.place.element == Element(declared))
            return style::icon(problem.severity);
    }
    return style::icon(style::iconName(declared.section), &style::Theme::accent);
}

} // namespace

DeclarationsPanel::DeclarationsPanel(document::Document& document) : document_(document) {
    setAccessibleName("Declarations");
    ensurePolished();
    setHeaderHidden(true);
    setIconSize({16, 16});
    setIndentation(0);
    setItemsExpandable(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const SectionInfo& info : sections) {
        auto* heading = headings_[info.section] = new QTreeWidgetItem(this);
        heading->setFlags(Qt::NoItemFlags);
        heading->setSizeHint(0, {0, 34});
        QToolButton* add = widgets::makeIconButton(
            "add", info.add, [&document, &info] { document::addDeclaration(document, info.section); });
        setItemWidget(heading, 0,
                      widgets::makeWidget(widgets::makeRow({{widgets::makeLabel(info.title, "group"), 1}, add},
                                                           widgets::defaultSpacing, {6, 2, 0, 0})));
        heading->setFlags(Qt::ItemIsEnabled);
    }
    connect(this, &QTreeWidget::itemSelectionChanged, this, [this] { choose(selectedItems().value(0)); });
    connect(this, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
        if (item->isSelected() && document_.selection().size() == 1)
            document_.reveal({document_.selection().front()});
    });
    connect(&document, &document::Document::selectionChanged, this, [this] {
        followSelection();
        if (const QTreeWidgetItem* row = selectedItems().value(0))
            scrollToItem(row);
    });
    connect(&document, &document::Document::changed, this, [this](const edit::Edit& edit) {
        if (edit.declarations)
            fill();
    });
    connect(&document, &document::Document::checked, this, &DeclarationsPanel::fill);
    fill();
}

// Rows are reused, since an edit can come between the press and the release of a click on one.
void DeclarationsPanel::fill() {
    following_ = true;
    rows_.clear();
    for (const SectionInfo& info : sections) {
        QTreeWidgetItem* heading = headings_.at(info.section);
        const std::vector<std::string> lines = summariesOf(document_.machine().declarations, info.section);
        const int count = std::max(static_cast<int>(lines.size()), 1);
        while (heading->childCount() > count)
            delete heading->child(heading->childCount() - 1);
        for (int position = 0; position < count; ++position) {
            QTreeWidgetItem* row =
                position < heading->childCount() ? heading->child(position) : new QTreeWidgetItem(heading);
            const DeclarationRef declared{info.section, static_cast<std::size_t>(position)};
            row->setFlags(lines.empty() ? Qt::NoItemFlags : Qt::ItemIsEnabled | Qt::ItemIsSelectable);
            row->setText(0, lines.empty() ? info.whenEmpty : toQt(lines[position]).simplified());
            row->setToolTip(0, asToolTip(row->text(0)));
            row->setIcon(0, lines.empty() ? QIcon() : iconFor(document_, declared));
            rows_[declared] = row;
        }
    }
    expandAll();
    followSelection();
}

void DeclarationsPanel::followSelection() {
    following_ = true;
    for (const auto& [declared, row] : rows_)
        row->setSelected(document_.isSelected(declared));
    following_ = false;
}

void DeclarationsPanel::choose(QTreeWidgetItem* item) {
    const auto found = std::ranges::find_if(rows_, [item](const auto& entry) { return entry.second == item; });
    if (!following_ && found != rows_.end())
        document_.select({found->first});
}

} // namespace stateyard::panels
