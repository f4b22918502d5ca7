#include "cli/child.hpp"

#include "base/files.hpp"
#include "cli/console.hpp"
#include "host/cuda_driver.hpp"
#include "validate/smoke.hpp"

namespace lt {

int run_child(const Strings& task) {
  try {
    if (task.size() == 4 && task[0] == "launch") {
      launch_smoke_kernel(read_file(task[1]), parse_number<int>(task[2]).value_or(0), task[3]);
    } else {
      print_result(list_visible_gpus());
    }
    return 0;
  } catch (const Error& error) {
    print_result(std::string(error.what()) + "\n");
    return 1;
  }
}

}  // namespace lt
