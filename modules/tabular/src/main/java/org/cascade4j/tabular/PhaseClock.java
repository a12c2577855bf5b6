package org.cascade4j.tabular;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Times the phases of one run. A phase that recurs is added up. For the thread that trains. */
final class PhaseClock {
    private final OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    private final Map<String, Phase> phases = new LinkedHashMap<>();
    private String current = "";
    private long began;
    private long cpuAtStart;

    /** Ends the phase before, if there is one. */
    void begin(String name) {
        long now = System.nanoTime();
        long cpu = system.getProcessCpuTime();
        if (!current.isEmpty()) {
            Phase before = phases.getOrDefault(current, new Phase(current, 0, 0));
            phases.put(
                    current,
                    new Phase(
                            current,
                            before.seconds() + (now - began) * 1e-9,
                            before.cpuSeconds() + (cpu - cpuAtStart) * 1e-9));
        }
        current = name;
        began = now;
        cpuAtStart = cpu;
    }

    /** The time of a phase that has ended; 0 if there was none. */
    double seconds(String name) {
        return phases.containsKey(name) ? phases.get(name).seconds() : 0;
    }

    List<Phase> end() {
        begin("");
        return List.copyOf(phases.values());
    }
}
