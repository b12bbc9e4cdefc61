#include "editor/widgets/widgets.h"

#include "editor/base/qt_conversions.h"
#include "editor/style/icons.h"

#include <QStyle>
#include <QWheelEvent>

namespace stateyard::widgets {
namespace {

class NoWheelComboBox final : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

class ElidingButton final : public QPushButton {
public:
    explicit ElidingButton(QString text) : whole_(std::move(text)) {}

protected:
    void resizeEvent(QResizeEvent*) override {
        constexpr int paddingAndBorder = 16;
        setText(asButtonText(fontMetrics().elidedText(
            whole_, Qt::ElideRight, width() - paddingAndBorder - (icon().isNull() ? 0 : iconSize().width()))));
    }

private:
    QString whole_;
};

QPushButton* setUpButton(QPushButton* button, const QString& text, const std::function<void()>& clicked,
                         const char* role) {
    button->setText(asButtonText(text));
    button->setAccessibleName(text);
    button->setProperty("role", role);
    button->setMinimumWidth(1);
    QObject::connect(button, &QPushButton::clicked, button, clicked);
    return button;
}

} // namespace

void removeLater(QWidget& widget) {
    widget.hide();
    widget.deleteLater();
}

void setRole(QWidget& widget, const char* role) {
    if (widget.property("role").toString() == role)
        return;
    widget.setProperty("role", role);
    widget.style()->unpolish(&widget);
    widget.style()->polish(&widget);
}

void setUpScrollPanel(QScrollArea& area) {
    area.setWidgetResizable(true);
    area.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area.setFocusPolicy(Qt::NoFocus);
}

void setUpMessageList(QListView& list, const QString& accessibleName) {
    list.setAccessibleName(accessibleName);
    list.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list.setSelectionMode(QListView::NoSelection);
    list.ensurePolished();
    list.setUniformItemSizes(true);
    list.setIconSize({16, 16});
}

void keepSizeWhenHidden(QWidget& widget) {
    QSizePolicy policy = widget.sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    widget.setSizePolicy(policy);
}

QLabel* makeLabel(const QString& text, const char* role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setWordWrap(true);
    // Else one long word would widen the panel.
    label->setMinimumWidth(1);
    label->setProperty("role", role);
    return label;
}

QLabel* makeLineLabel(const QString& text, const char* role) {
    QLabel* label = makeLabel(text, role);
    label->setWordWrap(false);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return label;
}

// Unlike a QLabel's pixmap, a button's icon follows the theme.
QWidget* makeIconLabel(const QIcon& picture) {
    auto* button = new QToolButton;
    button->setIcon(picture);
    button->setAttribute(Qt::WA_TransparentForMouseEvents);
    button->setFocusPolicy(Qt::NoFocus);
    return button;
}

QCheckBox* makeCheckBox(const QString& text) {
    auto* box = new QCheckBox(text);
    box->setAccessibleName(text);
    return box;
}

QProgressBar* makeProgressBar() {
    auto* bar = new QProgressBar;
    bar->setAccessibleName("Progress");
    bar->setTextVisible(false);
    return bar;
}

QPushButton* makeButton(const QString& text, const std::function<void()>& clicked, const char* role) {
    return setUpButton(new QPushButton, text, clicked, role);
}

QPushButton* makeRowButton(const QString& text, const std::function<void()>& clicked) {
    QPushButton* button = setUpButton(new ElidingButton(text), text, clicked, "row");
    button->setToolTip(asToolTip(text));
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return button;
}

QPushButton* makeFoldButton(const QString& text, QWidget& folded) {
    QPushButton* button = setUpButton(
        new ElidingButton(text), text, [] {}, "fold");
    const auto show = [button, &folded](bool isOpen) {
        folded.setVisible(isOpen);
        button->setIcon(QIcon(isOpen ? ":/style/chevron.svg" : ":/style/chevron-right.svg"));
    };
    button->setCheckable(true);
    button->setToolTip(asToolTip(text));
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QObject::connect(button, &QPushButton::toggled, &folded, show);
    show(false);
    return button;
}

QToolButton* makeIconButton(const QString& iconName, const QString& purpose, const std::function<void()>& clicked) {
    auto* button = new QToolButton;
    button->setIcon(style::icon(iconName, &style::Theme::quietText));
    button->setToolTip(asToolTip(purpose));
    button->setAccessibleName(purpose);
    // Taking the focus makes a half-typed field commit before the click acts.
    button->setFocusPolicy(Qt::StrongFocus);
    QObject::connect(button, &QToolButton::clicked, button, clicked);
    return button;
}

QComboBox* makeComboBox() {
    auto* box = new NoWheelComboBox;
    box->setFocusPolicy(Qt::StrongFocus);
    box->setMinimumWidth(1);
    box->setMaxVisibleItems(16);
    return box;
}

} // namespace stateyard::widgets
