#pragma once

#include <vector>

#include "source/downloads.hpp"

namespace lt {

/// Writes a fetched source's files, as far as `rules` match them, into the empty `folder` under their own names.
/// A Debian or conda package gives the files of the archives inside it.
void unpack(const Source& source, const std::vector<TakeRule>& rules, const fs::path& folder,
            const Downloads& downloads);

/// Builds the tree that the sources describe in `tree`, and gathers their licences in `licences`/NAME.
void assemble(const std::vector<Source>& sources, const fs::path& tree, const fs::path& licences,
              const Downloads& downloads);

}  // namespace lt
