import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.covey.c.CProgram;
import org.covey.c.CSettingsFile;
import org.covey.core.bytecode.CompiledMachine;
import org.covey.core.bytecode.Runner;
import org.covey.core.criteria.Criteria;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Machine;

/**
 * Prints the nanoseconds of CPU time that a compiled step takes with statement probes, at best, and
 * the last result. Arguments: a controller, a file of inputs, steps per row, steps per round,
 * rounds.
 */
public final class Stepping {
  private Stepping() {}

  public static void main(String[] arguments) throws Exception {
    Path source = Path.of(arguments[0]);
    Machine lowered = CProgram.parse(source, CSettingsFile.read(source)).lower().machine();
    Machine machine = Criteria.apply(lowered, Set.of(Criterion.STATEMENT));
    long[][] rows = rows(machine, Files.readAllLines(Path.of(arguments[1])));
    int repeat = Integer.parseInt(arguments[2]);
    long passes = Long.parseLong(arguments[3]) / repeat / rows.length;
    Runner runner = CompiledMachine.of(machine).newRunner();
    runner.reset(new long[0]);
    long best = Long.MAX_VALUE;
    for (int round = 0; round < Integer.parseInt(arguments[4]); round++) {
      long before = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      for (long pass = 0; pass < passes; pass++) {
        run(runner, rows, repeat);
      }
      best = Math.min(best, ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - before);
    }
    double nanos = (double) best / (passes * repeat * rows.length);
    System.out.println(nanos + " " + runner.valueOf(machine.outputs().get(0)));
  }

  private static long[][] rows(Machine machine, List<String> lines) {
    long[][] rows = new long[lines.size()][machine.inputs().size()];
    for (int row = 0; row < rows.length; row++) {
      String[] cells = lines.get(row).split(" ");
      for (int i = 0; i < cells.length; i++) {
        rows[row][i] = machine.inputs().get(i).domain().parse(cells[i]);
      }
    }
    return rows;
  }

  private static void run(Runner runner, long[][] rows, int repeat) {
    for (long[] row : rows) {
      for (int left = repeat; left > 0; ) {
        left -= runner.run(row, left);
      }
    }
  }
}
