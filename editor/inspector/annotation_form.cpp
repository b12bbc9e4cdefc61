// The inspector's fields for a sticky note or a frame.
#include "editor/document/annotation_commands.h"
#include "editor/inspector/form.h"

namespace stateyard::inspector {

void fillAnnotationForm(Form& form, AnnotationRef annotation) {
    const document::Document& document = form.document();
    const auto isFrame = [annotation](const Machine& machine) { return annotation.in(machine).isFrame(); };
    const Property<std::string> text{[annotation](const Machine& machine) { return annotation.in(machine).text; },
                                     [&document, annotation](edit::Draft& draft, const std::string& typed) {
                                         document::setAnnotationText(draft, document.textLayout().fonts(), annotation,
                                                                     typed);
                                     }};
    form.dependsOn(isFrame);
    if (isFrame(document.machine())) {
        form.addHeading("frame", "Frame");
        form.addLine("Title", text);
        form.addWidget(widgets::makeLabel(
            "Drag it by its title to move all that is inside it. It does not change how the machine runs.", "quiet"));
    } else {
        form.addHeading("note", "Sticky note");
        form.addText("Text", text);
    }
    addColourButtons(form);
}

} // namespace stateyard::inspector
