# Debian scatters the CUDA toolkit over /usr and gives nvcc absolute paths. These rules arrange it in NVIDIA's
# layout, whether it comes from packages or is installed at the site. Debian's gcc and g++ wrappers are left out.
format: 1
take:
  usr/lib/nvidia-cuda-toolkit/bin/{nvcc,crt}: bin
  usr/bin/{bin2c,cudafe++,cuobjdump,fatbinary,nvdisasm,nvlink,ptxas}: bin
  usr/lib/nvidia-cuda-toolkit/bin/cicc: nvvm/bin
  usr/lib/nvidia-cuda-toolkit/libdevice: nvvm
  usr/include/{cooperative_groups*,crt,cub,cublas*,cuComplex.h,cuda*,cufft*,curand*,cusolver*,cusparse*,thrust}: include
  usr/include/{nvfunctional,nvml.h,nvrtc.h,nvToolsExt*,nvtx3,nvvm.h,mma.h,sm_*,fatbinary_section.h}: include
  usr/include/{builtin,device,driver,library,surface,texture,vector}_types.h: include
  usr/include/{channel_descriptor.h,common_functions.h,device_*,driver_functions.h,host_config.h,host_defines.h}: include
  usr/include/{math_constants.h,math_functions.h,surface_*,texture_*,vector_functions.*}: include
  usr/lib/x86_64-linux-gnu/lib{cublas,cublasLt,cudart,cufft,curand,cusolver,cusparse}.so*: lib64
  usr/lib/x86_64-linux-gnu/lib{nvrtc,nvrtc-builtins,nvToolsExt,nvvm}.so*: lib64
  usr/lib/x86_64-linux-gnu/lib{cudadevrt,cudart_static,culibos}.a: lib64
  usr/lib/x86_64-linux-gnu/stubs/lib{cuda,nvidia-ml}.so: lib64/stubs
files:
  bin/nvcc.profile: |
    TOP = $(_HERE_)/..
    NVVMIR_LIBRARY_DIR = $(TOP)/nvvm/libdevice
    PATH += $(TOP)/nvvm/bin:$(_HERE_):
    INCLUDES += "-I$(TOP)/include" $(_SPACE_)
    LIBRARIES =+ $(_SPACE_) "-L$(TOP)/lib64/stubs" "-L$(TOP)/lib64"
