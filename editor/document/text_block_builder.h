// Sets the lines of a heading or a label one below another.
#pragma once

#include "editor/document/text_layout.h"

namespace stateyard::document {

struct TextPiece {
    TextRole role;
    QString text;
};
using Line = std::vector<TextPiece>;

class TextBlockBuilder {
public:
    static constexpr int lineHeight = 17;

    TextBlockBuilder(const CanvasFonts& fonts, int inset, int top);

    // Cuts what is too long. Gives the right end.
    int addLine(const Line& line, int indent = 0, int height = lineHeight);
    // Starts a new line wherever one would grow wide.
    void addWrapped(const Line& pieces);
    void addTitle(const State& state, bool isMachine);
    void addNote(const std::string& note, int width);
    void addCode(const QString& keyword, const std::string& code);
    void addRow(TransitionHandle transition, const Line& line);
    // `width` is that of the state.
    void addPorts(const std::string& object, const compose::EventInterface& events, int width);
    void addUsedDiagram(Size size);

    bool hasOneRun() const { return block_.runs.size() == 1; }
    TextBlock finish(int below);

private:
    double widthOf(const Line& line) const;
    Line splitLongPiece(const TextPiece& piece) const;
    void widenTo(int width);

    const CanvasFonts& fonts_;
    int inset_;
    TextBlock block_;
};

} // namespace stateyard::document
