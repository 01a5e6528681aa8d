set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# GCC spills AVX registers with aligned moves, but Windows aligns the stack to only 16 bytes.
set(CMAKE_CXX_FLAGS_INIT -Wa,-muse-unaligned-vector-move)
