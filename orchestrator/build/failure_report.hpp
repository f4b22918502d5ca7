#pragma once

#include <string>

#include "build/build.hpp"
#include "diagnose/classifier.hpp"

namespace lt {

/// Markdown to paste into a bug report. It names no password, and the homes only as variables.
[[nodiscard]] std::string failure_report(const Build& build, const Error& error, const Diagnosis& diagnosis);

}  // namespace lt
