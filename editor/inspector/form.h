// The fields for one element. Each shows a property, edits it through the document, and says what is wrong with it.
#pragma once

#include "core/assist/completion.h"
#include "editor/document/document.h"
#include "editor/fields/text_fields.h"
#include "editor/inspector/property.h"
#include "editor/widgets/widgets.h"

namespace stateyard::inspector {

class Form final : public QWidget {
public:
    using Options = std::vector<std::pair<QString, std::string>>; // what is shown, and the value

    Form(document::Document& document, Element element);

    document::Document& document() const { return document_; }
    const Element& element() const { return element_; }

    QWidget* firstField() const { return firstField_; }
    // In the form that replaces this one, the last field with this caption gets the focus.
    QString captionToFocus;

    void addHeading(const QString& iconName, const QString& title);
    void addCaption(const QString& caption);
    void addLine(const QString& caption, const Property<std::string>& property, const QString& hint = {});
    void addText(const QString& caption, const Property<std::string>& property, const QString& hint = {});
    void addCode(const QString& caption, CodePart part, const Property<std::string>& property, const QString& hint);
    // An aspect of a stage item.
    void addFormula(const QString& caption, ItemProperty aspect, const Property<std::string>& property,
                    const QString& hint);
    void addOptions(const QString& caption, const Property<std::string>& property,
                    const std::function<Options()>& options);
    void addCheckBox(const QString& caption, const Property<bool>& property);
    void addInteger(const QString& caption, const Property<int>& property, int min, int max);
    void addUnknownKeys(const Property<ExtraKeys>& keys);
    void addForeignParts(const Property<std::vector<Foreign>>& parts);
    void addWidget(QWidget* widget, int stretch = 0);
    // What `fill` adds goes side by side.
    void addRow(const std::function<void()>& fill);

    // The form must be made anew when what `read` gives has changed.
    template <typename Read>
    void dependsOn(const Read& read) {
        isUpToDate_.push_back(
            [read, before = read(document_.machine())](const Machine& machine) { return read(machine) == before; });
    }
    bool isUpToDate() const;
    void refresh();
    void focusOn(const Place& place);

private:
    void addSilenced();

    // Which piece of the element's code.
    using CodeKey = std::pair<CodePart, ItemProperty>;

    template <typename T>
    void write(const QString& caption, const Property<T>& property, const T& value,
               document::EditSeries series = document::EditSeries::None);
    template <typename T>
    void addRemovable(const Property<std::vector<T>>& all, const T& item, QLabel* label, const QString& purpose);
    void addField(const QString& caption, QWidget* field);
    QLabel* addMessage();
    fields::MultiLineField* addBlock(const QString& caption, fields::MultiLineField* field,
                                     const Property<std::string>& property, const QString& hint);
    void showProblems(QLabel& message, CodeKey key, fields::MultiLineField* field) const;
    std::shared_ptr<std::optional<assist::CompletionIndex>> addCodeAssist(CodeKey key, fields::MultiLineField* field);

    document::Document& document_;
    Element element_;
    QBoxLayout* column_;
    QBoxLayout* current_;
    QWidget* firstField_ = nullptr;
    std::map<CodeKey, fields::MultiLineField*> code_;
    std::vector<std::function<void()>> refreshers_;
    std::vector<std::function<bool(const Machine&)>> isUpToDate_;
};

// The values of a bool or an enum. Empty for other types.
Form::Options valueOptions(const Machine& machine, const TypeName& type);

// These act on the whole selection.
void addColourButtons(Form& form);
void addArrangeButtons(Form& form);

void fillStateForm(Form& form, StateHandle handle);
// The part of a state's form that is about the machine that it uses.
void addUseFields(Form& form, StateHandle handle);
void fillWireForm(Form& form, TransitionHandle handle);
void fillTransitionForm(Form& form, TransitionHandle handle);
void fillDeclarationForm(Form& form, DeclarationRef declared);
void fillVariableForm(Form& form, const Property<Variable>& whole);
// For the value that a variable of `declaring` begins with. That machine must last as long as the form.
void addInitialValue(Form& form, const Property<Variable>& whole, const Machine& declaring);
void fillAnnotationForm(Form& form, AnnotationRef annotation);
void fillStageForm(Form& form, StageRef shown);

} // namespace stateyard::inspector
