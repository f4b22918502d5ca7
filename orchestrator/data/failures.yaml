# Why builds and imports fail, and what to do. docs/failures.md explains the keys and how a verdict is reached.
# A site adds classes and patterns in its own data/failures.yaml.
#
# Patterns are RE2, and see one line at a time, without colour codes, time stamps or indentation. Every kind of
# quotation mark has become '.
format: 1

# Lines that mention errors and are none: commands, progress, warnings, quoted source.
ignore:
  - '^\[ *\d+(/\d+|%)\] '
  - '^\+{1,3} '
  - '^(legacy-torch: )?\$ '
  - '^\d+ \| '
  - '^(raise|assert|except|print\(|warnings\.warn\(|File '')'
  - '^-- (Performing Test|Looking for|Check|Installing:|Up-to-date:)'
  - '(:\d+|\(\d+\)|^[\w/.+-]+) ?: (warning|remark)( #[\w-]+)? *:'
  - '^WARNING: Retrying'
  - '^(Warning: )?(Transient problem|Problem \(retrying)|; trying again in \d'
  - 'pip''s dependency resolver does not currently'
  - '^fatal: ([Nn]ot a git repository|No names found|no tag exactly matches|No tags can describe|bad revision ''HEAD)'
  - '^ERROR: ld\.so: object .* ignored'

# The first real error, for a failure that no class fits.
errors:
  - '(:\d+|\(\d+\)( \(col\. \d+\))?): (fatal |catastrophic )?[Ee]rror\b'
  - '^[\w/.+-]*(cc1|cc1plus|gcc|g\+\+|c\+\+|cc|clang|clang\+\+|ld|ld\.\w+|as|ar)(-[\d.]+)?: (fatal )?error: '
  - '^(nvcc|ptxas|nvlink|fatbinary|cicc|cudafe\+\+)\b.* (fatal|error) +: '
  - 'undefined (reference to|symbol)|multiple definition of|ld(\.\w+)?: cannot (find|open)'
  - '^([A-Za-z_]\w*\.)*([A-Z]\w*)?(Error|Exception): \S'
  - '^CMake Error: \S'
  - '^ninja: (error|fatal): '
  - '^BUG: '
  - '\*\*\* (No rule to make target|missing separator|No targets specified)'
  - '^(what\(\): |.*Assertion .* failed|.*Segmentation fault|.*Bus error|Fatal Python error: )'

# Errors that show only that somebody told a compiler to stop.
terminations:
  - 'Terminated signal terminated program|internal compiler error: Terminated|(died due to|killed by|terminated with) signal 15\b'

# Errors only if the log goes on to fail, or ends with them.
suspects:
  - '^(?i:error|fatal)\b.*: |^E: '
  - ': (command not found|Permission denied|No such file or directory)$'

# The error is the next line that says something.
headings:
  - '^CMake Error (at|in) .*:$'
  - '^([A-Za-z_]\w*\.)*[A-Z]\w*(Error|Exception):$'

# These show that something failed, and not what.
endings:
  - '^FAILED: '
  - '^ninja: (build stopped|error: rebuilding)'
  - '^g?make(\[\d+\])?: \*\*\* (\[|Waiting)|recipe for target .* failed'
  - '^(\S*/)?collect2: error: ld returned|linker command failed'
  - 'Configuring incomplete, errors occurred'
  - '^Error generating( file)?$'
  - '^Traceback \(most recent call last\)'
  - 'CalledProcessError|RuntimeError: Error (compiling objects for|building) extension'
  - '^error: (subprocess-exited-with-error|metadata-generation-failed|legacy-install-failure|command .* failed)'
  - '^ERROR: (Command errored out|Failed building wheel|Could not build wheels|executor failed|failed to solve|Job failed)'
  - '(returned a non-zero code|[Ee]xited with (exit )?(code|status)|completed with exit code|failed with exit (code|status)):? [1-9]'
  - '^Failed to (run ''|recurse into submodule|clone .* a second time)|^Unable to checkout ''|[Cc]lone of .* failed$'
  - 'compilation terminated|errors? detected in the compilation|^Aborted( \(core dumped\))?$'

# After these, what went before may have been overcome. It counts again only if an ending follows.
recoveries:
  - 'Retry scheduled|^Submodule path .*: checked out|^Resolving deltas: 100%|^Retrying\b|[Ww]ill retry| saved \[\d'
  - '^Successfully (installed|built|downloaded) |^Finished processing dependencies|^-- Downloading\.\.\. done'
  - '^-- (Build files have been written|Install configuration:)'
  - '^legacy-torch: (wheel ready|rehearsed)'

# What went before these no longer matters.
beginnings:
  - '^legacy-torch: (stage \w+|run started.*)$'

classes:
  job-time-limit:
    cause: The batch scheduler ended the job. Errors after that are only its effect.
    remedy: Submit it again; finished units are kept.
    next: legacy-torch resume
    decisive:
      - 'DUE TO (TIME LIMIT|PREEMPTION)|State: TIMEOUT'
      - 'job killed: walltime|TERM_RUNLIMIT|exceeded (hard wallclock|resource limit h_rt)|execd enforced h_rt'

  out-of-memory:
    cause: The compilers ran out of memory.
    remedy: Run fewer of them, or ask the scheduler for more memory.
    next: legacy-torch resume --jobs 1
    try: [fewer-jobs]
    decisive:
      - 'oom[-_]kill(er|ed)?\b.*(event|invoked|constraint)|invoked oom-killer|OOMKilled|Out of memory: Kill'
      - 'task \d+: Out Of Memory|OUT_OF_MEMORY|[Ee]xceeded (job|step) memory limit|TERM_MEMLIMIT|job killed: v?mem '
      - 'virtual memory exhausted|out of memory allocating \d|memory exhausted|LLVM ERROR: out of memory'
      - '(?i:catastrophic error): out of memory|Memory allocation failure'
    killed:
      - 'Killed signal terminated program|internal compiler error: Killed|unable to execute command: Killed'
      - '(terminated with|died due to|killed by) signal 9\b'
    general:
      - 'Cannot allocate memory|^MemoryError\b|std::bad_alloc'
    killed_general:
      - '\] (Error 137|Killed)$|exit(ed with)? (code|status):? (137|-9)\b|non-zero code: 137|Signals\.SIGKILL'
    killed_weak:
      - '^Killed$|\d+ Killed\b|FAILED: \[code=137\]'

  disk-full:
    cause: A disk or a quota is full. It can be the one with the compilers' temporary files.
    remedy: Free some space, or set LEGACY_TORCH_HOME (for other builds, TMPDIR) to a scratch folder.
    next: legacy-torch clean
    try: [other-temporary-folder]
    decisive:
      - 'No space left on device|(Disk )?[Qq]uota exceeded|\bENOSPC\b'
      - '(ptxas|nvlink|fatbinary) fatal +: (Internal error: writing file|Could not write file)'
    general:
      - 'error while writing (generated|preprocess|intermediate)|(error writing to|can''t write \d+ bytes to|can''t close) '

  resource-limit:
    cause: A limit on processes, open files or CPU time was reached.
    remedy: Raise it with ulimit, run fewer jobs, or leave the login node for a compute node.
    next: legacy-torch resume --jobs 2
    try: [fewer-jobs]
    decisive:
      - 'Too many open files|CPU time limit exceeded|File size limit exceeded'
      - '(fork|spawn|execv|pthread_create|[Tt]hread|BlockingIOError|system_error|what\(\)).*Resource temporarily unavailable'
      - '[Cc]annot fork|can''t start new thread|RLIMIT_NPROC'

  stale-file-handle:
    cause: The network file system lost track of a file.
    remedy: Run it again. If that keeps happening, set LEGACY_TORCH_HOME to a local disk.
    next: legacy-torch resume
    try: [retry]
    decisive: 'Stale (NFS )?file handle'

  network-failure:
    cause: A server could not be reached, or dropped the connection.
    remedy: Try again later, check the proxy settings, or download on a node that has a network.
    next: legacy-torch fetch --arch ARCH
    try: [retry]
    specific:
      - '(Could not|Couldn''t|[Uu]nable to|failed to) resolve (host|proxy|address)|Temporary failure (in name resolution|resolving)'
      - 'Name or service not known|unable to look up |Network is unreachable|No route to host'
      - '[Ff]ailed (to )?connect to|Couldn''t connect to server|unable to connect to \S+:$'
      - '(Connection|Operation|connection|operation) (timed out|reset by peer)|Connection refused|Timeout was reached'
      - 'RPC failed|early EOF|unexpected disconnect while reading|transfer closed with|end of response with \d+ bytes missing'
      - '(returned error|HTTP [Ee]rror|HTTP code|status code):? (429|5\d\d)|ERROR 5\d\d:|Empty reply from server'
      - 'SSL connect error|gnutls_handshake\(\) failed|GnuTLS recv error|SSL_ERROR_SYSCALL|SSL_read: |TLS connection was non-properly'
      - 'certificate verif(y|ication) failed|SSL certificate problem|from proxy after CONNECT|CONNECT tunnel failed'
      - 'Conda(HTTP|SSL)Error|ReadTimeoutError|Max retries exceeded|urlopen error|IncompleteRead|Download error \(\d+\)'
      - 'status_string: ''(Failure when receiving|Transferred a partial|SSL peer certificate|Server returned nothing)'
    general:
      - '[Tt]he remote end hung up unexpectedly|error: downloading ''.*'' failed'
    weak:
      - 'Each download failed|fatal: unable to access '

  wrong-checksum:
    cause: A download is not the file that was pinned. A proxy or mirror changed it, or the publisher did.
    remedy: Try another mirror. Change the pin only when you know why the file differs.
    specific: 'wrong checksum: |Hash Sum mismatch|DO NOT MATCH THE HASHES|ChecksumMismatchError'

  submodule-gone:
    cause: A submodule's repository or pinned commit no longer exists. Git can show that as a request for a password.
    remedy: 'Skip the submodule or give its new URL (`submodules:` in a recipe), or use a release archive.'
    specific:
      - 'could not read (Username|Password) for|^(Username|Password) for ''http|Authentication failed for|authentication required but no callback'
      - 'Repository not found|repository ''.*'' (not found|does not exist)|project you were looking for could not be found'
      - 'unable to access .*returned error: (404|410|451)|unauthenticated git protocol|does not appear to be a git repository'
      - 'reference is not a tree|not our ref|unadvertised object|Direct fetching of that commit failed|but it did not contain [0-9a-f]'
      - 'no such remote ref|couldn''t find remote ref|^(error: )?submodule \S+: cannot (find the commit|download .*returned error: 4)'
    weak:
      - '^(fatal: )?Unable to (checkout ''.*''|find current revision) in submodule'

  submodule-missing:
    cause: Folders under third_party are empty. A tag archive has no submodules, and neither has a plain clone.
    remedy: Get them, or let a recipe fetch the source.
    next: git submodule sync --recursive && git submodule update --init --recursive --force
    specific:
      - 'Could not find (any of .* in )?\S*(third_party|torch/lib)/'
      - 'does not contain a CMakeLists\.txt file|add_subdirectory given source ''?\S*third_party|Submodule initi?alization failed'
      - 'does not appear to contain CMakeLists\.txt|No download info given for'
    general:
      - 'Did you run ''git submodule update|No module named ''peachpy|pocketfft (directory|headers) not found'
      - '(No such file or directory|can''t open file):? ''\S*third_party/|third_party/\S*'', needed by .* missing'
      - 'fatal error: (pybind11|Eigen|gloo|fmt|onnx|cpuinfo|fp16|cutlass|pocketfft_hdronly|cudnn_frontend)\S*: No such file'

  cmake-too-new:
    cause: CMake 4 refuses the old projects that PyTorch bundles.
    remedy: Use CMake 3, or set CMAKE_POLICY_VERSION_MINIMUM=3.5 in the environment.
    next: python -m pip install 'cmake<4'
    specific: 'Compatibility with CMake < [\d.]+ has been removed|Policy CMP\d+ may not be set to OLD behavior'
    weak: 'CMAKE_POLICY_VERSION_MINIMUM=3\.5 to try configuring'

  cmake-too-old:
    cause: CMake is missing, or older than this release needs.
    remedy: Install a current CMake 3.
    next: python -m pip install 'cmake>=3.27,<4'
    specific:
      - 'no cmake or cmake3 with version|CMake [\d.]+ or higher is required|cmake3?: (command )?not found'
      - 'No such file or directory: ''cmake3?''|Could not find ''?cmake''? executable|CMake must be installed'
    general:
      - 'does not (know|support) the (compile )?(flags to use to enable|language dialect)|CUDA_STANDARD is set to invalid value'
      - 'requires the language dialect ''CUDA\d+''|Policy ''CMP\d+'' is not known to this version'

  stale-build-dir:
    cause: The build folder is left from another path, generator or toolchain, or from a configure that failed.
    remedy: Delete build/CMakeCache.txt, and if that is not enough, all of build/.
    next: rm build/CMakeCache.txt
    try: [fresh-cmake-cache]
    specific:
      - 'is different than the directory|[Dd]oes not match the (generator|source|platform|toolset)\b'
      - 'used to generate cache|Error: could not (load cache|find CMAKE_PROJECT_NAME in Cache)'
    weak:
      - 'No rule to make target ''install''|ninja: error: (loading ''(build|\S*rules)\.ninja''|unknown target ''install'')'
      - 'require your cache to be deleted'

  python-module-missing:
    cause: The Python that runs the build lacks a module that the build needs.
    remedy: Install it into that very interpreter.
    next: python -m pip install pyyaml typing_extensions wheel setuptools 'numpy<2'
    specific:
      - 'Missing build dependency|invalid command ''bdist_wheel'''
      - 'No module named ''?(yaml|typing_extensions|typing|wheel|setuptools|numpy|six|future|past|builtins|cffi|dataclasses|packaging|requests|astunparse|sympy|jinja2|filelock|networkx|fsspec|ninja|cmake|skbuild|scikit_build_core|mesonpy)(''|$)'
      - 'cannot import name .* from ''typing_extensions''|Ninja is required to load C\+\+ extensions'

  setuptools-incompatible:
    cause: This release uses a part of setuptools that has since been removed.
    remedy: Use setuptools 59.5.0 for PyTorch up to 1.10, and one below 70 up to 2.2.
    next: python -m pip install 'setuptools==59.5.0'
    specific:
      - '''(setuptools\._)?distutils'' has no attribute|No module named ''?(pkg_resources|setuptools\.)'
      - 'cannot import name .* from ''(pkg_resources|setuptools)|module ''(pkg_resources|setuptools)[\w.]*'' has no attribute'
      - 'canonicalize_version\(\) got an unexpected keyword'

  cpu-only-build:
    cause: This PyTorch has no CUDA support. Its build goes on without CUDA when it finds no toolkit.
    remedy: Build with a complete toolkit, or install a CUDA build.
    next: legacy-torch build --arch ARCH
    lasting: true
    specific:
      - 'Torch not compiled with CUDA enabled|fell back to a build without CUDA|PyTorch is not linked with support for cuda'
      - 'Cannot initialize CUDA without ATen_cuda|''torch\._C'' has no attribute ''_cuda_|Not compiled with (GPU|CUDA) support'
      - 'CUDA_HOME environment variable is not set|No CMAKE_CUDA_COMPILER could be found'
    weak:
      - 'CUDA cannot be found|Not compiling with CUDA|CUDA not found\. Turning'

  cuda-version-conflict:
    cause: Parts of two CUDA toolkits are mixed, or packages that were built with different ones.
    remedy: Point CUDA_HOME and PATH at the real folder of one toolkit, of the version that torch.version.cuda gives.
    specific:
      - 'Found two conflicting CUDA installs|FindCUDA says CUDA version is|CUDA compiler and CUDA toolkit headers are incompatible'
      - 'mismatches the version that was used to compile|(were|was) compiled with different CUDA'
      - 'version of Cuda that does not match the version used'
    general:
      - 'Unsupported \.version [\d.]+; current version is|undefined symbol: (__nvJitLink|cublasLt\w+, version)'
      - 'symbol cublasLt\w+,? version libcublasLt\S+ not defined'

  cuda-release-mismatch:
    cause: The CUDA toolkit is too old or too new for this PyTorch release.
    remedy: Use a toolkit that the release supports; a plan names one.
    next: legacy-torch build --arch ARCH --dry-run
    specific:
      - '(PyTorch|Caffe2) (requires|needs) CUDA [\d.]+|CUDA [\d.]+ is not supported|requires CUDA [\d.]+ or'
      - 'error: (identifier )?''(CUSPARSE_|CUBLAS|CUSOLVER_|CUFFT_|CUDA_R_|CU_|NVML_|cusparse|cublas|cusolver|nvml|nvrtc|cuda[A-Z]|CU[a-z]|cu[A-Z])\w*'' (is undefined|was not declared|has not been declared|does not name a type)'
      - '''(struct )?cuda(DeviceProp|PointerAttributes)'' has no member|Value ''c\+\+(17|20)'' is not defined for option'
    general:
      - 'namespace ''[\w:]*(thrust|cub)[\w:]*'' has no member|fatal error: (cuda_bf16|cuda_fp8|cublasLt|nvToolsExt)\.h: No such'
      - 'Failed to find nvToolsExt|(identifier ''texture''|texture is not a template)'

  cudnn-mismatch:
    cause: The cuDNN that was found is not one that this PyTorch can use.
    remedy: Take other copies off LD_LIBRARY_PATH. Kepler needs cuDNN 8.7 or older.
    feature: cudnn
    try: [drop-feature]
    specific:
      - '(PyTorch|Caffe2) (requires|needs) cuDNN|cuDNN version (incompatibility|mismatch)|(?i:cuDNN v?[\d.]+ (is )?not supported)'
      - 'error: (identifier )?''(CUDNN_|cudnn[A-Z])\w*'' (is undefined|was not declared|has not been declared|does not name a type)'
      - 'libcudnn\S*: undefined (symbol|reference)|undefined (reference to|symbol:) ''?cudnn|CUDNN_STATUS_(SUBLIBRARY_)?VERSION_MISMATCH'
      - 'Loaded runtime CuDNN library|#error .*(CuDNN|cuDNN|CUDNN)'

  compiler-too-old:
    cause: The C++ compiler is missing or too old, or the build took the system's instead of the loaded one.
    remedy: Set both CC and CXX to a GCC that PyTorch and nvcc accept, and configure afresh.
    next: legacy-torch build --arch ARCH --gcc 9.5
    specific:
      - 'too old version of (GCC|Clang)|GCC-?[ \d.]+ or newer is required|GCC ?(version)? ?(must be at least|>=) [\d.]+|You need C\+\+\d+ to compile'
      - 'No CMAKE_(C|CXX)_COMPILER could be found|(error trying to exec|cannot execute) ''cc1plus''|C\+\+\d+ or later compatible compiler is required'
      - 'unrecognized command[ -]line option ''-std=|requires the language dialect ''CXX\d+''|is less than the minimum required version by CUDA'
      - '(g\+\+|c\+\+|gcc): (command )?not found|No such file or directory: ''(g\+\+|c\+\+|gcc)''|command ''(g\+\+|gcc)'' failed: No such'
      - 'does not fully support C99|(?i:please|need to) (use|upgrade to) (a newer )?(GCC|gcc|g\+\+)'
    general:
      - 'fatal error: (filesystem|optional|variant|string_view|charconv|span|concepts): No such file'

  unsupported-gpu-arch:
    cause: The toolkit or PyTorch does not know an architecture that it was asked to compile for.
    remedy: Set TORCH_CUDA_ARCH_LIST to your card's alone. 3.0 needs CUDA 10.2, 3.5 and 3.7 need 11.8, and 5.0 to 7.0 need 12.9, or older.
    next: legacy-torch build --arch ARCH --dry-run
    specific:
      - 'Unsupported gpu architecture|Unknown CUDA (Architecture Name|arch \()|Value ''(sm|compute)_\w+'' is not defined for option'
      - 'invalid value for --gpu-architecture|SM version specified by \.target is higher'

  arch-lacks-intrinsic:
    cause: The code uses an instruction that one of the target architectures lacks.
    remedy: Leave out architectures that you do not need, or guard the call with __CUDA_ARCH__. At run time, turn off the JIT fuser.
    specific:
      - 'identifier ''__(ldg|ld[cl][a-z]|shfl|funnelshift|ballot|any_sync|all_sync|match_|dp[24]a|h[a-z0-9]{2,}|nanosleep|reduce_|activemask|syncwarp)\w*'' is undefined'
      - 'no instance of overloaded function ''(atomicAdd|__ldg|__shfl\w*)'' matches|requires \.target sm_\d+ or higher'
      - 'only supported for sm_\d+ and up'

  host-compiler-too-new:
    cause: nvcc refuses this version of GCC.
    remedy: Use an older GCC for nvcc; CUDA 11.2 takes up to 10.
    next: legacy-torch build --arch ARCH --gcc 9.5
    specific:
      - 'unsupported (GNU|clang) version|gcc versions later than|greater than the maximum required version by CUDA'
      - 'is not compatible with (std::tuple from )?GCC version'

  nvcc-gcc-header-clash:
    cause: nvcc cannot digest the headers of this GCC. Trying again does not help.
    remedy: Use another GCC release; with CUDA 11.2, GCC 9.
    next: legacy-torch build --arch ARCH --gcc 9.5
    specific:
      - 'intrin\.h\(\d+\): error|/chrono(\.h)?:\d+(:\d+)?: internal compiler error|std_function\.h:\d+(:\d+)?: error'
      - '(error: (identifier )?''|type )_Float(16|32|64|128)x?''? (is undefined|does not name|was not declared)|floatn(-common)?\.h\(\d+\): error: invalid combination'
      - 'identifier ''__(builtin_ia32_\w+|builtin_is_constant_evaluated|is_\w+|type_pack_element|bf16)'' is undefined'
    general:
      - 'include/(c\+\+|g\+\+-v\d+)/\S*\(\d+\): error|/c\+\+/[\d.]+/(tuple|type_traits):\d+:\d+: error: (mismatched argument pack|wrong number of template)'

  glibc-too-new:
    cause: This system's glibc is newer than the old CUDA or PyTorch expects.
    remedy: Compile against an older sysroot, as the provisioned GCC does.
    next: legacy-torch build --arch ARCH --gcc 9.5
    specific:
      - 'exception specification is incompatible with that of previous function|cannot enable executable stack'
      - 'floatn\.h.*error.*(__float128|__TC__|invalid argument to attribute)|identifier ''__float128'' is undefined'
      - 'call to ''max\(int, long( int)?\)''|error.*\b(MIN)?SIGSTKSZ\b|size of array ''(altStackMem|\w*[sS]tack\w*)'' is not an integral'
      - 'attribute ''__malloc__'' does not take arguments|''sys_siglist'' (was not declared|undeclared)|undefined reference to ''__\w+_finite'''

  missing-std-include:
    cause: The code counts on a standard header that this newer GCC no longer includes for it.
    remedy: Use an older GCC, or add the include (CXXFLAGS='-include cstdint').
    next: legacy-torch build --arch ARCH --gcc 9.5
    specific:
      - 'error: ''(std::)?(u?int(_fast|_least)?(8|16|32|64|ptr|max)_t|size_t)'' (does not name a type|was not declared|has not been declared)'
      - 'error: ''(u?int\w+_t|\w+_error|invalid_argument|out_of_range|numeric_limits|function|string|array|vector|optional|unique_ptr|shared_ptr|mutex|atomic|sort|find|accumulate|this_thread|sleep_for)'' (is not a member of ''std|in namespace ''std'' does not name)'
      - 'error: variable ''std::array<.* has initializer but incomplete type'
    explains_last_error:
      - 'note: .* is defined in header ''<\w+>'''

  warning-as-error:
    cause: A part of the build treats warnings as errors, and this compiler warns where older ones did not.
    remedy: Add -Wno-error= for that warning, turn the part off (USE_FBGEMM=0), or use an older GCC.
    specific: 'error: .*\[-Werror[=,\]]'
    general: '(all|some) warnings being treated as errors'

  python-too-new:
    cause: This release is older than the Python that it is built for.
    remedy: Use a Python that the release supports; for 1.13.1, up to 3.10.
    next: legacy-torch build --arch ARCH --python 3.10
    specific:
      - 'error: .*incomplete type ''(struct )?(PyFrameObject|_frame|_PyInterpreterFrame)'
      - 'error: .*''(struct )?(PyThreadState|PyFrameObject|PyCodeObject|PyTypeObject|PyLongObject|_ts|_longobject)''.* has no member'
      - 'error: .*(''_?Py[A-Z_]\w+'' was not declared|''tp_print''|to ''Py_ssize_t'' .* in initialization)|longintrepr\.h: No such file'
      - 'No module named ''(distutils|imp)''|''pkgutil'' has no attribute ''ImpImporter''|Python 3\.\d+\+? (is )?not yet supported'
      - 'cannot import name ''\w+'' from ''collections''|module ''collections'' has no attribute'

  numpy-2:
    cause: PyTorch before 2.3 neither compiles against NumPy 2 nor works with it.
    remedy: Install NumPy 1.
    next: python -m pip install 'numpy<2'
    specific:
      - '''(struct )?_?PyArray_Descr''.* has no member|compiled using NumPy 1\.x cannot be run|_ARRAY_API not found'
      - 'was removed in the NumPy 2\.0 release|numpy\.dtype size changed|compiled against ABI version 0x1000009'
    general: 'RuntimeError: Numpy is not available'

  assembler-too-old:
    cause: The compiler emits instructions that the system's assembler does not know. The CPU is not at fault.
    remedy: Use newer binutils, as the provisioned GCC does, or set USE_XNNPACK=0.
    next: legacy-torch build --arch ARCH --gcc 9.5
    specific:
      - 'Error: (no such instruction|unsupported instruction|bad register name ''%[zk]|unknown \.loc sub-directive|unknown pseudo-op: ''\.\w+'')'
      - 'Error: (suffix or operands invalid|operand (size|type) mismatch) for ''v|\bas: unrecognized option'

  compiler-crash:
    cause: The compiler crashed, from a fault of its own or of the machine.
    remedy: Try once more with fewer jobs. If the same file fails again, use another GCC.
    next: legacy-torch resume --jobs 1
    try: [fewer-jobs]
    once: true
    general:
      - 'internal compiler error|(died due to|ld terminated with) signal (4|6|7|8|11)\b|Segmentation fault signal terminated program'
      - 'frontend command failed|(cicc|ptxas|cudafe\+\+)'' died with status 0x|Internal Compiler Error|: internal error: assertion failed'

  nccl-build:
    cause: The NCCL that PyTorch bundles does not build with this toolkit for these architectures.
    remedy: Use a ready-made NCCL (USE_SYSTEM_NCCL=1), or none (USE_NCCL=0).
    feature: nccl
    try: [drop-feature]
    general:
      - 'nvlink (error|fatal) +: .*(nccl|reference to deleted section)|ptxas (error|fatal) +: .*nccl'
      - 'undefined reference to ''nccl[A-Z]|third_party/nccl/\S*(\(\d+\)|:\d+): error'

  cub-thrust-conflict:
    cause: Another copy of CUB or Thrust hides the one that comes with the toolkit.
    remedy: Take that copy off the include path.
    specific: 'version of CUB in your include path is not compatible|THRUST_IGNORE_CUB_VERSION_CHECK to|CUB requires a definition of CUB_NS_QUALIFIER'
    general: 'third_party/cub/\S*(\(\d+\)|:\d+): error'

  conda-linker:
    cause: Conda's Python links with its own old ld, which cannot read this system's files.
    remedy: Bypass that ld.
    next: export LDSHARED='gcc -shared'
    specific: 'compiler_compat/ld: '

  glibcxx-mismatch:
    cause: The libstdc++ or glibc that was found is older than the one that something was built against.
    remedy: Keep conda's and the system's libraries apart, and build on the oldest system that must run the result.
    specific:
      - 'version ''?(GLIBCXX|GLIBC|CXXABI|GCC|GOMP)_[\d.]+''? not (found|defined)'
      - '(undefined|unresolvable) (reference|symbol).*(@|version )(GLIBCXX|GLIBC|CXXABI)_'

  relocation-overflow:
    cause: A library has grown past the 2 GB that its code can address, usually from many architectures.
    remedy: Build for fewer architectures, and without debug information.
    next: legacy-torch build --arch ARCH
    specific:
      - 'relocation truncated to fit|failed to convert GOTPCREL relocation|relocation (overflow|\S+ out of range)|PC-relative offset overflow'

  wheel-tag-mismatch:
    cause: The wheel is for another Python version or platform.
    remedy: Use the Python that its name gives (cp38 is 3.8), or build one for yours.
    next: legacy-torch build --arch ARCH --python VERSION
    specific:
      - 'is not a supported wheel on this platform|(wheel|dependency) .*is (in|not )compatible with the current platform'
      - 'no wheels with a matching (Python|platform)|doesn''t have a source distribution or wheel for the current|this wheel is for Python'

  no-kernel-image:
    cause: This PyTorch has no code for the GPU, although torch.cuda.is_available() is true.
    remedy: Build it for the card's architecture.
    next: legacy-torch build --arch ARCH
    specific:
      - 'no kernel image is available|cudaErrorNoKernelImageForDevice|NO_BINARY_FOR_GPU|invalid device function|cudaErrorInvalidDeviceFunction'
    weak:
      - 'is not compatible with the current PyTorch installation|PyTorch no longer supports this GPU'

  gpu-lacks-feature:
    cause: The GPU lacks something that this operation needs. No build of PyTorch can add it.
    remedy: Use float32, and turn off torch.compile, flash attention or cuDNN, whichever the error names.
    specific:
      - '(CUBLAS|CUDNN|CUSPARSE|CUSOLVER)_STATUS_ARCH_MISMATCH|CUBLAS_STATUS_NOT_SUPPORTED'
      - 'too old to be supported by the triton|Triton (only supports|requires) (devices|CUDA)|GPUTooOldForTriton'
      - 'Error: .*(does not support bfloat16|[Bb][Ff](loat)?16.*(only supported on|requires|Ampere)|FlashAttention only supports)'
      - 'cuDNN version \d+ is not compatible with devices with SM|Expected is_sm\d+'

  driver-too-old:
    cause: The CUDA runtime or the PTX is newer than the driver. With no driver at all, the message is the same.
    remedy: Use a build for an older CUDA, with machine code for the card. Kepler's drivers end at 470, which is CUDA 11.
    next: legacy-torch build --arch ARCH --driver VERSION
    specific:
      - 'driver version is insufficient|cudaErrorInsufficientDriver|NVIDIA driver on your system is too old'
      - 'compiled with an unsupported toolchain|UNSUPPORTED_PTX_VERSION|cudaErrorUnsupportedPtxVersion'
      - 'forward compatibility was attempted|API call is not supported in the installed CUDA driver|unsatisfied condition: cuda>='

  no-gpu-visible:
    cause: CUDA sees no GPU. There is none on this node, it is hidden, or the driver is missing or too new for it.
    remedy: Check nvidia-smi, CUDA_VISIBLE_DEVICES and the job's GPU request. Kepler needs driver 470 or older.
    next: nvidia-smi
    specific:
      - 'Found no NVIDIA driver|no CUDA-capable device|No CUDA GPUs are available|cudaErrorNoDevice|CUDA_ERROR_NO_DEVICE'
      - 'supported through the NVIDIA \S+ Legacy drivers|NVRM: .*is not supported by the'
    general:
      - 'NVIDIA-SMI has failed|^No devices were found|No NVIDIA (GPU|graphics adapter) found|Driver/library version mismatch'
      - 'CUDA driver initialization failed|CUDA unknown error - this may be due to|CUDA driver is a stub library'
      - 'but torch\.cuda\.is_available\(\) is False|libcuda\.so(\.1)?: cannot open shared object'

  shared-library-missing:
    cause: A library that PyTorch was linked to is not on this machine, or not where the loader looks.
    remedy: Install it or load its module. For a wheel of ours, `install` puts NVIDIA's libraries in place.
    next: legacy-torch install WHEEL
    general:
      - '(Error|error while loading shared libraries):.*: cannot open shared object file|^\S+: cannot open shared object file'
      - 'Could not load library .*cannot open shared|not found in the system path|failed to open libnvrtc-builtins|Unable to load any of \{lib'
    weak: '\.so[\d.]* => not found'

  illegal-instruction:
    cause: Code for a newer CPU, such as AVX2, ran on one that lacks it.
    remedy: Set ATEN_CPU_CAPABILITY=default, or build without tuning for the build machine.
    next: export ATEN_CPU_CAPABILITY=default
    general: 'Illegal instruction|\bSIGILL\b|trap invalid opcode|exit(ed with)? (code|status):? 132\b|exited on signal 4\b'

  import-from-source-tree:
    cause: Python was started in PyTorch's checkout and imported its source folder.
    remedy: Change to another folder.
    next: cd
    specific:
      - 'Failed to load PyTorch C extensions|No module named ''?(torch\.(_C|version)|_C)\b|loaded the ''torch/_C'' folder'
    general: 'NameError: name ''_C'' is not defined'
