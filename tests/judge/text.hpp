// The judge words its verdicts with the same helpers as `inspect`.
#pragma once

#include "tools/inspection/text.hpp"

namespace judge {

using namespace inspection;

} // namespace judge
