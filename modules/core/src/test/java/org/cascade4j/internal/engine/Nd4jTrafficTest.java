package org.cascade4j.internal.engine;

import static net.bytebuddy.matcher.ElementMatchers.isAbstract;
import static net.bytebuddy.matcher.ElementMatchers.nameMatches;
import static net.bytebuddy.matcher.ElementMatchers.not;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.bytebuddy.agent.ByteBuddyAgent;
import net.bytebuddy.agent.builder.AgentBuilder;
import net.bytebuddy.agent.builder.ResettableClassFileTransformer;
import net.bytebuddy.asm.Advice;
import org.cascade4j.Engine;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.Passes;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.nd4j.linalg.api.buffer.DataBuffer;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/**
 * On ND4J's CUDA backend, ops run on the device, and a buffer crosses to the host when Java reads or writes it. This
 * records both on the CPU backend, to show that an epoch of the nd4j engine leaves the rows where they are.
 */
public class Nd4jTrafficTest {
    /** Public, as the advice runs inside ND4J's classes. */
    public static final List<String> OPS = new ArrayList<>();

    public static final List<Long> TOUCHED = new ArrayList<>();

    private static ResettableClassFileTransformer recorder;

    static final class OnOp {
        private OnOp() {}

        @Advice.OnMethodEnter
        static void record(@Advice.Argument(0) Object op) {
            OPS.add(op.getClass().getSimpleName());
        }
    }

    static final class OnAccess {
        private OnAccess() {}

        @Advice.OnMethodEnter
        static void record(@Advice.This DataBuffer buffer) {
            if (buffer.dataType() != null && buffer.dataType().isFPType()) {
                TOUCHED.add(buffer.length());
            }
        }
    }

    @BeforeAll
    static void startRecording() {
        recorder = new AgentBuilder.Default()
                .disableClassFormatChanges()
                .with(AgentBuilder.RedefinitionStrategy.RETRANSFORMATION)
                .type(nameMatches("org\\.nd4j\\..*\\.Base(Cpu)?DataBuffer"))
                .transform((type, description, loader, module, domain) -> type.visit(Advice.to(OnAccess.class)
                        .on(nameMatches(
                                        "get(Double|Float|Number|Long|Int)(sAt|Unsynced)?|as(Double|Float|Long|Int|Bytes|Nio.*)|put|setData|assign")
                                .and(not(isAbstract())))))
                .type(nameMatches("org\\.nd4j\\..*\\.NativeOpExecutioner"))
                .transform((type, description, loader, module, domain) ->
                        type.visit(Advice.to(OnOp.class).on(nameMatches("exec"))))
                .installOn(ByteBuddyAgent.install());
    }

    @AfterAll
    static void stopRecording() {
        recorder.reset(ByteBuddyAgent.getInstrumentation(), AgentBuilder.RedefinitionStrategy.RETRANSFORMATION);
    }

    private record Traffic(List<String> ops, List<Long> touched) {
        static Traffic of(Runnable work) {
            OPS.clear();
            TOUCHED.clear();
            work.run();
            return new Traffic(List.copyOf(OPS), List.copyOf(TOUCHED));
        }
    }

    private static Traffic ofEveryPass(int rows, Output output) {
        Sample sample = new Sample(rows, 3, 2, new Objective(output, 0.1));
        try (Passes passes =
                Engines.open(Engine.ND4J, sample.rows(), sample.objective(), new EngineOptions(Precision.FLOAT32, 1))) {
            return Traffic.of(() -> sample.everyPass(passes));
        }
    }

    @ParameterizedTest
    @EnumSource(Output.class)
    void onlyArraysTheSizeOfTheWeightsAreTouched(Output output) {
        Traffic few = ofEveryPass(1500, output);
        Traffic many = ofEveryPass(4000, output);
        assertThat(many.ops()).isNotEmpty().isEqualTo(few.ops());
        assertThat(many.touched()).isEqualTo(few.touched());
        // The largest weight matrix is the pool's, 37 by 14.
        assertThat(Collections.max(many.touched())).isEqualTo(37 * 14);
    }

    private static Traffic ofEveryNetwork(int rows, Output output) {
        Sample sample = new Sample(rows, 3, 2, new Objective(output, 0.1));
        try (BatchRows loaded = Engines.openBatches(
                        Engine.ND4J, sample.rows(), sample.objective(), new EngineOptions(Precision.FLOAT32, 1));
                BatchPass pass = loaded.newPass(1)) {
            return Traffic.of(() -> sample.everyNetwork(pass));
        }
    }

    @ParameterizedTest
    @EnumSource(Output.class)
    void whatAWholeNetworkEpochTouchesDoesNotGrowWithTheRows(Output output) {
        Traffic few = ofEveryNetwork(1500, output);
        assertThat(few.ops()).isNotEmpty();
        assertThat(ofEveryNetwork(4000, output)).isEqualTo(few);
    }

    private static Traffic ofABatch(int rows, int layerSize) {
        BatchSample sample = new BatchSample(rows, 3, List.of(layerSize, layerSize), new Objective(Output.SOFTMAX, 0));
        try (BatchRows loaded = Engines.openBatches(
                        Engine.ND4J, sample.rows(), sample.objective(), new EngineOptions(Precision.FLOAT32, 1));
                BatchPass pass = loaded.newPass(1)) {
            double[] weights = sample.weights(0);
            Runnable step = () -> pass.run(
                    sample.topology(), weights, new double[weights.length], new RowRange(0, rows), sample.dropout());
            // Dropout's sequence goes to the device once, in the first step.
            step.run();
            return Traffic.of(step);
        }
    }

    @Test
    void theOpsOfABatchWithDropoutGrowNeitherWithUnitsNorWithRows() {
        Traffic small = ofABatch(50, 2);
        assertThat(ofABatch(50, 40).ops()).isNotEmpty().isEqualTo(small.ops());
        assertThat(ofABatch(900, 2)).isEqualTo(small);
    }

    @Test
    void aReadOfOneRowWouldBeSeen() {
        INDArray rows = Nd4j.zeros(4000, 1);
        assertThat(Traffic.of(() -> rows.getDouble(7, 0)).touched()).contains(4000L);
    }
}
