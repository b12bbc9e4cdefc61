// Shows the form for what is selected, or for the machine when nothing is.
#pragma once

#include "editor/document/document.h"

#include <QScrollArea>

namespace stateyard::inspector {

class Form;

class Inspector final : public QScrollArea {
public:
    explicit Inspector(document::Document& document);

    // Selects the code at the place, which must be in what is selected.
    void focusOn(const Place& place);
    // By its caption, or the first.
    void focusField(const QString& name = {});

private:
    void follow();

    document::Document& document_;
    Form* form_ = nullptr;
    document::Selection shown_;
};

} // namespace stateyard::inspector
