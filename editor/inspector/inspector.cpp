#include "editor/inspector/inspector.h"

#include "core/support/overloaded.h"
#include "editor/inspector/form.h"
#include "editor/stage_panel/stage_commands.h"
#include "editor/widgets/widgets.h"

#include <QApplication>
#include <QScrollBar>

namespace stateyard::inspector {
namespace {

Form* makeForm(document::Document& document) {
    const document::Selection& selection = document.selection();
    auto* form = new Form(document, selection.empty() ? rootState : selection.front());
    if (selection.size() > 1) {
        form->addWidget(widgets::makeLabel(QString("%1 selected").arg(selection.size()), "title"));
        if (!document.selectedStates().empty() || !document.allSelected<AnnotationRef>().empty())
            addColourButtons(*form);
        if (document.selectedStates().size() > 1 || document.selectedStageItems().size() > 1)
            addArrangeButtons(*form);
        if (!document.selectedStageItems().empty())
            form->addWidget(
                widgets::makeButton("Duplicate", [&document] { stage_panel::duplicateStageItems(document); }));
        return form;
    }
    std::visit(Overloaded{[form](StateHandle state) { fillStateForm(*form, state); },
                          [form](TransitionHandle transition) { fillTransitionForm(*form, transition); },
                          [form](DeclarationRef declared) { fillDeclarationForm(*form, declared); },
                          [form](StageRef shown) { fillStageForm(*form, shown); },
                          [form](AnnotationRef annotation) { fillAnnotationForm(*form, annotation); }},
               form->element());
    return form;
}

QList<QWidget*> fieldsLike(const QWidget& form, const QString& name) {
    QList<QWidget*> fields = form.findChildren<QWidget*>();
    fields.removeIf([&](const QWidget* field) { return field->accessibleName() != name; });
    return fields;
}

} // namespace

Inspector::Inspector(document::Document& document) : document_(document) {
    widgets::setUpScrollPanel(*this);
    setMinimumWidth(300);
    connect(&document, &document::Document::changed, this, &Inspector::follow);
    connect(&document, &document::Document::checked, this, &Inspector::follow);
    connect(&document, &document::Document::selectionChanged, this, &Inspector::follow);
    follow();
}

void Inspector::focusOn(const Place& place) {
    form_->focusOn(place);
    if (QWidget* focused = form_->focusWidget())
        ensureWidgetVisible(focused);
}

void Inspector::focusField(const QString& name) {
    QWidget* field = name.isEmpty() ? form_->firstField() : fieldsLike(*form_, name).value(0);
    if (field == nullptr)
        return;
    field->setFocus(Qt::TabFocusReason);
    ensureWidgetVisible(field);
}

void Inspector::follow() {
    const bool sameSelection = std::exchange(shown_, document_.selection()) == document_.selection();
    if (form_ != nullptr && sameSelection && form_->isUpToDate()) {
        form_->refresh();
        return;
    }
    Form* old = std::exchange(form_, makeForm(document_));
    form_->refresh();
    const int scrolled = sameSelection ? verticalScrollBar()->value() : 0;
    QWidget* focused = QApplication::focusWidget();
    QWidget* nextFocus = nullptr;
    Qt::FocusReason reason = Qt::OtherFocusReason;
    if (old != nullptr && sameSelection && !old->captionToFocus.isEmpty()) {
        const QList<QWidget*> fields = fieldsLike(*form_, old->captionToFocus);
        nextFocus = fields.value(fields.size() - 1);
        reason = Qt::TabFocusReason;
    } else if (old != nullptr && sameSelection && old->isAncestorOf(focused)) {
        const QString name = focused->accessibleName();
        nextFocus = fieldsLike(*form_, name).value(fieldsLike(*old, name).indexOf(focused));
    }
    if (old != nullptr) {
        // The change may have come from one of its own fields, which is still running. Its typing is out of date.
        for (QObject* field : old->findChildren<QWidget*>())
            field->blockSignals(true);
        takeWidget();
        old->setParent(this);
        old->deleteLater();
    }
    setWidget(form_);
    verticalScrollBar()->setValue(scrolled);
    if (nextFocus != nullptr)
        nextFocus->setFocus(reason);
}

} // namespace stateyard::inspector
