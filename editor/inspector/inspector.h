// Shows the form for what is selected, or for the machine when nothing is.
#pragma once

#include "editor/document/document.h"

#include <QScrollArea>

namespace stateyard {

class Form;

class Inspector final : public QScrollArea {
public:
    explicit Inspector(Document& document);

private:
    void follow();

    Document& document_;
    Form* form_ = nullptr;
    Selection shown_;
};

} // namespace stateyard
