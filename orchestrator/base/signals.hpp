#pragma once

#include "base/quantity.hpp"

namespace lt {

/// From here on INT, TERM, HUP and USR1 (Slurm's warning) only leave a mark, which long work polls. Unwinding from
/// the poll releases locks and stops children, which a handler could not do.
void catch_stop_signals();

/// The first such signal that arrived, or 0.
[[nodiscard]] int stop_signal();

void throw_if_interrupted();

/// Sleeps, but throws as soon as a stop signal arrives.
void pause_for(Seconds duration);

}  // namespace lt
