package dev.corbel.minestom.server;

import dev.corbel.bridge.Engine;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;

/** What the server's process holds after a full collection. */
record Footprint(long pid, long heapBytes, long bufferBytes, Engine.Memory engine) {
    static Footprint take() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        long heapBytes = memory.getHeapMemoryUsage().getUsed();
        long bufferBytes = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .mapToLong(BufferPoolMXBean::getMemoryUsed)
                .sum();
        return new Footprint(ProcessHandle.current().pid(), heapBytes, bufferBytes, Engine.memory());
    }
}
