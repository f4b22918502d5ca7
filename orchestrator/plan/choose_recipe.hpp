#pragma once

#include "plan/compat.hpp"
#include "plan/resolve.hpp"

namespace lt {

/// A plan with its recipe, sources and architectures filled in.
[[nodiscard]] Plan choose_recipe(const Request& request, const Catalogue& catalogue, const Compat& compat);

}  // namespace lt
