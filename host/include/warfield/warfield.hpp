// The whole public API. device.hpp states the rules for lifetime, threads, waiting and memory.
#pragma once

#include "warfield/battle.hpp"
#include "warfield/columns.hpp"
#include "warfield/crowd.hpp"
#include "warfield/error.hpp"
#include "warfield/field_service.hpp"
#include "warfield/flow.hpp"
#include "warfield/fog.hpp"
#include "warfield/live.hpp"
#include "warfield/maps.hpp"
#include "warfield/path_service.hpp"
#include "warfield/paths.hpp"
#include "warfield/picture.hpp"
#include "warfield/replay.hpp"
#include "warfield/tactics.hpp"
#include "warfield/version.h"
#include "warfield/zones.hpp"
