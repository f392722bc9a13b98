package dev.corbel.minestom;

import dev.corbel.bridge.Engine;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.Objects;

/** What the server's process holds. The heap is as the last collection of each of its parts left it. */
record Footprint(long pid, long heapBytes, long bufferBytes, Engine.Memory engine) {
    static Footprint take() {
        long heapBytes = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .map(MemoryPoolMXBean::getCollectionUsage)
                .filter(Objects::nonNull)
                .mapToLong(MemoryUsage::getUsed)
                .sum();
        long bufferBytes = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .mapToLong(BufferPoolMXBean::getMemoryUsed)
                .sum();
        return new Footprint(ProcessHandle.current().pid(), heapBytes, bufferBytes, Engine.memory());
    }
}
