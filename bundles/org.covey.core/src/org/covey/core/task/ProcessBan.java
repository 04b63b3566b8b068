package org.covey.core.task;

import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps work that the user has not asked for from starting a program that a project's files name.
 */
public final class ProcessBan {
  /** It is inherited, as a {@link DeepTask} has a thread of its own. */
  private static final InheritableThreadLocal<@Nullable ProcessBan> CURRENT =
      new InheritableThreadLocal<>();

  private volatile boolean isOver;

  private ProcessBan() {}

  /** Throws a {@link CancellationException} if the work needs a program. */
  public static <T> T during(Supplier<T> work) {
    ProcessBan ban = new ProcessBan();
    CURRENT.set(ban);
    try {
      return work.get();
    } finally {
      // A pool's thread that began meanwhile lives on.
      ban.isOver = true;
      CURRENT.remove();
    }
  }

  /** To be called before a program is started. */
  public static void check() {
    ProcessBan ban = CURRENT.get();
    if (ban != null && !ban.isOver) {
      throw new CancellationException();
    }
  }
}
