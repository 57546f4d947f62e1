// The earlier name of sampling.hpp.
#pragma once

#include "warfield/sampling.hpp"
