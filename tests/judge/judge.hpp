// Everything that a check needs. A check is a TEST_CASE named after its chapter or exercise.
#pragma once

#include "tests/catch.hpp"
#include "tests/judge/computation.hpp"
#include "tests/judge/numbers.hpp"
#include "tests/judge/objects.hpp"
#include "tests/judge/run.hpp"
#include "tests/judge/setup.hpp"
#include "tests/judge/text.hpp"
#include "tests/judge/timeline.hpp"
#include "tests/judge/verdict.hpp"
