// Lists the machine's variables, enums, events, functions and invariants. The inspector edits the one selected.
#pragma once

#include "editor/document/document.h"

#include <QTreeWidget>

namespace stateyard::panels {

class DeclarationsPanel final : public QTreeWidget {
public:
    explicit DeclarationsPanel(document::Document& document);

private:
    void fill();
    void followSelection();
    void choose(QTreeWidgetItem* item);

    document::Document& document_;
    std::map<DeclarationRef, QTreeWidgetItem*> rows_;
    std::map<Section, QTreeWidgetItem*> headings_;
    bool following_ = false;
};

} // namespace stateyard::panels
