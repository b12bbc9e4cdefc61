#include "editor/style/widgets.h"

#include "editor/style/icons.h"
#include "editor/style/qt_text.h"

#include <QStyle>
#include <QWheelEvent>

namespace stateyard {
namespace {

class SteadyComboBox final : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

class ElidingButton final : public QPushButton {
public:
    explicit ElidingButton(QString text) : whole_(std::move(text)) {}

protected:
    void resizeEvent(QResizeEvent*) override {
        constexpr int paddingAndBorder = 16;
        setText(asButtonText(fontMetrics().elidedText(whole_, Qt::ElideRight, width() - paddingAndBorder)));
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

void retire(QWidget& widget) {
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

QVBoxLayout* makeColumn(QWidget& panel, int spacing) {
    auto* column = new QVBoxLayout;
    column->setSpacing(spacing);
    auto* whole = new QVBoxLayout(&panel);
    whole->setContentsMargins(12, 4, 12, 14);
    whole->addLayout(column);
    whole->addStretch(1);
    return column;
}

QVBoxLayout* makeSection(QWidget& section, const QString& title) {
    auto* column = new QVBoxLayout(&section);
    column->setContentsMargins(0, title.isEmpty() ? 0 : 4, 0, 0);
    column->setSpacing(6);
    if (!title.isEmpty())
        column->addWidget(makeLabel(title, "section"));
    return column;
}

QHBoxLayout* makeNamedRow(const QString& name, QWidget* field) {
    auto* row = new QHBoxLayout;
    QLabel* label = makeLabel(name);
    label->setToolTip(asToolTip(name));
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    row->addWidget(label, 1);
    row->addWidget(field, 1);
    return row;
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

QPushButton* makeButton(const QString& text, const std::function<void()>& clicked, const char* role) {
    return setUpButton(new QPushButton, text, clicked, role);
}

QPushButton* makeRowButton(const QString& text, const std::function<void()>& clicked) {
    QPushButton* button = setUpButton(new ElidingButton(text), text, clicked, "row");
    button->setToolTip(asToolTip(text));
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return button;
}

QToolButton* makeIconButton(const QString& iconName, const QString& purpose, const std::function<void()>& clicked) {
    auto* button = new QToolButton;
    button->setIcon(icon(iconName, &Theme::quietText));
    button->setToolTip(asToolTip(purpose));
    button->setAccessibleName(purpose);
    // Taking the focus makes a half-typed field commit before the click acts.
    button->setFocusPolicy(Qt::StrongFocus);
    QObject::connect(button, &QToolButton::clicked, button, clicked);
    return button;
}

QComboBox* makeComboBox() {
    auto* box = new SteadyComboBox;
    box->setFocusPolicy(Qt::StrongFocus);
    box->setMinimumWidth(1);
    box->setMaxVisibleItems(16);
    return box;
}

} // namespace stateyard
