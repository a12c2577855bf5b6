package org.cascade4j.diagnostics;

/**
 * Whether an engine can run here.
 *
 * @param available whether it can
 * @param detail the device that it runs on, or why it cannot run
 */
public record EngineStatus(boolean available, String detail) {}
