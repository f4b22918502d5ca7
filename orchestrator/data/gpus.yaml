# The architecture of NVIDIA's legacy chips by PCI device id. The ranges were computed from the PCI ID Repository's
# pci.ids of 2026-08-22, and run from the first to the last known id of each chip. The first range that fits counts.
format: 1
pci_ids:
  3.7: [102d]
  2.0: [06c0-06df, 109a-109b, 1080-1096]
  2.1: [0dc0-0dda, 0de0-0dfc, 0f00-0f06, 0e22-0e3b, 1040-107d, 1140, 1200-1213, 1241-1251]
  3.0: [0fc0-0fff, 1180-11bf, 11c0-11ff]
  3.5: [1001-103f, 130b, 1280-12ba]
  5.0: [1340-137d, 174d-174e, 1380-139d, 13b0-13bd, 1789-179c]
  5.2: [13be-13fb, 1613-1676, 1401-1436, 17c2-17fd]
  6.0: [15c2-15ff, 1725-172f]
  6.1: [1b00-1b78, 1b80-1be1, 1c00-1c70, 1c81-1cfb, 1d01-1d56]
  7.0: [1d81-1df6]
