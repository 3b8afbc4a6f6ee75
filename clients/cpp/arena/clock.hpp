// Measures a decision by the clock that the referee charges.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <ctime>

#include <fcntl.h>
#include <unistd.h>

namespace arena::detail {

using std::chrono::nanoseconds;

// On the cpu clock, the file that holds the open decision's charge. Else -1.
inline int charge_file() {
  static const int file = [] {
    const char *path = std::getenv("ARENA_CLOCK");
    return path != nullptr ? open(path, O_RDONLY | O_CLOEXEC) : -1;
  }();
  return file;
}

inline nanoseconds processor_time() {
  timespec now{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return std::chrono::seconds(now.tv_sec) + nanoseconds(now.tv_nsec);
}

// The file lags a little, but only the referee sees our other processes.
inline nanoseconds processor_time_charged(nanoseconds since) {
  std::int64_t charged = 0;
  if (pread(charge_file(), &charged, sizeof charged, 0) != sizeof charged) {
    charged = 0;
  }
  return std::max(processor_time() - since, nanoseconds(charged));
}

} // namespace arena::detail
