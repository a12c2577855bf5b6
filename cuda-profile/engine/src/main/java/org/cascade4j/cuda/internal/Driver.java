package org.cascade4j.cuda.internal;

import com.sun.jna.Library;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;

/** The calls of NVIDIA's driver API that the engine makes, as cuda.h declares them. Handles and sizes are 64-bit. */
interface Driver extends Library {
    int OUT_OF_MEMORY = 2;
    int UNSUPPORTED_PTX_VERSION = 222;
    int MULTIPROCESSOR_COUNT = 16;
    int CAPABILITY_MAJOR = 75;
    int CAPABILITY_MINOR = 76;
    int SHARED_MEMORY_OPT_IN = 97;
    int STATIC_SHARED_BYTES = 1;
    int MAX_DYNAMIC_SHARED_BYTES = 8;

    int cuInit(int flags);

    int cuGetErrorString(int error, long[] text);

    int cuDriverGetVersion(int[] version);

    int cuDeviceGet(int[] device, int ordinal);

    int cuDeviceGetName(byte[] name, int length, int device);

    int cuDeviceGetAttribute(int[] value, int attribute, int device);

    int cuDevicePrimaryCtxRetain(long[] context, int device);

    int cuCtxPushCurrent_v2(long context);

    int cuCtxPopCurrent_v2(long[] context);

    int cuModuleLoadData(long[] module, String ptx);

    int cuModuleGetFunction(long[] function, long module, String name);

    int cuFuncGetAttribute(int[] value, int attribute, long function);

    int cuFuncSetAttribute(long function, int attribute, int value);

    int cuOccupancyMaxActiveBlocksPerMultiprocessor(int[] blocks, long function, int threads, long sharedBytes);

    int cuMemGetInfo_v2(long[] free, long[] total);

    int cuMemAlloc_v2(long[] address, long bytes);

    int cuMemFree_v2(long address);

    int cuMemcpyHtoD_v2(long to, ByteBuffer from, long bytes);

    int cuMemcpyDtoH_v2(ByteBuffer to, long from, long bytes);

    int cuLaunchKernel(
            long function,
            int gridX,
            int gridY,
            int gridZ,
            int blockX,
            int blockY,
            int blockZ,
            int sharedBytes,
            long stream,
            Pointer parameters,
            long extra);
}
