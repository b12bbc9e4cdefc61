// A variable's value, or a field's, without boxing.
using System.Globalization;

namespace Stateyard
{
    // As a save numbers them.
    public enum ValueKind { Bool, Int, Float, String, Enum }

    public readonly struct Value
    {
        public readonly ValueKind Kind;
        /// <summary>A bool is 0 or 1 here, and an enum's value is its position.</summary>
        public readonly double Number;
        /// <summary>A string, or the name of an enum's value.</summary>
        public readonly string Text;

        public Value(ValueKind kind, double number, string text)
        {
            Kind = kind;
            Number = number;
            Text = text;
        }

        public bool Bool => Number != 0;
        public int Int => (int)Number;
        public float Float => (float)Number;

        public static implicit operator Value(bool value) => new Value(ValueKind.Bool, value ? 1 : 0, null);
        public static implicit operator Value(int value) => new Value(ValueKind.Int, value, null);
        public static implicit operator Value(double value) => new Value(ValueKind.Float, value, null);
        public static implicit operator Value(string value) => new Value(ValueKind.String, 0, value);

        public override string ToString() =>
            Kind == ValueKind.Bool ? (Bool ? "true" : "false") : Text ?? Number.ToString(CultureInfo.InvariantCulture);
    }
}
