// The bytes of the live link. The manual's page on its protocol describes them.
#if DEBUG
using System.Collections.Generic;
using System.IO;
using System.Text;

namespace Stateyard
{
    sealed class LinkWriter : BinaryWriter
    {
        public LinkWriter(int kind) : base(new MemoryStream())
        {
            Write((byte)kind);
        }

        public byte[] ToArray() => ((MemoryStream)BaseStream).ToArray();

        public void Sized(byte[] bytes)
        {
            Write(bytes.Length);
            Write(bytes);
        }

        public void Text(string text) => Sized(Encoding.UTF8.GetBytes(text));

        public void Named(string name, Value value)
        {
            Text(name);
            Write((byte)value.Kind);
            if (value.Kind == ValueKind.Bool)
                Write(value.Bool);
            else if (value.Kind == ValueKind.Int)
                Write(value.Int);
            else if (value.Kind == ValueKind.Float)
                Write(value.Number);
            else
                Text(value.Text);
        }
    }

    // What is invalid throws an IOException.
    sealed class LinkReader : BinaryReader
    {
        public LinkReader(byte[] message) : base(new MemoryStream(message))
        {
        }

        long Left => BaseStream.Length - BaseStream.Position;

        public static void Expect(bool isSo)
        {
            if (!isSo)
                throw new IOException("The message is invalid.");
        }

        public void ExpectEnd() => Expect(Left == 0);

        public string Text()
        {
            uint count = ReadUInt32();
            Expect(count <= Left);
            return Encoding.UTF8.GetString(ReadBytes((int)count));
        }

        public Value Single(int kind)
        {
            Expect(kind <= (int)ValueKind.Enum);
            switch ((ValueKind)kind)
            {
                case ValueKind.Bool: return ReadBoolean();
                case ValueKind.Int: return ReadInt32();
                case ValueKind.Float: return ReadDouble();
                default: return Text();
            }
        }

        public List<KeyValuePair<string, Value>> NamedValues()
        {
            var all = new List<KeyValuePair<string, Value>>();
            for (uint left = ReadUInt32(); left > 0; --left)
                all.Add(new KeyValuePair<string, Value>(Text(), Single(ReadByte())));
            return all;
        }
    }
}
#endif
