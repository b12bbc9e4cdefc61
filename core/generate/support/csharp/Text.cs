// Numbers as text, for the log and for joined strings.

namespace MachineSupport.MachineName_ {
using System;
using System.Text;

// Spells numbers itself, since the framework's spelling makes garbage and differs between versions.
sealed class LogLine {
    const int mostBytes = 1024;
    const int words = 36;
    [ThreadStatic] static LogLine forSpelling;
    readonly StringBuilder text = new StringBuilder(mostBytes);
    readonly char[] digits = new char[32];
    // The number is rest / unit. Any within below / unit and above / unit of it would be read as the same.
    readonly uint[] rest = new uint[words], unit = new uint[words], below = new uint[words], above = new uint[words];
    readonly uint[] sum = new uint[words];
    int bytes;
    internal void Clear() {
        text.Length = 0;
        bytes = 0;
    }
    internal StringBuilder WholeLine() { return text; }
    internal static string Spell(double number) {
        LogLine line = forSpelling ?? (forSpelling = new LogLine());
        line.Clear();
        line.AddNumber(number);
        return line.text.ToString();
    }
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
        double size = Math.Abs(number);
        if (number != 0 && BitConverter.DoubleToInt64Bits(number) < 0)
            Add('-');
        if (!(size <= double.MaxValue))
            AddText(double.IsNaN(size) ? "nan" : "inf");
        else if (size < 1e18 && size == Math.Floor(size))
            AddWhole((long)size);
        else
            AddDigits(size);
    }
    void AddDigits(double size) {
        int count = FindDigits(size, out int power);
        bool isPlain = size >= 1e-6 && size < 1e21;
        int point = isPlain ? power : 1;
        for (int at = Math.Min(point - 1, 0); at < Math.Max(count, point); ++at) {
            if (at == point)
                Add('.');
            Add(at >= 0 && at < count ? digits[at] : '0');
        }
        if (isPlain)
            return;
        AddText(power > 0 ? "e+" : power > -9 ? "e-0" : "e-");
        AddWhole(Math.Abs(power - 1));
    }
    // The fewest digits that read back as the same number, which is 0.DIGITS times ten to the power.
    int FindDigits(double size, out int power) {
        long bits = BitConverter.DoubleToInt64Bits(size);
        int exponent = (int)(bits >> 52);
        long fraction = bits & ((1L << 52) - 1);
        int shift = Math.Max(exponent, 1) - 1075;
        int up = Math.Max(shift, 0);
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
        Array.Clear(big, 0, words);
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

}
