package org.cascade4j.tabular;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Times the phases of one run. A phase that recurs is added up. For the thread that trains. */
final class PhaseClock {
    private final OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    private final Map<String, Spent> phases = new LinkedHashMap<>();
    private String current = "";
    private long began;
    private long cpuAtStart;

    /** In whole nanoseconds, so that their sums print without rounding errors. */
    private record Spent(long wall, long cpu) {
        Spent plus(Spent other) {
            return new Spent(wall + other.wall, cpu + other.cpu);
        }

        Phase as(String name) {
            return new Phase(name, wall / 1e9, cpu / 1e9);
        }
    }

    /** Ends the phase before, if there is one. */
    void begin(String name) {
        long now = System.nanoTime();
        long cpu = system.getProcessCpuTime();
        if (!current.isEmpty()) {
            phases.merge(current, new Spent(now - began, cpu - cpuAtStart), Spent::plus);
        }
        current = name;
        began = now;
        cpuAtStart = cpu;
    }

    /** The time of a phase that has ended; 0 if there was none. */
    double seconds(String name) {
        return phases.containsKey(name) ? phases.get(name).as(name).seconds() : 0;
    }

    List<Phase> end() {
        begin("");
        return phases.entrySet().stream()
                .map(phase -> phase.getValue().as(phase.getKey()))
                .toList();
    }
}
