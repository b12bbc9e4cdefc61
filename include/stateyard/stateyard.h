// All that a C++ game needs: load a machine, then make a Host and Instances for its program.
#pragma once

#include "stateyard/crowd.h"
#include "stateyard/instance.h"
#include "stateyard/load.h"
#include "stateyard/tracer.h"
