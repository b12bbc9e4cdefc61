// The dialect as a C# file that Unity accepts.
#include "core/generate/identifiers.h"
#include "core/generate/spelling.h"

#include <algorithm>
#include <utility>

namespace stateyard::codegen {
namespace {

constexpr std::string_view cSharpPrimitives = R"cs_primitives(
public Self(IHost host) { host_ = host ?? throw new System.ArgumentNullException(nameof(host)); }

// Without a host, faults go to standard error. #if !functions
public Self() {} #if !functions

// Calls are lent to machines, so a thread makes one only when more are under way at once than ever before.
essential class Visit : System.IDisposable {
    [System.ThreadStatic] static Visit spare;
    readonly Call call = new Call();
    Visit next;
    Self machine;
    internal static Visit Open(Self machine) {
        Visit visit = spare ?? new Visit();
        spare = visit.next;
        visit.machine = machine;
        machine.call_ = visit.call;
        return visit;
    }
    public void Dispose() {
        machine.call_ = null;
        machine = null;
        next = spare;
        spare = this;
    }
}

// Spells numbers itself, since the framework's spelling makes garbage and differs between versions.
class LogBuffer {
    const int mostBytes = 1024;
    const int words = 36;
    readonly System.Text.StringBuilder text = new System.Text.StringBuilder(mostBytes);
    readonly char[] digits = new char[32];
    // The number is rest / unit. Any within below / unit and above / unit of it would be read as the same.
    readonly uint[] rest = new uint[words], unit = new uint[words], below = new uint[words], above = new uint[words];
    readonly uint[] sum = new uint[words];
    int bytes;
    internal void Clear() {
        text.Length = 0;
        bytes = 0;
    }
    internal System.Text.StringBuilder Line() { return text; }
    internal string Copy() { return text.ToString(); }
    internal void AddText(string more) {
        foreach (char one in more)
            Add(one);
    }
    void Add(char one) {
        bytes += one < 0x80 ? 1 : one < 0x800 ? 2 : char.IsHighSurrogate(one) ? 4 : char.IsLowSurrogate(one) ? 0 : 3;
        if (bytes <= mostBytes)
            text.Append(one);
    }
    void AddWhole(long whole) {
        if (whole >= 10)
            AddWhole(whole / 10);
        Add((char)('0' + whole % 10));
    }
    internal void AddNumber(double number) {
        double size = System.Math.Abs(number);
        if (number != 0 && System.BitConverter.DoubleToInt64Bits(number) < 0)
            Add('-');
        if (!(size <= double.MaxValue))
            AddText(double.IsNaN(size) ? "nan" : "inf");
        else if (size < 1e18 && size == System.Math.Floor(size))
            AddWhole((long)size);
        else
            AddDigits(size);
    }
    void AddDigits(double size) {
        int count = FindDigits(size, out int power);
        bool isPlain = size >= 1e-6 && size < 1e21;
        int point = isPlain ? power : 1;
        for (int at = System.Math.Min(point - 1, 0); at < System.Math.Max(count, point); ++at) {
            if (at == point)
                Add('.');
            Add(at >= 0 && at < count ? digits[at] : '0');
        }
        if (isPlain)
            return;
        AddText(power > 0 ? "e+" : power > -9 ? "e-0" : "e-");
        AddWhole(System.Math.Abs(power - 1));
    }
    // The fewest digits that read back as the same number, which is 0.DIGITS times ten to the power.
    int FindDigits(double size, out int power) {
        long bits = System.BitConverter.DoubleToInt64Bits(size);
        int exponent = (int)(bits >> 52);
        long fraction = bits & ((1L << 52) - 1);
        int shift = System.Math.Max(exponent, 1) - 1075;
        int up = System.Math.Max(shift, 0);
        bool isExact = size >= 1e18 && size < 1e21;
        Set(rest, exponent == 0 ? fraction : fraction | 1L << 52, up + 2);
        Set(unit, 1, up - shift + 2);
        Set(above, isExact ? 0 : 2, up);
        Set(below, isExact ? 0 : fraction == 0 && exponent > 1 ? 1 : 2, up);
        int edge = (bits & 1) == 0 || isExact ? 0 : 1;
        for (power = 0; Reaches(above, edge); ++power)
            TimesTen(unit);
        int count = 0;
        while (true) {
            TimesTen(rest);
            TimesTen(below);
            TimesTen(above);
            int digit = 0;
            for (; Compare(rest, unit) >= 0; ++digit)
                Subtract(rest, unit);
            bool mayStay = Compare(below, rest) >= edge;
            bool mayRise = Reaches(above, edge);
            if (mayRise && (!mayStay || Reaches(rest, 1 - digit % 2)))
                ++digit;
            if (count == 0 && digit == 0)
                --power;
            else
                digits[count++] = (char)('0' + digit);
            if (mayStay || mayRise)
                return count;
        }
    }
    bool Reaches(uint[] margin, int edge) {
        long carry = 0;
        for (int at = 0; at < words; ++at, carry >>= 32) {
            carry += (long)rest[at] + margin[at];
            sum[at] = unchecked((uint)carry);
        }
        return Compare(sum, unit) >= edge;
    }
    static void Set(uint[] big, long number, int shift) {
        System.Array.Clear(big, 0, words);
        for (int bit = shift; number != 0; number >>= 1, ++bit)
            big[bit / 32] |= (uint)(number & 1) << (bit % 32);
    }
    static void TimesTen(uint[] big) {
        long carry = 0;
        for (int at = 0; at < words; ++at, carry >>= 32) {
            carry += big[at] * 10L;
            big[at] = unchecked((uint)carry);
        }
    }
    static void Subtract(uint[] big, uint[] less) {
        long carry = 0;
        for (int at = 0; at < words; ++at, carry >>= 32) {
            carry += (long)big[at] - less[at];
            big[at] = unchecked((uint)carry);
        }
    }
    static int Compare(uint[] left, uint[] right) {
        int at = words - 1;
        while (at > 0 && left[at] == right[at])
            --at;
        return left[at] == right[at] ? 0 : left[at] < right[at] ? -1 : 1;
    }
}

Call call_;

static string TextOf(string text) { return text; }

static bool Fits(string text) { return text != null && System.Text.Encoding.UTF8.GetByteCount(text) <= stringCapacity; }

static bool IsSame(string left, string right) { return left == right; }

static bool IsFamilyOf(string family, string name) {
    return string.CompareOrdinal(family, 0, name, 0, family.Length) == 0 &&
           (name.Length == family.Length || name[family.Length] == '.');
}

static int LengthOf(string text) { return text.Length; }

static int LengthOf(System.Array rows) { return rows.Length; }

static int PositionIn(string[] names, int first, string name) { return System.Array.IndexOf(names, name, first); }

static void CopyAll(System.Array from, System.Array to) { System.Array.Copy(from, to, to.Length); }

static string Concat(params string[] parts) { return string.Concat(parts); }

static void Ignore<TValue>(TValue unused) {}

static void PrintError(string line) { System.Console.Error.WriteLine(line); }

static double FloorOf(double number) { return System.Math.Floor(number); }

static double MagnitudeOf(double number) { return System.Math.Abs(number); }

static double RootOf(double number) { return System.Math.Sqrt(number); }

static double FloatRemainderOf(double left, double right) { return left % right; }

static ulong BitsOf(double number) { return unchecked((ulong)System.BitConverter.DoubleToInt64Bits(number)); }

static double NumberOf(ulong bits) { return System.BitConverter.Int64BitsToDouble(unchecked((long)bits)); }

static int ByteCountOf(string text) { return System.Text.Encoding.UTF8.GetByteCount(text); }

static void AppendByte(System.Collections.Generic.List<byte> bytes, byte one) { bytes.Add(one); }

static void AppendText(System.Collections.Generic.List<byte> bytes, string text) {
    bytes.AddRange(System.Text.Encoding.UTF8.GetBytes(text));
}

static void AppendChange(System.Collections.Generic.List<string> changes, string change) { changes.Add(change); }

static byte[] BytesOf(System.Collections.Generic.List<byte> bytes) { return bytes.ToArray(); }

static long SizeOf(byte[] bytes) { return bytes == null ? 0 : bytes.Length; }

static byte ByteAt(byte[] bytes, long at) { return bytes[at]; }

static string TextAt(byte[] bytes, long at, long count) {
    return System.Text.Encoding.UTF8.GetString(bytes, (int)at, (int)count);
}
)cs_primitives";

constexpr std::string_view cSharpOpening = R"cs_opening(
// A guard may say what is always so, and a machine may leave a field at its default.
#pragma warning disable 162, 429, 649, 1718

namespace Machines {

)cs_opening";

std::string cSharpLiteral(std::string_view literal) {
    return quotedWith(textOfLiteral(literal), [](char32_t character, std::string_view) {
        return character == '?' ? "?" : fmt::format("\\u{:04X}", static_cast<std::uint32_t>(character));
    });
}

// One line, token by token.
class CSharpLine {
public:
    explicit CSharpLine(std::string_view line) : tokens_(tokensOf(line)) {}

    std::string spell() {
        for (; at_ < tokens_.size(); ++at_) {
            const Token& token = tokens_[at_];
            if (token.kind == Token::Literal)
                spelt_ += cSharpLiteral(token.text);
            else if (token.kind == Token::Word)
                addWord(token);
            else
                addMark(token.text);
        }
        return spelt_;
    }

private:
    std::string_view ahead(std::size_t count) const {
        return at_ + count < tokens_.size() ? tokens_[at_ + count].text : "";
    }

    void addWord(const Token& token) {
        static const Respellings words{{"String", "string"},
                                       {"KeptText", "string"},
                                       {"LogLine", "System.Text.StringBuilder"},
                                       {"Bytes", "byte[]"},
                                       {"SaveBuffer", "System.Collections.Generic.List<byte>"},
                                       {"Changes", "System.Collections.Generic.List<string>"},
                                       {"Host", "IHost"},
                                       {"nullptr", "null"},
                                       {"wrapping", "unchecked"}};
        const auto word = token.isQualified ? words.end() : words.find(token.text);
        isNewAhead_ = isNewAhead_ || token.text == "new";
        if (token.text == "const") {
            ++at_;
        } else if (token.text == "cast") {
            spelt_ += fmt::format("({})", ahead(2));
            at_ += 3;
        } else if (word != words.end()) {
            spelt_ += word->second;
        } else {
            spelt_ += ahead(1) == "(" ? capitalised(std::string(token.text)) : token.text;
        }
        // Operators have a space before them, so these mark a reference or a pointer.
        if (ahead(1) == "&" || ahead(1) == "*")
            ++at_;
    }

    void addMark(std::string_view mark) {
        if (mark == "::" || mark == "->") {
            spelt_ += '.';
        } else if (mark == "{" && std::exchange(isNewAhead_, false)) {
            spelt_ += '(';
            ++openValues_;
        } else if (mark == "}" && openValues_ > 0) {
            spelt_ += ')';
            --openValues_;
        } else {
            spelt_ += mark;
        }
    }

    std::vector<Token> tokens_;
    std::size_t at_ = 0;
    std::string spelt_;
    bool isNewAhead_ = false;
    int openValues_ = 0;
};

// "State lanes[laneCount];" is made when its owner is.
std::string cSharpField(const std::string& line) {
    const std::size_t open = line.find('[');
    if (open == std::string::npos || open > line.find_first_of("=;") || open < line.find(' '))
        return line;
    const std::size_t space = line.find(' ');
    const std::string type = line.substr(0, space);
    const std::string name = line.substr(space + 1, open - space - 1);
    const std::string size = line.substr(open, line.find(']') + 1 - open);
    if (size == "[]")
        return fmt::format("static readonly {}[] {} = {{", type, name);
    return fmt::format("readonly {0}[] {1} = new {0}{2}{3}", type, name, size, line.substr(line.find(';')));
}

std::string cSharpConstructor(const Member& record, const std::vector<std::string>& lines) {
    std::vector<std::string> parameters;
    std::string assignments;
    for (std::size_t position = 1; position + 1 < lines.size(); ++position) {
        const std::string field = lines[position].substr(4, lines[position].find(';') - 4);
        parameters.push_back(field);
        assignments += fmt::format(" this.{0} = {0};", field.substr(field.rfind(' ') + 1));
    }
    return fmt::format("    public {}({}) {{{} }}", record.name, joined(parameters), assignments);
}

void spellCSharpType(const Member& member, std::vector<std::string>& lines) {
    const std::string constructor = member.kind == MemberKind::Record ? cSharpConstructor(member, lines) : "";
    for (std::size_t position = 1; position + 1 < lines.size(); ++position) {
        const std::string code = lines[position].substr(4);
        if (code.starts_with("//"))
            continue;
        if (member.kind != MemberKind::Interface)
            lines[position] = (member.kind == MemberKind::Class ? "    internal " : "    public ") + cSharpField(code);
        else if (code.ends_with('}'))
            lines[position] = "    " + code.substr(0, code.find(" {")) + ';';
    }
    if (!constructor.empty())
        lines.insert(lines.end() - 1, constructor);
}

void spellCSharpMethod(std::vector<std::string>& lines) {
    const auto opening = std::ranges::find(lines, callOpening);
    if (opening == lines.end())
        return;
    *opening = "    using (Visit.Open(this)) {";
    std::for_each(opening + 1, lines.end(), [](std::string& line) { line.insert(0, "    "); });
    lines.emplace_back("}");
}

std::string withClassName(std::string_view line, std::string_view name) {
    std::string spelt;
    for (const Token& token : tokensOf(line))
        spelt += token.text == "Self" ? name : token.text;
    return spelt;
}

std::string cSharpKeywordsOf(const Member& member) {
    std::string access = member.isPublic ? "public " : "";
    // A public class can hold only what is at least internal.
    const std::string typeAccess = member.isPublic ? "public " : "internal ";
    switch (member.kind) {
    case MemberKind::Constant: return access + "const ";
    case MemberKind::Enum: return typeAccess + "enum ";
    case MemberKind::Struct:
    case MemberKind::Record: return typeAccess + "struct ";
    case MemberKind::Interface: return access + "interface ";
    case MemberKind::Class: return access + "sealed class ";
    default: return access;
    }
}

std::vector<std::string> cSharpLinesOf(const Member& member, std::string_view className) {
    std::vector<std::string> lines;
    for (const std::string& line : member.lines) {
        if (member.isNative)
            lines.push_back(withClassName(line, className));
        else
            lines.push_back(member.kind == MemberKind::Enum ? line : CSharpLine(line).spell());
    }
    if (member.kind == MemberKind::Method)
        spellCSharpMethod(lines);
    else if (member.kind >= MemberKind::Table)
        lines.front() = cSharpField(lines.front());
    else if (member.kind >= MemberKind::Struct && !member.isNative)
        spellCSharpType(member, lines);
    if (member.kind == MemberKind::Table)
        lines.back() += ';';
    lines.front().insert(0, cSharpKeywordsOf(member));
    return lines;
}

std::string writeCSharp(const Unit& unit) {
    Lines members;
    bool lastWasShort = false;
    for (const Member& member : unit.members)
        addMember(members, member, cSharpLinesOf(member, unit.name), lastWasShort);
    Lines whole;
    whole.block("public sealed class " + unit.name, members);
    return fmt::format("// <auto-generated/>\n{}{}{}\n}}\n", unit.heading.text(), cSharpOpening, whole.text());
}

} // namespace

const Spelling cSharpSpelling{cSharpPrimitives, writeCSharp};

} // namespace stateyard::codegen
