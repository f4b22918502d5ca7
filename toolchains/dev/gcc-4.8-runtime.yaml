# The libstdc++ and libgcc_s that CentOS 7 has, for the tests that stand a system of that age up.
solve:
  conda_alone: [libgcc=4.8.5]
