#include "core/exchange/common/imported_code.h"

#include "core/assist/declaration_guess.h"
#include "core/compile/compiler.h"
#include "core/edit/code_tokens.h"
#include "core/edit/state_references.h"
#include "core/edit/symbols.h"
#include "core/language/built_ins.h"
#include "core/language/parser.h"
#include "core/support/text.h"
#include "core/support/utf8.h"

#include <fmt/core.h>

namespace stateyard::exchange::inline common {
namespace {

using language::Token;
using language::TokenKind;

// The compiler reports one error of each place at a time.
constexpr int mostCompilations = 6;
// Each guess looks at all declarations.
constexpr std::size_t mostGuesses = 3000;

bool parses(const std::string& code, CodePart part) {
    return isExpression(part) ? static_cast<bool>(language::parseExpression(code))
                              : static_cast<bool>(language::parseBlock(code));
}

// As UML, Python and GDScript write them.
std::string withOurOperators(const std::string& code, CodePart part) {
    return edit::rewritten(
        code, [part](const std::vector<Token>& tokens, std::size_t position) -> std::optional<std::string> {
            const Token& token = tokens[position];
            if (token.isWord("and") || token.isWord("or") || token.isWord("AND") || token.isWord("OR"))
                return token.text.size() == 3 ? "&&" : "||";
            // `not a == b` means something else than `!a == b`.
            const Token& third = tokenAt(tokens, position + 2);
            if ((token.isWord("not") || token.isWord("NOT")) &&
                (third.kind != TokenKind::Symbol || third.is("(") || third.is(")") ||
                 tokenAt(tokens, position + 1).is("(")))
                return "!";
            return token.is("=") && isExpression(part) ? std::optional("==") : std::nullopt;
        });
}

bool isPlainWords(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, [](unsigned char byte) {
        return byte >= 0x80 || std::isalnum(byte) != 0 || byte == ' ' || byte == '_' || byte == '?' || byte == '\n';
    });
}

class CodeImporter {
public:
    CodeImporter(format::Imported& imported, std::vector<CodePiece> pieces)
        : imported_(imported), machine_(imported.machine), known_(machine_.declarations) {
        for (CodePiece& piece : pieces)
            byPlace_[{piece.place.element, piece.place.part}].push_back({std::move(piece), {}});
    }

    void run() {
        for (auto& [place, pieces] : byPlace_)
            std::ranges::for_each(pieces, translate);
        for (int round = 1; round <= mostCompilations; ++round) {
            write();
            if (!markErrors(round == mostCompilations))
                break;
        }
        write();
        finishDeclarations();
        for (const auto& [place, pieces] : byPlace_)
            std::ranges::for_each(pieces, [this](const Piece& piece) { remarkOn(piece); });
    }

private:
    struct Piece {
        CodePiece original;
        std::string code; // empty if it is foreign
        bool wasWords = false;
    };

    static void translate(Piece& piece) {
        const CodePart part = piece.original.place.part;
        std::string text(trimmed(piece.original.text));
        if (!isExpression(part) && text.starts_with('{') && text.ends_with('}'))
            text = trimmed(text.substr(1, text.size() - 2));
        // A diagram breaks long lines anywhere.
        for (const std::string& tried : {text, replaceAll(text, "\n", " "), withOurOperators(text, part)}) {
            if (piece.code.empty() && parses(tried, part))
                piece.code = tried;
        }
        if (piece.code.empty() && isPlainWords(text) && part != CodePart::Delay) {
            piece.code = identifierFor(text) + (isExpression(part) ? "" : "()");
            piece.wasWords = true;
        }
        if (piece.code.ends_with(';'))
            piece.code.pop_back();
    }

    static std::string textOf(const Piece& piece) {
        if (!piece.code.empty())
            return piece.code;
        const CodePart part = piece.original.place.part;
        return part == CodePart::Delay || part == CodePart::Weight
                   ? "1"
                   : language::foreignLiteral(Dialect::Script, trimmed(piece.original.text));
    }

    // From the start, so that no name is left that only foreign code uses.
    void write() {
        machine_.declarations = known_;
        std::size_t guesses = 0;
        edit::makeEdit(machine_, [&](edit::Draft& draft) {
            for (const auto& [place, pieces] : byPlace_) {
                const Place& where = pieces.front().original.place;
                const bool isList = pieces.size() > 1 && isExpression(where.part);
                edit::editCode(draft, where) = join(pieces, isList ? " && " : "\n", [&](const Piece& piece) {
                    return isList && piece.code.find_first_of("|?") != std::string::npos ? "(" + piece.code + ")"
                                                                                         : textOf(piece);
                });
                const auto* transition = std::get_if<TransitionHandle>(&where.element);
                const std::vector<std::string> events =
                    transition != nullptr ? edit::eventsOf(machine_[*transition]) : std::vector<std::string>();
                for (const Piece& piece : pieces)
                    declareNamesIn(draft, piece, events, guesses);
            }
        });
    }

    void declareNamesIn(edit::Draft& draft, const Piece& piece, const std::vector<std::string>& events,
                        std::size_t& guesses) const {
        for (std::size_t left = piece.code.size(); left > 0 && guesses < mostGuesses; --left, ++guesses) {
            const auto guess = assist::guessDeclaration(machine_, piece.code, piece.original.place.part, events);
            if (!guess)
                return;
            assist::declare(draft, *guess);
        }
    }

    // Gives whether it found any.
    bool markErrors(bool marksWholePlaces) {
        bool found = false;
        for (const Problem& problem : compile::compile(machine_).problems) {
            const auto entry = byPlace_.find({problem.place.element, problem.place.part});
            if (problem.severity != Severity::Error || entry == byPlace_.end())
                continue;
            std::size_t start = 0;
            for (Piece& piece : entry->second) {
                const std::size_t end = start + textOf(piece).size() + 1;
                if (marksWholePlaces || isExpression(problem.place.part) ||
                    (start <= problem.place.span.offset && problem.place.span.offset < end))
                    found = !std::exchange(piece.code, {}).empty() || found;
                start = end;
            }
        }
        return found;
    }

    // What the machine never writes must come from the game.
    void finishDeclarations() {
        std::set<std::string> written;
        for (const Place& place : allCode(machine_)) {
            const std::vector<Token> tokens = language::tokenize(codeAt(machine_, place));
            for (std::size_t position = 0; position < tokens.size(); ++position) {
                const auto changesIt = [&](const char* symbol) { return tokenAt(tokens, position + 1).is(symbol); };
                if (std::ranges::any_of(std::array{"=", "+=", "-=", "*=", "/=", "%=", "++", "--", "."}, changesIt) ||
                    tokenAt(tokens, position - 1).is("++") || tokenAt(tokens, position - 1).is("--"))
                    written.insert(tokens[position].text);
            }
        }
        Names guessed;
        for (Variable& variable : std::span(machine_.declarations.variables).subspan(known_.variables.size())) {
            variable = {.handle = variable.handle,
                        .name = variable.name,
                        .type = variable.type,
                        .input = !written.contains(variable.name),
                        .capacity = variable.capacity};
            guessed.push_back(variable.name);
        }
        for (const Function& function : std::span(machine_.declarations.functions).subspan(known_.functions.size()))
            guessed.push_back(function.name);
        if (guessed.size() >= mostGuesses)
            imported_.remarks.push_back(
                {0, "an import declares at most 3,000 names, so the code that uses more is kept as foreign code"});
        if (!guessed.empty())
            imported_.remarks.push_back({0, "these names were declared, with types that are guessed from their use: " +
                                                excerptOf(join(guessed, ", "), 400)});
    }

    void remarkOn(const Piece& piece) {
        const CodePart part = piece.original.place.part;
        const std::string text = quote(excerptOf(piece.original.text));
        if (!piece.code.empty()) {
            if (piece.wasWords && piece.code != piece.original.text + "()")
                imported_.remarks.push_back(
                    {piece.original.line, fmt::format("the words {} became {}", text, quote(piece.code))});
        } else if (part == CodePart::Delay || part == CodePart::Weight) {
            std::string& note = machine_.transitions[std::get<TransitionHandle>(piece.original.place.element)].note;
            note += (note.empty() ? "" : "\n") + piece.original.text;
            imported_.remarks.push_back(
                {piece.original.line,
                 fmt::format("the number {} could not be translated, so it is 1, and is kept as a note", text)});
        } else {
            imported_.remarks.push_back({piece.original.line,
                                         fmt::format("{} is kept as foreign code, and {}", text,
                                                     isExpression(part) ? "is false" : "does nothing"),
                                         true});
        }
    }

    format::Imported& imported_;
    Machine& machine_;
    Declarations known_;
    std::map<std::pair<Element, CodePart>, std::vector<Piece>> byPlace_;
};

} // namespace

void addImportedCode(format::Imported& imported, std::vector<CodePiece> pieces) {
    CodeImporter(imported, std::move(pieces)).run();
}

std::string camelCased(std::string_view words) {
    std::string name;
    for (bool startsWord = false; !words.empty();) {
        const std::string letter(takeUtf8(words).bytes);
        if (!language::isIdentifier("a" + letter))
            startsWord = !name.empty();
        else if (std::exchange(startsWord, false) && letter.size() == 1)
            name += static_cast<char>(std::toupper(letter[0]));
        else
            name += letter;
    }
    return language::isIdentifier(name) ? name : '_' + name;
}

std::string identifierFor(std::string_view words) {
    const std::string name = camelCased(words);
    return language::isReservedFor(Section::Functions, name) || language::isReservedFor(Section::Variables, name)
               ? name + "_"
               : name;
}

} // namespace stateyard::exchange::inline common
