#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace lt {

/// Streams a log from a descriptor as UTF-8, undoing gzip, xz, zstd or bzip2 and the UTF-16 that PowerShell writes.
/// Returns false if the compressed stream breaks off, as that of a killed job does; what came before has been passed.
bool read_log(int descriptor, const std::string& name, const std::function<void(std::string_view)>& take);

}  // namespace lt
