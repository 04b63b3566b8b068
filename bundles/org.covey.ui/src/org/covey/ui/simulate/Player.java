package org.covey.ui.simulate;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.covey.core.source.InputException;
import org.covey.core.suite.Hold;
import org.covey.core.task.CancellationToken;
import org.covey.ui.look.Ui;
import org.jspecify.annotations.Nullable;

/** Moves runs on a thread of its own, and reports where they stand as it goes. */
final class Player {
  private static final Duration REPORT_EVERY = Duration.ofMillis(150);

  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("Covey simulation").build());
  private final AtomicLong stops = new AtomicLong();
  private final AtomicLong loads = new AtomicLong();
  private final AtomicInteger waiting = new AtomicInteger();
  private final Consumer<SimulationState> reported;

  // Only the player's thread touches these.
  private @Nullable SimulatedRun run;
  private boolean isGrowing;
  private long position;
  private long stopsAtStart;
  private long loaded;

  Player(Consumer<SimulationState> reported) {
    this.reported = reported;
  }

  /** Cuts short the move under way and those that wait. */
  void stop() {
    stops.incrementAndGet();
  }

  void close() {
    loads.incrementAndGet();
    stop();
    thread.shutdown();
  }

  /** Takes up another run, at one of its steps. Nothing more is heard of the last. */
  void load(Function<CancellationToken, SimulatedRun> maker, long step, Consumer<String> refused) {
    long load = loads.incrementAndGet();
    stop();
    submit(
        () -> {
          run = null;
          loaded = load;
          try {
            run = maker.apply(() -> loads.get() != load);
            wind(run, step);
          } catch (InputException e) {
            tell(() -> refused.accept(String.valueOf(e.getMessage())));
          } catch (CancellationException replaced) {
            // The next run is waiting.
          }
        });
  }

  private void tell(Runnable news) {
    long load = loaded;
    Ui.later(
        () -> {
          if (loads.get() == load) {
            news.run();
          }
        });
  }

  void seek(long step) {
    stop();
    move(now -> wind(now, step));
  }

  void shift(long steps) {
    move(now -> wind(now, Math.max(0, position + steps)));
  }

  /** Plays on through the steps that the run has already. */
  void play(Set<String> breakpoints) {
    move(
        now -> {
          now.seek(position, CancellationToken.NEVER);
          boolean hit = playUntil(now, breakpoints);
          finish(now, hit);
        });
  }

  /** Makes new steps from the present one, in place of any that followed. */
  void advance(Hold hold, Set<String> breakpoints) {
    move(
        now -> {
          now.seek(position, CancellationToken.NEVER);
          now.continueWith(hold);
          isGrowing = true;
          boolean hit = playUntil(now, breakpoints);
          isGrowing = false;
          now.endHere();
          finish(now, hit);
        });
  }

  private boolean playUntil(SimulatedRun now, Set<String> breakpoints) {
    while (now.step() < now.length() && !isStopped()) {
      if (now.playUntil(breakpoints, slice())) {
        return true;
      } else if (now.step() < now.length()) {
        report(now.frame(), now, false, true);
      }
    }
    return false;
  }

  private void wind(SimulatedRun now, long step) {
    now.seek(step, slice());
    while (now.step() < Math.min(step, now.length()) && !isStopped()) {
      report(now.frame(), now, false, true);
      now.seek(step, slice());
    }
    finish(now, false);
  }

  /** Reports the step, and then, while nothing else is asked, runs the rest for later moves. */
  private void finish(SimulatedRun now, boolean atBreakpoint) {
    position = now.step();
    StepFrame frame = now.frame();
    report(frame, now, atBreakpoint, false);
    long length = now.length();
    while (!now.isExplored() && !isStopped() && waiting.get() == 0) {
      now.seek(now.length(), slice());
    }
    if (now.length() != length) {
      report(frame, now, atBreakpoint, false);
    }
  }

  private void report(StepFrame frame, SimulatedRun now, boolean atBreakpoint, boolean moving) {
    SimulationState scene =
        new SimulationState(now.test(), frame, now.length(), atBreakpoint, moving, isGrowing);
    tell(() -> reported.accept(scene));
  }

  private CancellationToken slice() {
    CancellationToken stopped = this::isStopped;
    return stopped.orAfter(REPORT_EVERY);
  }

  private boolean isStopped() {
    return stops.get() != stopsAtStart;
  }

  private void move(Consumer<SimulatedRun> move) {
    submit(
        () -> {
          if (run != null && !isStopped()) {
            move.accept(run);
          } else if (run != null && waiting.get() == 0) {
            run.seek(position, CancellationToken.NEVER);
            finish(run, false);
          }
        });
  }

  private void submit(Runnable task) {
    long stopsSoFar = stops.get();
    waiting.incrementAndGet();
    thread.execute(
        () -> {
          waiting.decrementAndGet();
          stopsAtStart = stopsSoFar;
          task.run();
        });
  }
}
