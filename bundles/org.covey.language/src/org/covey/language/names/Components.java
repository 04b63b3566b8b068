package org.covey.language.names;

import com.google.common.io.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.covey.language.model.Argument;
import org.covey.language.model.Block;
import org.covey.language.model.Container;
import org.covey.language.model.Data;
import org.covey.language.model.DataKind;
import org.covey.language.model.Event;
import org.covey.language.model.Expression;
import org.covey.language.model.ImportClause;
import org.covey.language.model.Instance;
import org.covey.language.model.Member;
import org.covey.language.model.Model;
import org.covey.language.model.Named;
import org.eclipse.emf.ecore.EObject;

/** Questions about imports and instances. */
public final class Components {
  private Components() {}

  /** As an instance names it: the file's name without its folder and extension. */
  public static String nameOf(ImportClause clause) {
    return Files.getNameWithoutExtension(Objects.requireNonNullElse(clause.getFile(), ""));
  }

  /** The imports that its component's name could mean. */
  public static List<ImportClause> importsOf(Instance instance) {
    return Hierarchy.members((Container) instance.eContainer(), ImportClause.class).stream()
        .filter(clause -> nameOf(clause).equals(instance.getComponent()))
        .toList();
  }

  public static Optional<Model> bodyOf(Instance instance) {
    return FileContext.of(instance).bodyOf(instance);
  }

  /** The members of the model and of the files beside it. */
  public static List<Member> topLevelOf(Model model) {
    return FileContext.groupOf(model).stream().flatMap(file -> file.getMembers().stream()).toList();
  }

  /** The same, with those of each instance's body after that instance. */
  public static List<Member> membersOf(Model model) {
    List<Member> all = new ArrayList<>();
    for (Member member : topLevelOf(model)) {
      all.add(member);
      if (member instanceof Instance instance) {
        bodyOf(instance).ifPresent(body -> all.addAll(membersOf(body)));
      }
    }
    return all;
  }

  /** Whether an instance can give it a value: an input, or a constant of the top level. */
  public static boolean takesArgument(Named element) {
    return isInput(element) || (isConstant(element) && element.eContainer() instanceof Model);
  }

  public static boolean isInput(Named element) {
    return (element instanceof Data data && data.getKind() == DataKind.INPUT)
        || (element instanceof Event event && event.isInput());
  }

  public static boolean isConstant(EObject element) {
    return element instanceof Data data && data.getKind() == DataKind.CONST;
  }

  /** Whether its own file shows it. */
  public static boolean isOutput(Named element) {
    return (element instanceof Data data && data.getKind() == DataKind.OUTPUT)
        || (element instanceof Block block && block.isOutput())
        || (element instanceof Instance instance && instance.isOutput());
  }

  /** Whether the tests check it: it is an output, and so is each instance around it. */
  public static boolean isChecked(Named element) {
    return isOutput(element)
        && FileContext.of(element).instance().map(Components::isChecked).orElse(true);
  }

  /** What the instance around a declaration gives it, or the struct that it is a part of. */
  public static Optional<Expression> argumentFor(Named element) {
    Named whole = StructPart.wholeOf(element);
    return FileContext.of(whole).instance().stream()
        .filter(any -> takesArgument(whole))
        .flatMap(instance -> instance.getArguments().stream())
        .filter(argument -> whole.getName().equals(argument.getName()))
        .map(Argument::getValue)
        .findFirst();
  }

  /** The instance of the main file that the element is in, or else the element. */
  public static Named outermost(Named element) {
    return FileContext.of(element)
        .instance()
        .map(Components::outermost)
        .orElse(StructPart.wholeOf(element));
  }
}
