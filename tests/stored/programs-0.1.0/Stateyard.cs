// The part of stateyard_c.h that the sample uses. The rest translates in the same way.
using System;
using System.Runtime.InteropServices;

static class Stateyard
{
    const string Library = "stateyard_c";

    public enum Kind { State = 1, Event, Variable, Function, Enum }
    public enum TypeKind { None, Bool, Int, Float, String, Enum }

    [StructLayout(LayoutKind.Sequential)]
    public struct Value
    {
        public TypeKind Type;
        public int Integer;
        public double Real;
        public IntPtr Text;
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void Function(IntPtr user, IntPtr instance, IntPtr arguments, int count);

    // Text comes back as an IntPtr: the marshaller would free a string, and the text is the library's.
    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern int stateyard_program_load_file(
        [MarshalAs(UnmanagedType.LPUTF8Str)] string path, out IntPtr program);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern int stateyard_program_destroy(IntPtr program);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern IntPtr stateyard_program_messages(IntPtr program);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern int stateyard_program_find(
        IntPtr program, Kind kind, [MarshalAs(UnmanagedType.LPUTF8Str)] string name);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern int stateyard_host_create(IntPtr program, out IntPtr host);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern int stateyard_host_destroy(IntPtr host);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern int stateyard_host_bind(
        IntPtr host, [MarshalAs(UnmanagedType.LPUTF8Str)] string function, Function callback, IntPtr user);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern IntPtr stateyard_host_problems(IntPtr host);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern int stateyard_instance_create(IntPtr host, IntPtr owner, out IntPtr instance);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern int stateyard_instance_destroy(IntPtr instance);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern int stateyard_instance_start(IntPtr instance);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern int stateyard_instance_send(IntPtr instance, int id, Value[] fields, int count);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern int stateyard_instance_send_named(
        IntPtr instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, Value[] fields, int count);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern int stateyard_instance_update(IntPtr instance, double seconds);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern int stateyard_instance_get(IntPtr instance, int variable, out Value value);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    public static extern int stateyard_instance_is_active(IntPtr instance, int state);
}
