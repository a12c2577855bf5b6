package org.cascade4j.spark.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.spark.TaskContext;
import org.apache.spark.resource.ResourceInformation;
import org.cascade4j.InvalidInputException;
import org.cascade4j.spi.shard.ShardResources;
import org.cascade4j.tabular.internal.display.Words;

/** The GPUs that Spark has given to the task that runs on this thread. */
record TaskGpus() implements ShardResources.Gpus {
    @Override
    public List<Integer> assigned() {
        TaskContext task = TaskContext.get();
        ResourceInformation gpus = task == null ? null : task.resourcesJMap().get("gpu");
        String visible = Objects.requireNonNullElse(System.getenv("CUDA_VISIBLE_DEVICES"), "");
        return gpus == null
                ? List.of()
                : Arrays.stream(gpus.addresses())
                        .map(address -> number(address, visible))
                        .distinct()
                        .toList();
    }

    /** CUDA numbers the entries of {@code CUDA_VISIBLE_DEVICES} from 0. Any other address must be such a number already. */
    static int number(String address, String visible) {
        int position = Arrays.asList(visible.strip().split("\\s*,\\s*", -1)).indexOf(address);
        if (position < 0 && !address.matches("\\d{1,9}")) {
            throw new InvalidInputException("Spark gave the task the GPU " + Words.quote(address)
                    + ", which is neither a number nor in the executor's CUDA_VISIBLE_DEVICES");
        }
        return position < 0 ? Integer.parseInt(address) : position;
    }
}
