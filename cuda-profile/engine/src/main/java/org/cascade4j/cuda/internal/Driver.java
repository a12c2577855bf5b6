package org.cascade4j.cuda.internal;

import com.sun.jna.Library;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;

/** The calls of NVIDIA's driver API that the engine makes, as cuda.h declares them. Handles and sizes are 64-bit. */
interface Driver extends Library {
    int OUT_OF_MEMORY = 2;
    int MULTIPROCESSOR_COUNT = 16;
    int CAPABILITY_MAJOR = 75;
    int CAPABILITY_MINOR = 76;
    int SHARED_MEMORY_OPT_IN = 97;
    int MAX_DYNAMIC_SHARED_BYTES = 8;
    int STREAM_NON_BLOCKING = 1;
    int CAPTURE_THREAD_LOCAL = 1;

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

    int cuFuncSetAttribute(long function, int attribute, int value);

    int cuOccupancyMaxActiveBlocksPerMultiprocessor(int[] blocks, long function, int threads, long sharedBytes);

    int cuMemGetInfo_v2(long[] free, long[] total);

    int cuMemAlloc_v2(long[] address, long bytes);

    int cuMemFree_v2(long address);

    int cuMemcpyHtoDAsync_v2(long to, ByteBuffer from, long bytes, long stream);

    int cuMemcpyDtoHAsync_v2(ByteBuffer to, long from, long bytes, long stream);

    int cuMemcpyDtoDAsync_v2(long to, long from, long bytes, long stream);

    int cuMemsetD8Async(long to, byte value, long bytes, long stream);

    int cuStreamCreate(long[] stream, int flags);

    int cuStreamSynchronize(long stream);

    int cuStreamBeginCapture_v2(long stream, int mode);

    int cuStreamEndCapture(long stream, long[] graph);

    int cuGraphInstantiateWithFlags(long[] executable, long graph, long flags);

    int cuGraphLaunch(long executable, long stream);

    int cuGraphDestroy(long graph);

    int cuGraphExecDestroy(long executable);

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
