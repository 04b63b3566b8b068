package org.covey.simulink.diagram;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.language.syntax.Spelling;
import org.covey.simulink.code.BlockMap;
import org.covey.simulink.code.Datum;
import org.covey.simulink.code.Kind;
import org.covey.simulink.code.Kinds;
import org.covey.simulink.code.Listing;
import org.covey.simulink.code.SlTerm;
import org.jspecify.annotations.Nullable;

/**
 * The signals inside a model, as expressions over its text, so that a requirement can name one
 * without changing the text or its goals.
 */
public final class InnerSignals {
  private static final Pattern CLOCK = Pattern.compile("(?<![\\w'])time\\(\\)");

  /**
   * One element of a signal.
   *
   * @param path of its block, with a colon and the port's number after the first
   * @param label the path of its line's name, or empty
   * @param element such as {@code [0]} or {@code .speed}; empty for a scalar
   * @param enable when it is computed, if it stands still in between
   * @param obstacle why it cannot be named, or empty
   */
  private record Element(
      String path,
      String label,
      String element,
      SlTerm value,
      @Nullable SlTerm enable,
      String obstacle) {
    boolean isCalled(String name) {
      return Stream.of(path, label)
          .filter(own -> !own.isEmpty())
          .map(own -> "/" + own + element)
          .anyMatch(own -> own.equals(name) || own.endsWith("/" + name));
    }

    String formula(String name) {
      String now = BlockMap.unmarked(value.text());
      if (value.kind() instanceof Kind.Fixed fixed) {
        now = "double(%s) * %s + %s".formatted(now, fixed.slope(), fixed.bias());
      }
      if (enable == null) {
        return now;
      }
      String before =
          value.kind().equals(Kinds.BOOL)
              ? "preBool(false"
              : value.kind().isFloat() || value.kind() instanceof Kind.Fixed
                  ? "preReal(0.0"
                  : "preInt(0";
      return "select(%s, %s, %s, %s))"
          .formatted(BlockMap.unmarked(enable.text()), now, before, Spelling.quote(name));
    }
  }

  private final List<Element> elements = new ArrayList<>();

  void note(OutPort port, String label, Datum value, CodeSite site, boolean isCopy) {
    Block block = port.block();
    String path = block.path() + (port.index() == 0 ? "" : ":" + (port.index() + 1));
    String parent = block.parent().isRoot() ? "" : block.parent().path() + "/";
    // An outport holds its own value, from its own start.
    boolean stands = site.holds() && !site.enable().is(1) && !block.is("Outport");
    value.mapLeaves(
        "",
        (field, tensor) -> {
          for (int i = 0; i < tensor.size(); i++) {
            SlTerm term = tensor.get(i);
            String index =
                tensor.isMatrix()
                    ? "[%d][%d]".formatted(i % tensor.rows(), i / tensor.rows())
                    : "[" + i + "]";
            elements.add(
                new Element(
                    path,
                    label.isEmpty() ? "" : parent + label,
                    field + (tensor.size() == 1 ? "" : index),
                    term,
                    stands ? site.enable() : null,
                    obstacle(term, site.isFunction() || isCopy, stands)));
          }
          return tensor;
        });
  }

  private static String obstacle(SlTerm term, boolean isRepeated, boolean stands) {
    if (isRepeated) {
      return "it is in a subsystem that is called or repeated, and so has no one value in a step";
    }
    return stands && term.kind() instanceof Kind.Labelled
        ? "it is an enumeration in a subsystem that does not run in every step"
        : "";
  }

  /**
   * The paths of the different signals that the name fits: the end of a block's path or a line's.
   */
  public List<String> pathsOf(String name) {
    return called(name).stream().map(each -> each.path + each.element).toList();
  }

  /** Whether it fits a fixed-point signal, which the text has as its stored integer. */
  public boolean isScaled(String name) {
    return called(name).stream().anyMatch(each -> each.value.kind() instanceof Kind.Fixed);
  }

  private List<Element> called(String name) {
    List<Element> found = elements.stream().filter(each -> each.isCalled(name)).toList();
    List<Element> whole =
        found.stream().filter(each -> (each.path + each.element).equals(name)).toList();
    Map<String, Element> different = new LinkedHashMap<>();
    (whole.isEmpty() ? found : whole)
        .forEach(each -> different.putIfAbsent(each.formula(name), each));
    return List.copyOf(different.values());
  }

  /**
   * What to define the name as, if it fits a signal.
   *
   * @throws InputException at the place, if it fits several or one that cannot be named
   */
  public Optional<String> formulaOf(String name, Location at) {
    List<Element> found = called(name);
    if (found.size() > 1) {
      throw new InputException(
          at,
          "'%s' is ambiguous; write the path of %s"
              .formatted(name, Listing.of(pathsOf(name), Integer.MAX_VALUE)));
    } else if (found.isEmpty()) {
      if (!called(name + "[0]").isEmpty()) {
        throw new InputException(at, "'%s' has several elements; index it, from 0".formatted(name));
      }
      return Optional.empty();
    }
    Element signal = found.get(0);
    String formula = signal.formula(name);
    String obstacle =
        CLOCK.matcher(formula).find()
            ? "it reads the clock, which has moved on by the end of the step"
            : signal.obstacle;
    if (!obstacle.isEmpty()) {
      throw new InputException(
          at, "%s cannot be named: %s; lead it to an Outport".formatted(signal.path, obstacle));
    }
    return Optional.of(formula);
  }
}
