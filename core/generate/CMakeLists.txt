# Generated C++ and C#, which are formats of the export.
stateyard_sources(stateyard_exchange .)
