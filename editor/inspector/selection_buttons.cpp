// The inspector's buttons that act on all the selected states.
#include "editor/document/arrange_commands.h"
#include "editor/inspector/form.h"
#include "editor/style/icons.h"
#include "editor/widgets/widgets.h"

namespace stateyard::inspector {

void addColourButtons(Form& form) {
    document::Document& document = form.document();
    form.addRow([&] {
        QLabel* caption = widgets::makeLabel("Colour", "caption");
        caption->setMinimumHeight(24);
        form.addWidget(caption, 1);
        QHBoxLayout* row = widgets::makeRow({}, 0);
        for (const style::NamedColour& named : style::stateColours) {
            QToolButton* button = widgets::makeIconButton(
                "remove", named.name, [&document, named] { document::colourSelection(document, named.colour); });
            button->setIcon(style::icon(named.colour));
            // The Arrange menu has them too, and Tab should get on to the code.
            button->setFocusPolicy(Qt::ClickFocus);
            button->setFixedWidth(25);
            row->addWidget(button);
        }
        row->addWidget(widgets::makeIconButton("remove", "No colour",
                                               [&document] { document::colourSelection(document, std::nullopt); }));
        form.addWidget(widgets::makeWidget(row));
    });
}

void addArrangeButtons(Form& form) {
    document::Document& document = form.document();
    form.addCaption("Align and distribute");
    form.addRow([&] {
        constexpr std::array names{"left", "centre", "right", "top", "middle", "bottom"};
        for (int position = 0; position < std::ssize(names); ++position) {
            form.addWidget(widgets::makeIconButton(
                QString("align-") + names[position], QString("Align ") + names[position], [&document, position] {
                    document::alignSelection(document, position / 3, static_cast<layout::Anchor>(position % 3));
                }));
        }
        form.addWidget(widgets::makeIconButton("distribute-across", "Distribute across",
                                               [&document] { document::distributeSelection(document, 0); }));
        form.addWidget(widgets::makeIconButton("distribute-down", "Distribute down",
                                               [&document] { document::distributeSelection(document, 1); }));
    });
}

} // namespace stateyard::inspector
