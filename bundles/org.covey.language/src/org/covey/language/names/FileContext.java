package org.covey.language.names;

import java.util.List;
import java.util.Optional;
import org.covey.language.model.ImportClause;
import org.covey.language.model.Instance;
import org.covey.language.model.Model;
import org.eclipse.emf.common.notify.Adapter;
import org.eclipse.emf.common.notify.impl.AdapterImpl;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.jspecify.annotations.Nullable;

/** Where a parsed file stands among the other files of its model. It hangs on the file's root. */
public abstract class FileContext extends AdapterImpl {
  private static final FileContext ALONE =
      new FileContext(List.of(), null) {
        @Override
        public Optional<Model> imported(ImportClause clause) {
          return Optional.empty();
        }

        @Override
        public Optional<Model> bodyOf(Instance instance) {
          return Optional.empty();
        }
      };

  private final List<String> prefix;
  private final @Nullable Instance instance;
  private volatile List<Model> group = List.of();

  /**
   * For the main file, for one that is imported, or for the body of an instance.
   *
   * @param prefix what stands before the paths of its elements; empty for the main file
   */
  protected FileContext(List<String> prefix, @Nullable Instance instance) {
    this.prefix = List.copyOf(prefix);
    this.instance = instance;
  }

  /** Those of the element's file. A model that was not parsed stands alone. */
  public static FileContext of(EObject element) {
    for (Adapter adapter : EcoreUtil.getRootContainer(element).eAdapters()) {
      if (adapter instanceof FileContext found) {
        return found;
      }
    }
    return ALONE;
  }

  /** The file, parsed once for all that import it. Empty if it cannot be read. */
  public abstract Optional<Model> imported(ImportClause clause);

  /** The component's file, parsed again for this instance alone. */
  public abstract Optional<Model> bodyOf(Instance instance);

  /** Makes these files share one top level. None may have been asked for a name yet. */
  public static void join(List<Model> files) {
    files.forEach(file -> of(file).group = List.copyOf(files));
  }

  /** The model's file and those that stand beside it, in their order. */
  public static List<Model> groupOf(Model file) {
    List<Model> group = of(file).group;
    return group.isEmpty() ? List.of(file) : group;
  }

  public final List<String> prefix() {

    return prefix;
  }

  /** The one whose body this file is. */
  public final Optional<Instance> instance() {
    return Optional.ofNullable(instance);
  }

  /** Whether it only lends its types, constants and functions, and does not run. */
  public final boolean isLibrary() {
    return instance == null && !prefix.isEmpty();
  }
}
