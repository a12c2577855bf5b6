package org.cascade4j.cuda.internal;

/**
 * A fixed sequence of launches, replayed by one call to the driver. The first run is an ordinary one, so that modules,
 * cuBLAS's too, are loaded before the capture, which forbids that. The second is captured.
 */
final class Graph implements AutoCloseable {
    private final Device device;
    private final Runnable launches;
    private boolean warm;
    private long executable;

    /** The launches must be the same each time, and must neither allocate memory nor copy to or from the host. */
    Graph(Device device, Runnable launches) {
        this.device = device;
        this.launches = launches;
    }

    void run() {
        if (!warm) {
            launches.run();
            warm = true;
            return;
        }
        if (executable == 0) {
            executable = device.inContext(this::capture);
        }
        device.call(cuda -> cuda.cuGraphLaunch(executable, device.stream()), "running a graph");
    }

    private long capture() {
        long[] graph = new long[1];
        device.call(
                cuda -> cuda.cuStreamBeginCapture_v2(device.stream(), Driver.CAPTURE_THREAD_LOCAL),
                "starting to capture a graph");
        try {
            try {
                launches.run();
            } finally {
                device.call(cuda -> cuda.cuStreamEndCapture(device.stream(), graph), "capturing a graph");
            }
            long[] instance = new long[1];
            device.call(cuda -> cuda.cuGraphInstantiateWithFlags(instance, graph[0], 0), "preparing a graph");
            return instance[0];
        } finally {
            if (graph[0] != 0) {
                device.release(cuda -> cuda.cuGraphDestroy(graph[0]));
            }
        }
    }

    @Override
    public void close() {
        if (executable != 0) {
            device.release(cuda -> cuda.cuGraphExecDestroy(executable));
            executable = 0;
        }
    }
}
