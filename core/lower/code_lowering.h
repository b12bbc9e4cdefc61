// The state of lowering one piece of a designer's code. designers_code.cpp has expressions, and each other file is
// named above its functions.
#pragma once

#include "core/language/own_functions.h"
#include "core/lower/designers_code.h"

#include <functional>

namespace stateyard::lower {

class CodeLowering {
public:
    CodeLowering(Context& context, CodeSite site);

    std::uint32_t lower(const language::Block& code);
    std::uint32_t lower(const language::Expr& code);

private:
    using Expr = language::Expr;
    using Statement = language::Statement;
    // Gives the statement that adds a text or a float to a string, or to the log.
    using TextSink = std::function<Node(Node piece)>;

    // Of the code itself, or of the function whose body is being put in the place of a call.
    struct Frame {
        std::vector<Node> locals{}; // by symbol
        Node result{};
        Node hasReturned{};    // only if a `return` has to leave a loop
        bool canLeave = false; // the body is in a loop of one turn, which a `return` leaves
        std::vector<const Statement*> loops{};
    };

    // designers_code.cpp
    // For the checks that are made next.
    Builder& at(Span span);
    Node value(const Expr& expression);
    std::vector<Node> values(const Expr& whole);
    // Text is copied if its variable could be written before the text is used.
    Node lasting(Node read) const;
    Node operation(const Expr& expression, std::vector<Node> parts);
    Node fitted(ir::Type type, Node wide);
    Node hostCall(const Expr& call, Node node);
    Node isActive(std::uint32_t state);
    Node field(const Expr& expression);
    bool isSureOfField(std::uint32_t key) const;
    Node nanosecondsOf(const Expr& seconds, Span span);
    void startTimer(const Expr& seconds);

    // code_statements.cpp
    void addStatements(std::span<const Statement> code);
    Node statements(const language::Block& code);
    void statement(const Statement& one);
    void assign(const Statement& assignment);
    void perform(const Expr& call);
    void post(const Expr& call);
    Node cancelId(const Expr& id) const;
    // A local that has the value now. It can be written.
    Node declare(std::string_view name, Node first);
    // The value in a form that no later code can change.
    Node keep(Node given) { return given.op == ir::Op::Constant ? given : declare("value", std::move(given)); }
    Node declareNamed(const std::string& name, Node first);
    void bind(const Expr& local, Node first);
    void forOf(const Statement& loop);
    void countedLoop(const Statement& loop);
    void addLoop(const Statement& loop, const std::function<void()>& addHead);
    void giveResult(const Statement& one);
    Node ownCall(const Expr& call);

    // code_collections.cpp
    Node itemOf(std::uint32_t variable, Node position) const;
    Node lengthOf(std::uint32_t variable) const { return context_.lengthOf(variable); }
    Node emptyItem(std::uint32_t variable);
    void forEachPosition(std::uint32_t variable, const std::function<void(const Node&)>& write);
    void checkIndex(const Expr& item, const Node& position);
    Node item(const Expr& indexed);
    void assignItem(const Statement& assignment);
    void assignItems(const Statement& assignment);
    Node limitedFor(const Expr& variable, const Expr& given);
    Node sizeOf(std::uint32_t variable);
    Node method(const Expr& call);
    Node takeItem(const Expr& call);
    Node findItem(const Expr& call);

    // code_text.cpp
    void log(const Expr& call);
    Node spelled(const Expr& piece, const TextSink& sink);
    Node spelledItems(const Expr& call, const TextSink& sink);
    Node printable(Node shown);
    Node joined(const Expr& whole);
    // As `value`, but text is sure to fit in a string.
    Node storable(const Expr& expression);

    Context& context_;
    const vm::Tables& tables_;
    Builder builder_;
    Frame frame_;
    bool isWriteAhead_ = false;
    // Of `a[i] += 1`, whose index is worked out only once.
    const Expr* assignedItem_ = nullptr;
    Node assignedPosition_;
};

} // namespace stateyard::lower
