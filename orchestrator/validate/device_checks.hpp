#pragma once

#include <functional>
#include <vector>

#include "base/reporter.hpp"
#include "host/gpus.hpp"
#include "validate/report.hpp"

namespace lt {

/// This node's GPUs, and how to use them without risking our own process.
struct DeviceSetting {
  GpuSurvey survey;
  /// This program, with the user's environment and a time limit. It gets a task's arguments: see cli/child.cpp.
  Command self;
};

/// Runs the smoke kernels, if there is a `fatbin`, and then `script`, if it has an argv, on every usable GPU. Adds
/// their checks, the GPUs and a verdict to the report. With no usable GPU, the checks are added as not run.
///
/// The script gets a device such as cuda:0. For each comparison it prints "begin NAME", and then "passed", "failed" or
/// "not-run", NAME and a detail. That way a hang or a crash is put down to the comparison that was running.
void run_device_checks(const DeviceSetting& setting, const fs::path& fatbin, const Command& script, Report& report,
                       Reporter& reporter);

}  // namespace lt
