#pragma once

#include <vector>

#include "recipe/recipe.hpp"

namespace lt {

/// Applies git-format patches in order and then the replacements, to a plain folder. Either all apply or no file is
/// touched; the error names the patch, the file and the hunk.
void patch_tree(const fs::path& tree, const std::vector<NamedText>& patches,
                const std::vector<Replacement>& replacements);

/// Throws if the text is not a git-format patch.
void check_patch_format(const NamedText& patch);

}  // namespace lt
