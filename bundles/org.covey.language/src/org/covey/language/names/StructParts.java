package org.covey.language.names;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.covey.language.model.Data;
import org.covey.language.model.LocalVariable;
import org.covey.language.model.Named;
import org.covey.language.model.Parameter;
import org.covey.language.model.StructType;
import org.covey.language.model.TypeSpec;
import org.jspecify.annotations.Nullable;

/** The parts of one file's declarations that have a struct type, each made once. */
final class StructParts {
  private final Map<Named, List<Named>> parts = new ConcurrentHashMap<>();

  static @Nullable TypeSpec typeOf(@Nullable Named element) {
    if (element instanceof Data data) {
      return data.getType();
    } else if (element instanceof Parameter parameter) {
      return parameter.getType();
    }
    return element instanceof LocalVariable variable ? variable.getType() : null;
  }

  /** Empty for an array or a range of structs too, which lowering refuses. */
  static Optional<StructType> structOf(Named element) {
    TypeSpec type = typeOf(element);
    return type == null
            || type.getName() == null
            || !type.getSizes().isEmpty()
            || type.getLow() != null
        ? Optional.empty()
        : Names.of(type)
            .resolve(type)
            .found()
            .filter(StructType.class::isInstance)
            .map(StructType.class::cast);
  }

  List<Named> of(Named element) {
    return structOf(element)
        .map(
            struct ->
                parts.computeIfAbsent(
                    element,
                    key ->
                        struct.getFields().stream()
                            .filter(field -> field.getName() != null)
                            .<Named>map(field -> new StructPart(key, field))
                            .toList()))
        .orElse(List.of());
  }
}
