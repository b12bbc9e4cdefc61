#include "editor/tuning/tuning_view.h"

#include "editor/base/qt_conversions.h"
#include "editor/style/theme.h"
#include "editor/tuning/table_clipboard.h"
#include "editor/widgets/widgets.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QMimeData>
#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace stateyard::tuning {
namespace {

constexpr int numberWidth = 62;
constexpr int handleRadius = 5;

// With a style sheet, Qt cuts a long title off in place of shortening it.
class ElidingHeader final : public QHeaderView {
public:
    explicit ElidingHeader(Qt::Orientation orientation) : QHeaderView(orientation) { setSectionsClickable(true); }

protected:
    void initStyleOptionForIndex(QStyleOptionHeader* option, int section) const override {
        QHeaderView::initStyleOptionForIndex(option, section);
        const int room = orientation() == Qt::Horizontal ? sectionSize(section) - 18 : width() - 30;
        option->text = fontMetrics().elidedText(option->text, Qt::ElideMiddle, room);
    }
};

class CellDelegate final : public QStyledItemDelegate {
public:
    CellDelegate(TuningView& view, const TuningModel& model) : QStyledItemDelegate(&view), view_(view), model_(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const style::Theme& theme = style::Theme::current();
        const bool isInherited =
            index.column() > 0 && model_.cell(index).source == edit::ValueInUse::Source::UsedMachine;
        const QRect slider = view_.sliderOf(index);
        painter->save();
        painter->fillRect(option.rect, option.state.testFlag(QStyle::State_Selected) ? theme.accentTint : theme.panel);
        painter->setPen(theme.accent);
        if (option.state.testFlag(QStyle::State_HasFocus))
            painter->drawRect(option.rect.adjusted(0, 0, -1, -1));
        painter->setFont(style::textFont(13, model_.isTuned(index) ? QFont::Bold : QFont::Normal));
        painter->setPen(model_.isTuned(index) ? theme.accent : isInherited ? theme.quietText : theme.text);
        QRect room = option.rect.adjusted(8, 0, -4, 0);
        room.setRight(slider.isEmpty() ? room.right() : slider.left() - handleRadius);
        painter->drawText(
            room, Qt::AlignVCenter,
            painter->fontMetrics().elidedText(index.data().toString().simplified(), Qt::ElideRight, room.width()));
        if (!slider.isEmpty())
            paintSlider(*painter, slider,
                        view_.rangeOf(index).shareOf(std::get<double>(model_.cell(index).tunable.value)),
                        isInherited ? theme.outline : theme.accent);
        painter->restore();
    }

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const override {
        const std::vector<std::string> choices = edit::choicesOf(model_.table().declaring, model_.cell(index).tunable);
        if (choices.empty())
            return QStyledItemDelegate::createEditor(parent, option, index);
        QComboBox* box = widgets::makeComboBox();
        box->setParent(parent);
        for (const std::string& choice : choices)
            box->addItem(toQt(choice));
        connect(box, &QComboBox::activated, &view_,
                [delegate = view_.itemDelegate(), box] { emit delegate->commitData(box); });
        return box;
    }

private:
    static void paintSlider(QPainter& painter, const QRect& slider, double share, const QColor& colour) {
        const QPointF start(slider.left(), slider.center().y() + 1);
        const QPointF handle = start + QPointF(share * slider.width(), 0);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(style::Theme::current().rule, 3, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(start, start + QPointF(slider.width(), 0));
        painter.setPen(QPen(colour, 3, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(start, handle);
        painter.setPen(QPen(colour, 1.5));
        painter.setBrush(style::Theme::current().field);
        painter.drawEllipse(handle, handleRadius, handleRadius);
    }

    TuningView& view_;
    const TuningModel& model_;
};

} // namespace

TuningView::TuningView(TuningModel& model) : model_(model) {
    setAccessibleName("Tuned values");
    setHorizontalHeader(new ElidingHeader(Qt::Horizontal));
    setVerticalHeader(new ElidingHeader(Qt::Vertical));
    setModel(&model);
    setItemDelegate(new CellDelegate(*this, model));
    setEditTriggers(DoubleClicked | EditKeyPressed | AnyKeyPressed);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->setDefaultSectionSize(26);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setMaximumWidth(260);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setFont(style::textFont(13, QFont::DemiBold));
    horizontalHeader()->setMinimumSectionSize(124);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    connect(&model, &TuningModel::cellMoved, this, &QTableView::setCurrentIndex, Qt::QueuedConnection);
    // An undo in the middle of a drag can take its row away.
    connect(&model, &TuningModel::modelReset, this, [this] {
        if (!isWriting_)
            drag_.reset();
    });
}

QRect TuningView::sliderOf(const QModelIndex& index) const {
    return index.isValid() && std::holds_alternative<double>(model_.cell(index).tunable.value)
               ? visualRect(index).adjusted(numberWidth + handleRadius, 0, -2 * handleRadius - 2, 0)
               : QRect();
}

// One range for a whole row, so that its sliders can be compared.
SliderRange TuningView::rangeOf(const QModelIndex& index) const {
    if (drag_ && drag_->cell == index)
        return drag_->range;
    double usual = 0;
    for (int column = 0; column < model_.columnCount(); ++column) {
        const auto* original = std::get_if<double>(&model_.originalOf(index.siblingAtColumn(column)));
        usual = original != nullptr && std::abs(*original) > std::abs(usual) ? *original : usual;
    }
    return {model_.cell(index).tunable, usual};
}

QModelIndexList TuningView::allCells() const {
    return QItemSelection(model_.index(0, 0), model_.index(model_.rowCount() - 1, model_.columnCount() - 1)).indexes();
}

void TuningView::copy(const QModelIndexList& cells) {
    if (!cells.isEmpty())
        QGuiApplication::clipboard()->setMimeData(clipboardDataOf(sheetOf(model_, cells)).release());
}

void TuningView::paste() {
    const auto values = valuesToPaste(model_, rowsOfText(QGuiApplication::clipboard()->text()), selectedIndexes());
    if (!values) {
        emit model_.messagePosted("Nothing was pasted. " + values.error(), true);
        return;
    }
    model_.writer().beginStep();
    model_.write(*values);
}

void TuningView::stepBy(int steps) {
    TuningModel::Values values;
    for (const QModelIndex& index : selectedIndexes()) {
        if (const auto* value = std::get_if<double>(&model_.cell(index).tunable.value)) {
            const SliderRange range = rangeOf(index);
            values.emplace_back(index, range.rounded(*value + steps * range.step));
        }
    }
    model_.writer().beginStep();
    model_.write(values);
}

std::function<void()> TuningView::commandFor(const QKeyEvent& key) {
    TuningWriter& writer = model_.writer();
    if (key.matches(QKeySequence::Copy))
        return [this] { copy(selectedIndexes()); };
    if (key.matches(QKeySequence::Paste))
        return [this] { paste(); };
    if (key.matches(QKeySequence::SelectAll))
        return [this] { selectAll(); };
    if (key.matches(QKeySequence::Undo) && writer.canUndo())
        return [&writer] { writer.undo(); };
    if ((key.matches(QKeySequence::Redo) || key.keyCombination() == (Qt::CTRL | Qt::Key_Y)) && writer.canRedo())
        return [&writer] { writer.redo(); };
    if (key.key() == Qt::Key_Delete || key.key() == Qt::Key_Backspace)
        return [this] { model_.inherit(selectedIndexes()); };
    if (key.modifiers().testFlag(Qt::ControlModifier) && (key.key() == Qt::Key_Left || key.key() == Qt::Key_Right))
        return [this, steps = key.key() == Qt::Key_Right ? 1 : -1] { stepBy(steps); };
    if (widgets::isEnterKey(key.key()) && state() != EditingState && currentIndex().isValid())
        return [this] { edit(currentIndex()); };
    return {};
}

bool TuningView::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride || !commandFor(*static_cast<QKeyEvent*>(event)))
        return QTableView::event(event);
    event->accept();
    return true;
}

void TuningView::keyPressEvent(QKeyEvent* event) {
    if (const auto command = commandFor(*event))
        command();
    else
        QTableView::keyPressEvent(event);
}

bool TuningView::beginDrag(const QMouseEvent& event) {
    const QModelIndex index = indexAt(event.pos());
    const QRect slider = sliderOf(index);
    if (event.button() != Qt::LeftButton || event.modifiers() != Qt::NoModifier || slider.isEmpty() ||
        !slider.adjusted(-handleRadius, 0, handleRadius, 0).contains(event.pos()))
        return false;
    // Leaving a cell that is being typed in can change the table.
    setFocus();
    if (indexAt(event.pos()) != index)
        return true;
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
    model_.writer().beginStep();
    drag_ = Drag{index, slider, rangeOf(index), std::get<double>(model_.cell(index).tunable.value)};
    return true;
}

void TuningView::dragTo(int x) {
    const SliderRange& range = drag_->range;
    drag_->wanted =
        range.rounded(range.low + (range.high - range.low) * (x - drag_->slider.left()) / drag_->slider.width());
    if (!writeSoon_.isActive())
        writeSoon_.start();
}

void TuningView::writeDragged() {
    writeSoon_.stop();
    if (!drag_)
        return;
    const QScopedValueRollback writing(isWriting_, true);
    drag_->cell = model_.write({{drag_->cell, drag_->wanted}});
    if (!drag_->cell.isValid())
        drag_.reset();
}

void TuningView::mousePressEvent(QMouseEvent* event) {
    if (!beginDrag(*event))
        QTableView::mousePressEvent(event);
}

void TuningView::mouseMoveEvent(QMouseEvent* event) {
    if (drag_)
        dragTo(event->pos().x());
    else
        QTableView::mouseMoveEvent(event);
}

void TuningView::mouseReleaseEvent(QMouseEvent* event) {
    if (!drag_)
        return QTableView::mouseReleaseEvent(event);
    writeDragged();
    drag_.reset();
    viewport()->update();
}

} // namespace stateyard::tuning
