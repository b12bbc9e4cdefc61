# Generated C++ and C# are compiled, and held to the runtime.
