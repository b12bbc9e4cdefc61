// The members that the dialect cannot say, in C#.
#include "core/generate/library.h"

namespace stateyard::codegen {

const std::string_view cSharpPrimitives = R"cs_primitives(
public Self(IHost host) { host_ = host ?? throw new System.ArgumentNullException(nameof(host)); }

// Without a host, faults go to standard error. #if !functions
public Self() {} #if !functions

// Calls are lent to machines, so a thread makes one only when more are under way at once than ever before.
essential class CallVisit : System.IDisposable {
    [System.ThreadStatic] static CallVisit spare;
    readonly CallFrame call = new CallFrame();
    CallVisit next;
    Self machine;
    internal static CallVisit OpenFor(Self machine) {
        CallVisit visit = spare ?? new CallVisit();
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
    internal System.Text.StringBuilder WholeLine() { return text; }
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
        SetShifted(rest, exponent == 0 ? fraction : fraction | 1L << 52, up + 2);
        SetShifted(unit, 1, up - shift + 2);
        SetShifted(above, isExact ? 0 : 2, up);
        SetShifted(below, isExact ? 0 : fraction == 0 && exponent > 1 ? 1 : 2, up);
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
    static void SetShifted(uint[] big, long number, int shift) {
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

CallFrame call_;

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

static double Un_fused(double product) { return product; }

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

} // namespace stateyard::codegen
