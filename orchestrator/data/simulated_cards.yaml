# The cards that `validate --simulate` presents. docs/validating.md says what a simulation shows.
format: 1

# The limits of a multiprocessor, from the table of compute capabilities in NVIDIA's CUDA C++ Programming Guide. What
# all have in common is in simulator/protocol.hpp.
#   partitions: how many parts share its registers equally, if not 4.
#   shared_on_request: the shared memory that a block can have once its kernel asks for more than 48K.
#   lists_processes: false where NVML may refuse to, as it does for a GeForce and with driver 460.
#   cards: the memory that CUDA reports, roughly, and the multiprocessors. A board with several GPUs counts as one of
#     them. The names are those of cards.yaml, and the first card stands for its architecture.
architectures:
  3.0:
    {registers: 65536, shared: 48K, blocks: 16, lists_processes: false,
     cards: {Tesla K10: [3527M, 8], GeForce GTX 680: [2000M, 8], GRID K520: [4037M, 8]}}
  3.5:
    {registers: 65536, shared: 48K, blocks: 16, lists_processes: false,
     cards: {Tesla K20m: [4743M, 13], Tesla K20: [4743M, 13], Tesla K20c: [4743M, 13],
             Tesla K20X: [5700M, 14], Tesla K20Xm: [5700M, 14],
             Tesla K40: [11441M, 15], Tesla K40c: [11441M, 15], Tesla K40m: [11441M, 15],
             GeForce GTX 780: [3020M, 12], GeForce GTX 780 Ti: [3020M, 15],
             GeForce GTX TITAN: [6083M, 14], GeForce GTX TITAN Black: [6083M, 15]}}
  3.7:
    {registers: 131072, shared: 112K, blocks: 16, lists_processes: false,
     cards: {Tesla K80: [11441M, 13]}}
  5.0:
    {registers: 65536, shared: 64K, blocks: 32,
     cards: {Tesla M10: [8129M, 5], GeForce GTX 750 Ti: [2000M, 5]}}
  5.2:
    {registers: 65536, shared: 96K, blocks: 32,
     cards: {Tesla M40: [11448M, 24], Tesla M60: [7619M, 16], GeForce GTX 970: [4040M, 13],
             GeForce GTX 980: [4040M, 16], GeForce GTX 980 Ti: [6080M, 22], GeForce GTX TITAN X: [12210M, 24]}}
  6.0:
    {registers: 65536, partitions: 2, shared: 64K, blocks: 32,
     cards: {Tesla P100: [16280M, 56]}}
  6.1:
    {registers: 65536, shared: 96K, blocks: 32,
     cards: {GeForce GTX 1080: [8119M, 20], GeForce GTX 1080 Ti: [11178M, 28], GeForce GTX 1070: [8119M, 15],
             GeForce GTX 1060: [6078M, 10], NVIDIA TITAN Xp: [12196M, 30], Tesla P4: [7611M, 20],
             Tesla P40: [22919M, 30]}}
  7.0:
    {registers: 65536, shared: 96K, shared_on_request: 96K, blocks: 32,
     cards: {Tesla V100: [16160M, 80], NVIDIA TITAN V: [12066M, 80]}}

# The oldest architectures that NVIDIA documents for its libraries' functions. cuDNN's are in compat.yaml.
#   type: a cudaDataType; 2 and 6 are float16, real and complex, and 14 and 15 bfloat16.
#   status: what the library returns.
#   expected: no build can do without it, so the checks report it as not run.
libraries:
  - {functions: 'cublas(Gemm(Batched|StridedBatched)?|Cgemm)Ex', min: 5.0, status: 8}
  - {functions: 'cublasHgemm.*', min: 5.3, status: 8, expected: true}
  - {functions: 'cusparse.*', type: [2, 6], min: 5.3, status: 4, expected: true}
  - {functions: 'cusparse.*', type: [14, 15], min: 8.0, status: 4, expected: true}
  - {functions: 'cufft.*', type: [2, 6], min: 5.3, status: 16, expected: true}
  - {functions: 'cufft.*', type: [14, 15], min: 8.0, status: 16, expected: true}

# Families of PyTorch's kernels that take too many registers for a block of 1024 threads and have no launch bounds.
# Each is launched with no more than this many, by its source. The scan names any other.
reviewed_kernels:
  adaptiveaveragegradinput: 256
  adaptiveaveragepool: 256
  adaptivemaxpool: 256
  distribution_binary_elementwise_kernel: 128
  _embedding_bag_per_sample_weights_backward_kernel: 512
  EmbeddingBag_updateOutputKernel_max: 256
  EmbeddingBag_updateOutputKernel_sum_mean: 256
  # That is for its heaviest form, in complex128. The lighter ones get more, and `large/deterministic` launches those.
  final_scan_kernel: 128
  flag_kernel: 512
  fractional_max_pool3d_out_frame: 128
  GammaBetaBackwardCUDAKernel: 512
  indexing_backward_kernel: 128
  sampleMultinomialWithReplacement: 128
  segment_reduce_backward_kernel: 256
  softmax_warp_backward: 128
  softmax_warp_forward: 128
  # Launched only from 8.0 on. The last is CUTLASS's.
  flash_bwd_convert_dq_kernel: 0
  flash_bwd_dot_do_o_kernel: 0
  flash_fwd_splitkv_combine_kernel: 0
  Kernel: 0
