package org.cascade4j.cuda.internal;

import com.sun.jna.Native;

/**
 * What the driver says of one of the visible GPUs.
 *
 * @param cudaVersion the newest CUDA that the driver runs, as 12020 for 12.2
 * @param sharedBytes the most shared memory that a block can have
 */
record Card(int handle, String name, int major, int minor, int processors, int sharedBytes, int cudaVersion) {
    private static final int OLDEST_CAPABILITY = 75;

    /** That of driver 535. */
    private static final int OLDEST_CUDA = 12020;

    /** Starts the driver, and refuses a card or a driver that is too old. */
    static Card open(Driver driver, int number) {
        DeviceException.check(driver, driver.cuInit(0), "starting the NVIDIA driver");
        int[] version = new int[1];
        DeviceException.check(driver, driver.cuDriverGetVersion(version), "asking the driver's version");
        int[] handle = new int[1];
        DeviceException.check(driver, driver.cuDeviceGet(handle, number), "finding a GPU");
        byte[] name = new byte[256];
        DeviceException.check(driver, driver.cuDeviceGetName(name, name.length - 1, handle[0]), "naming the GPU");
        Card card = new Card(
                handle[0],
                Native.toString(name),
                attribute(driver, Driver.CAPABILITY_MAJOR, handle[0]),
                attribute(driver, Driver.CAPABILITY_MINOR, handle[0]),
                attribute(driver, Driver.MULTIPROCESSOR_COUNT, handle[0]),
                attribute(driver, Driver.SHARED_MEMORY_OPT_IN, handle[0]),
                version[0]);
        if (10 * card.major + card.minor < OLDEST_CAPABILITY) {
            throw new DeviceException("the " + card.name + " has compute capability " + card.major + "." + card.minor
                    + ", and 7.5 or more is needed");
        }
        if (card.cudaVersion < OLDEST_CUDA) {
            throw new DeviceException("the NVIDIA driver is too old: it runs CUDA " + card.cuda()
                    + ", and driver 535 (CUDA 12.2) or newer is needed");
        }
        return card;
    }

    private static int attribute(Driver driver, int which, int handle) {
        int[] value = new int[1];
        DeviceException.check(driver, driver.cuDeviceGetAttribute(value, which, handle), "describing the GPU");
        return value[0];
    }

    String cuda() {
        return cudaVersion / 1000 + "." + cudaVersion % 1000 / 10;
    }
}
