package metasim.studies.search;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.math3.exception.MathIllegalStateException;
import org.apache.commons.math3.fitting.leastsquares.LeastSquaresBuilder;
import org.apache.commons.math3.fitting.leastsquares.LevenbergMarquardtOptimizer;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.random.HaltonSequenceGenerator;

/**
 * Finds the point of the unit cube with the least sum of squared residuals: Levenberg-Marquardt,
 * from the best of an even sample.
 */
final class LeastSquaresFit {
  private static final int SAMPLES_PER_VALUE = 5;
  private static final int MAX_STEPS = 16;
  private static final double TOLERANCE = 1e-3;

  /** Wide, so that a slope is the model's and not that of the noise between two close runs. */
  private static final double SLOPE_STEP = 0.04;

  private final int dimensions;
  private final Function<List<RealVector>, List<RealVector>> residuals;
  private RealVector best;
  private double leastNorm = Double.POSITIVE_INFINITY;

  /** The function gets several points at a time, and had better remember its answers. */
  LeastSquaresFit(int dimensions, Function<List<RealVector>, List<RealVector>> residuals) {
    this.dimensions = dimensions;
    this.residuals = residuals;
    this.best = new ArrayRealVector(dimensions, 0.5);
  }

  /** About how many points a fit tries. */
  static int typicalPoints(int dimensions) {
    return SAMPLES_PER_VALUE * dimensions + 6 * (2 * dimensions + 1);
  }

  RealVector solve() {
    HaltonSequenceGenerator halton = new HaltonSequenceGenerator(dimensions);
    List<RealVector> sample =
        Stream.generate(halton::nextVector)
            .skip(1)
            .limit((long) SAMPLES_PER_VALUE * dimensions)
            .<RealVector>map(ArrayRealVector::new)
            .toList();
    int observations = evaluate(sample).get(0).getDimension();
    try {
      new LevenbergMarquardtOptimizer()
          .withInitialStepBoundFactor(1)
          .withCostRelativeTolerance(TOLERANCE)
          .withParameterRelativeTolerance(TOLERANCE)
          .optimize(
              new LeastSquaresBuilder()
                  .model(this::value, this::jacobian)
                  .lazyEvaluation(true)
                  .start(best)
                  .target(new double[observations])
                  .parameterValidator(LeastSquaresFit::clamp)
                  .maxEvaluations(MAX_STEPS)
                  .maxIterations(MAX_STEPS)
                  .build());
      return best;
    } catch (MathIllegalStateException stepsUsedUp) {
      // Noise can keep it from settling. The best point so far is still the answer.
      return best;
    }
  }

  /** How the residuals change with each value, measured a step to either side: a column each. */
  RealMatrix slopes(RealVector point, double step) {
    List<RealVector> sides = new ArrayList<>();
    for (int axis = 0; axis < dimensions; axis++) {
      RealVector move = new ArrayRealVector(dimensions);
      move.setEntry(axis, step);
      sides.add(clamp(point.subtract(move)));
      sides.add(clamp(point.add(move)));
    }
    List<RealVector> found = residuals.apply(sides);
    RealMatrix slopes = new Array2DRowRealMatrix(found.get(0).getDimension(), dimensions);
    for (int axis = 0; axis < dimensions; axis++) {
      double width = sides.get(2 * axis + 1).getDistance(sides.get(2 * axis));
      slopes.setColumnVector(
          axis, found.get(2 * axis + 1).subtract(found.get(2 * axis)).mapDivide(width));
    }
    return slopes;
  }

  private double[] value(double[] point) {
    return evaluate(List.of(new ArrayRealVector(point))).get(0).toArray();
  }

  private double[][] jacobian(double[] point) {
    return slopes(new ArrayRealVector(point), SLOPE_STEP).getData();
  }

  private List<RealVector> evaluate(List<RealVector> points) {
    List<RealVector> found = residuals.apply(points);
    for (int index = 0; index < points.size(); index++) {
      if (found.get(index).getNorm() < leastNorm) {
        leastNorm = found.get(index).getNorm();
        best = points.get(index);
      }
    }
    return found;
  }

  private static RealVector clamp(RealVector point) {
    return point.map(share -> Math.max(0, Math.min(1, share)));
  }
}
