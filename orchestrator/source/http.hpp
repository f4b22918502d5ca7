#pragma once

#include <string>

#include "source/network.hpp"

namespace lt {

/// Downloads into `file`, going on from the bytes that it already has, with retries. Checks no hash.
void download(const std::string& url, const fs::path& file, const Network& network, Reporter& reporter);

}  // namespace lt
