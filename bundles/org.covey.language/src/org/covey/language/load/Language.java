package org.covey.language.load;

import com.google.inject.Injector;
import java.util.concurrent.CancellationException;
import java.util.function.UnaryOperator;
import org.covey.core.mutant.Mutator;
import org.covey.core.source.Location;
import org.covey.core.task.CancellationToken;
import org.covey.language.assembly.Lowered;
import org.covey.language.assembly.ModelLowering;
import org.covey.language.external.ControllerLoader;
import org.covey.language.ide.CoveyIdeSetup;
import org.covey.language.source.Source;
import org.covey.language.source.SourceParser;

/** The way into the language, the same in OSGi and on a flat class path. */
public final class Language {
  private static final Injector INJECTOR = new CoveyIdeSetup().createInjectorAndDoEMFRegistration();

  private Language() {}

  /** One of Xtext's services for this language. */
  public static <T> T service(Class<T> type) {
    return INJECTOR.getInstance(type);
  }

  /** Parses any text; the file's name is only for locations. */
  public static Source parse(String file, String text) {
    return parse(file, text, UnaryOperator.identity());
  }

  /** Parses text made from another file, to which the function leads each location back. */
  public static Source parse(String file, String text, UnaryOperator<Location> relocate) {
    return service(SourceParser.class).parse(file, text, relocate);
  }

  /** Parses a later text of the same file, at less cost the more of it is unchanged. */
  public static Source reparse(Source earlier, String text) {
    return service(SourceParser.class).reparse(earlier, text);
  }

  /** Checks a source and, if it has no errors, makes its machine. */
  public static Lowered lower(Source source) {
    return lower(source, ControllerLoader.NONE);
  }

  /** The same, for a model that may run C controllers. */
  public static Lowered lower(Source source, ControllerLoader loader) {
    return lower(source, loader, Mutator.NONE);
  }

  /** The same, with the model's mutants in the machine. */
  public static Lowered lower(Source source, ControllerLoader loader, Mutator mutator) {
    return lower(source, loader, mutator, CancellationToken.NEVER);
  }

  /** The same, but it throws a {@link CancellationException} soon after the token is cancelled. */
  public static Lowered lower(
      Source source, ControllerLoader loader, Mutator mutator, CancellationToken cancellation) {
    return ModelLowering.lower(source, loader, mutator, cancellation);
  }
}
