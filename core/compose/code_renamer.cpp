#include "core/compose/code_renamer.h"

#include "core/language/built_ins.h"
#include "core/language/methods.h"
#include "core/language/token_roles.h"
#include "core/support/containers.h"

namespace stateyard::compose {
namespace {

using language::Token;
using language::TokenKind;

// Whether the variable whose name ends before `next` is assigned to, or changed by a method.
bool isWritten(const std::vector<Token>& tokens, std::size_t next) {
    if (tokenAt(tokens, next).is(".")) {
        const auto* const method =
            std::ranges::find(language::methods, tokenAt(tokens, next + 1).text, &language::MethodInfo::name);
        next += 2;
        if (tokenAt(tokens, next).is("("))
            return method != language::methods.end() && method->writes;
    }
    for (int depth = 0; next < tokens.size() && (depth > 0 || tokens[next].is("[")); ++next)
        depth += int{tokens[next].is("[")} - int{tokens[next].is("]")};
    const Token& mark = tokenAt(tokens, next);
    constexpr std::array marks{"=", "+=", "-=", "*=", "/=", "%=", "++", "--"};
    return !mark.startsLine && std::ranges::any_of(marks, [&](const char* one) { return mark.is(one); });
}

} // namespace

class CodeRenamer::Pass {
public:
    Pass(const CodeRenamer& renamer, ScopeId id, const Place& place, const std::string& text, const NameSet& taken)
        : renamer_(renamer), expansion_(renamer.expansion_), id_(id), scope_(expansion_[id]), place_(place),
          text_(text), taken_(taken), tokens_(language::tokenize(text)), canEmit_(hasBuiltInEmit(*scope_.machine)) {
        for (std::string& local : localsDeclaredIn(tokens_))
            locals_.insert(std::move(local));
        if (place.part == CodePart::Function) {
            const std::size_t function = std::get<DeclarationRef>(place.element).position;
            for (const Field& parameter : scope_.machine->declarations.functions[function].parameters)
                locals_.insert(parameter.name);
        }
    }

    std::vector<Token> run() {
        if (!scope_.children.empty())
            joinDottedNames(tokens_, [this](const std::string& path) { return variableOfObject(scope_, path, true); });
        for (std::size_t position = 0; position < tokens_.size(); ++position) {
            Token token = tokens_[position];
            if (token.kind == TokenKind::String)
                token.text = stringAt(position);
            else if (token.kind == TokenKind::Name && !tokenAt(tokens_, position - 1).is(".") &&
                     !isWordOfLanguageAt(tokens_, position))
                tokenAt(tokens_, position + 1).is("(") ? renameCall(token) : renameValue(token, position);
            renamed_.push_back(std::move(token));
        }
        return std::move(renamed_);
    }

private:
    std::optional<std::string> variableOfObject(const Scope& holder, const std::string& path, bool isOwn) const {
        const std::size_t slash = path.find('/');
        const std::string first = path.substr(0, slash);
        if (slash == std::string::npos)
            return valueAt(holder.variables, first);
        if (isOwn && holder.variables.contains(first))
            return std::nullopt;
        auto object = valueAt(holder.objects, first);
        // What only watches the machine can look into any use.
        if (!object && (place_.part == CodePart::Invariant || place_.part == CodePart::Stage)) {
            const auto state = holder.names->find(first, rootState);
            object = state ? valueAt(holder.children, *state) : std::nullopt;
        }
        return object ? variableOfObject(expansion_[*object], path.substr(slash + 1), false) : std::nullopt;
    }

    // Puts a token before the one in hand, which it stands in the text with.
    void insert(Token& token, TokenKind kind, std::string text) {
        renamed_.push_back({kind, token.span, std::move(text), 0, std::exchange(token.startsLine, false)});
    }

    std::string stringAt(std::size_t position) const {
        const std::string& text = tokens_[position].text;
        const std::string_view call = callBefore(tokens_, position);
        if (call == "In")
            return referenceTo(text);
        if (call == "emit")
            return canEmit_ ? expansion_.emittedName(id_, text) : text;
        if (namesEvent(tokens_, position))
            return expansion_.eventName(id_, text);
        return namesCancelId(tokens_, position, canEmit_) ? scope_.prefix + text : text;
    }

    std::string referenceTo(const std::string& text) const {
        const StateHandle own = scopeOf(*scope_.machine, place_.element);
        const auto state = expansion_.findState(id_, text, own);
        if (!state)
            return text;
        // The stage is compiled against a program, which looks for states in another way.
        if (place_.part == CodePart::Stage)
            return "/" + expansion_.whole.path(*state);
        // Functions and invariants of the whole look from its top.
        const StateHandle from = isOnDiagram(place_.element) ? scope_.states[indexOf(own)] : rootState;
        const StateNames& names = *expansion_.wholeNames;
        return names.find(text, from) == state ? text : names.spell(*state, from);
    }

    void renameCall(Token& token) {
        const std::vector<Function>& functions = scope_.machine->declarations.functions;
        if (const auto own = vm::findByName(functions, token.text, &Function::name); own != functions.end()) {
            token.text = (own->body ? scope_.prefix : "") + token.text;
        } else if (token.text == "emit" && expansion_.objectAround(id_) != outermostScope) {
            token.text = "send";
        } else if (token.text == "emit" && renamer_.functions_.contains(token.text)) {
            token.kind = TokenKind::Invalid;
            token.text = "another machine here has a function called 'emit', which hides the built-in one; rename it";
        } else if (language::findBuiltIn(token.text) != nullptr && renamer_.functions_.contains(token.text)) {
            insert(token, TokenKind::Name, "Math");
            insert(token, TokenKind::Symbol, ".");
        }
    }

    bool isEventAt(std::size_t position) const { return position < tokens_.size() && namesEvent(tokens_, position); }

    // In the whole its events have longer names, which its own code must not see.
    void giveOwnEventName(Token& token) {
        insert(token, TokenKind::Symbol, "(");
        NameSet known = scope_.events->heard;
        known.insert(scope_.events->declared.begin(), scope_.events->declared.end());
        known.insert(scope_.events->hidden.begin(), scope_.events->hidden.end());
        for (const std::string& own : known) {
            const std::string whole = expansion_.eventName(id_, own);
            if (whole == own)
                continue;
            insert(token, TokenKind::Name, "eventName");
            insert(token, TokenKind::Symbol, "==");
            insert(token, TokenKind::String, whole);
            insert(token, TokenKind::Symbol, "?");
            insert(token, TokenKind::String, own);
            insert(token, TokenKind::Symbol, ":");
        }
        insert(token, TokenKind::Name, "eventName");
        token.kind = TokenKind::Symbol;
        token.text = ")";
    }

    void renameValue(Token& token, std::size_t position) {
        const auto key = recordKeyAt(tokens_, position);
        if ((key && !key->isShorthand) || token.isResolved)
            return;
        if (!key && token.text == "eventName" && id_ != outermostScope && !isEventAt(position + 2) &&
            !isEventAt(position - 2))
            return giveOwnEventName(token);
        const std::string name = locals_.contains(token.text) && !scope_.variables.contains(token.text)
                                     ? renamer_.localName(id_, token.text, text_, taken_)
                                     : valueAt(scope_.variables, token.text).value_or(token.text);
        if (key && name != token.text) {
            insert(token, TokenKind::Name, token.text);
            insert(token, TokenKind::Symbol, ":");
        }
        token.text = name;
    }

    const CodeRenamer& renamer_;
    const Expansion& expansion_;
    ScopeId id_;
    const Scope& scope_;
    const Place& place_;
    const std::string& text_;
    const NameSet& taken_;
    std::vector<Token> tokens_;
    bool canEmit_;
    NameSet locals_;
    std::vector<Token> renamed_;
};

CodeRenamer::CodeRenamer(const Expansion& expansion) : expansion_(expansion) {
    for (const Function& function : expansion.whole.declarations.functions)
        functions_.insert(function.name);
}

CodeSegment CodeRenamer::rename(ScopeId scope, const Place& place, const std::string& text,
                                const NameSet& taken) const {
    return {text, Pass(*this, scope, place, text, taken).run(), scope};
}

std::string CodeRenamer::localName(ScopeId scope, const std::string& name, std::string_view code,
                                   const NameSet& taken) const {
    const auto isTaken = [&](const std::string& one) {
        return expansion_[outermostScope].variables.contains(one) || taken.contains(one);
    };
    std::string free = name;
    while (scope != outermostScope && (isTaken(free) || (free != name && code.find(free) != std::string_view::npos)))
        free += '_';
    return free;
}

void joinDottedNames(std::vector<Token>& tokens,
                     const std::function<std::optional<std::string>(const std::string&)>& find) {
    std::vector<Token> joined;
    for (std::size_t position = 0; position < tokens.size(); ++position) {
        Token& token = joined.emplace_back(tokens[position]);
        if (token.kind != TokenKind::Name || tokenAt(tokens, position - 1).is(".") || token.text == "event")
            continue;
        std::string path = token.text;
        for (std::size_t last = position + 2;
             tokenAt(tokens, last - 1).is(".") && tokenAt(tokens, last).kind == TokenKind::Name; last += 2) {
            const auto variable = find(path += "/" + tokens[last].text);
            if (!variable)
                continue;
            token.span.length = tokens[last].span.offset + tokens[last].span.length - token.span.offset;
            token.text = *variable;
            token.isResolved = true;
            const Token& before = tokenAt(tokens, position - 1);
            if (isWritten(tokens, last + 1) || (!token.startsLine && (before.is("++") || before.is("--")))) {
                token.kind = TokenKind::Invalid;
                token.text = quote(replaceAll(path, "/", ".")) +
                             " belongs to the object, so this machine can only "
                             "read it; to change it, send the object an event, or share the variable";
            }
            position = last;
            break;
        }
    }
    tokens = std::move(joined);
}

std::string textOf(const CodeSegment& segment, const std::function<std::string(std::size_t)>& spell) {
    std::string text;
    std::size_t copied = 0;
    for (std::size_t position = 0; position < segment.tokens.size(); ++position) {
        const Token& token = segment.tokens[position];
        const std::size_t offset = token.span.offset % pastedOffset;
        const std::string_view written = std::string_view(segment.text).substr(offset, token.span.length);
        const bool isInserted = offset < copied;
        text += isInserted ? "" : segment.text.substr(copied, offset - copied);
        copied = offset + token.span.length;
        if (token.kind == TokenKind::Name) {
            text += spell(position);
        } else if (token.kind == TokenKind::String) {
            const std::string content = spell(position);
            const bool isQuoted = written.starts_with('\'') || written.starts_with('"');
            text += isQuoted && content == language::Lexer(written).next().text
                        ? std::string(written)
                        : language::stringLiteral(content, isQuoted ? written[0] : '\'');
        } else {
            text += token.kind == TokenKind::Symbol ? token.text + (isInserted && token.is(":") ? " " : "")
                                                    : std::string(written);
        }
    }
    return text + segment.text.substr(copied);
}

} // namespace stateyard::compose
