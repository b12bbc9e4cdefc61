// Writes tuned values into the machines that they belong to, and takes a change back in all of its files at once.
#pragma once

#include "editor/tuning/tuning_table.h"

#include <QPointer>

namespace stateyard::tuning {

struct CellChange {
    std::string row;
    Column column;
    Literal value;
};

class TuningWriter {
public:
    explicit TuningWriter(workspace::Tabs& tabs) : tabs_(tabs) {}

    // What is written from now on is one undo step.
    void beginStep();
    // Opens the files that it needs, or says why it cannot and writes nothing. A number in the code that a use is to
    // have its own value for becomes a constant, and `changes` then has that name.
    std::optional<QString> write(const QString& subject, std::vector<CellChange>& changes);

    // Only while each of its files has had no other edit since.
    bool canUndo() const { return !done_.empty() && isAtTop(done_.back(), 0); }
    bool canRedo() const { return !undone_.empty() && isAtTop(undone_.back(), 1); }
    void undo();
    void redo();

private:
    struct FileEdit {
        QPointer<document::Document> document;
        document::EditSeries series;
    };
    using Step = std::vector<FileEdit>;

    static bool isAtTop(const Step& step, int offset);
    void edit(document::Document& document, const document::Document::Changes& changes);
    void writeOwnValues(document::Document& subject, const std::vector<CellChange>& changes);
    void makeConstants(document::Document& subject, std::vector<CellChange>& changes);

    workspace::Tabs& tabs_;
    std::vector<Step> done_;
    std::vector<Step> undone_;
    bool isStepNew_ = true;
};

} // namespace stateyard::tuning
