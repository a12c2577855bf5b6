import java.nio.file.Path;
import org.cascade4j.Examples;
import org.cascade4j.Model;
import org.cascade4j.Trainer;
import org.cascade4j.dl4j.Graphs;
import org.cascade4j.tabular.TableModel;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** Learns the product of two numbers, stores the model, and runs it as a DL4J graph. */
public final class Consumer {
    private Consumer() {}

    public static void main(String[] arguments) {
        Nd4j.getRandom().setSeed(1);
        INDArray x = Nd4j.rand(DataType.DOUBLE, 1000, 2).subi(0.5);
        INDArray y = x.prod(true, 1);
        Path file = Path.of("target", "product.c4j");
        TableModel.of(new Trainer().fit(Examples.regression(x, y))).save(file);
        Model model = TableModel.load(file).model();

        double error = model.predict(x).sub(y).ameanNumber().doubleValue();
        double gap = Graphs.of(model)
                .outputSingle(x)
                .sub(model.predict(x))
                .amaxNumber()
                .doubleValue();
        String found = "mean error " + error + ", graph within " + gap;
        if (!(error < 0.01 && gap < 1e-5)) {
            throw new AssertionError(found);
        }
        System.out.println(found);
    }
}
