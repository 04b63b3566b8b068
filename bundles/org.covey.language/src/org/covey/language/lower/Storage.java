package org.covey.language.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.machine.Variable.Role;
import org.covey.language.model.Block;
import org.covey.language.model.Data;
import org.covey.language.model.DataKind;
import org.covey.language.model.Definition;
import org.covey.language.model.Event;
import org.covey.language.model.Expression;
import org.covey.language.model.Named;
import org.covey.language.names.Components;
import org.covey.language.names.Paths;
import org.covey.language.names.StructPart;
import org.jspecify.annotations.Nullable;

/** Gives each declaration its place, the first time that it is needed. */
public final class Storage {
  private final Lowering lowering;
  private final ModelSize size;
  private final Map<Named, Optional<StorageSlot>> holders = new HashMap<>();
  private final Map<Variable, Named> owners = new HashMap<>();
  private final Set<Named> underWay = new HashSet<>();
  private @Nullable Function<Block, StorageSlot> blocks;

  Storage(Lowering lowering) {
    this.lowering = lowering;
    size = new ModelSize(lowering);
  }

  /** A block's type can follow from its equation, which is not lowered here. */
  public void placeBlocksWith(Function<Block, StorageSlot> placer) {
    blocks = placer;
  }

  /** Throws a rejection, with no further problem, if the declaration has an error. */
  public StorageSlot holderOf(Named declaration) {
    if (!holders.containsKey(declaration)) {
      if (declaration instanceof Block block && blocks != null) {
        return blocks.apply(block);
      }
      if (!underWay.add(declaration)) {
        throw lowering.reject(declaration, declaration.getName() + " is defined by itself");
      }
      try {
        holders.put(declaration, ProblemLog.attempt(() -> place(declaration)));
      } finally {
        underWay.remove(declaration);
      }
    }
    return holders.getOrDefault(declaration, Optional.empty()).orElseThrow(Rejection::new);
  }

  /** The variable of a declaration that is neither a scalar constant nor local to a call. */
  public Variable variableOf(Named declaration) {
    return ((Expr.Load) holderOf(declaration).home()).variable();
  }

  public Optional<Named> ownerOf(Variable variable) {
    return Optional.ofNullable(owners.get(variable));
  }

  /** Places a parameter, a {@code var} or a loop's counter. */
  StorageSlot placeInCall(Named declaration, DataType type) {
    return remember(
        type.isArray()
            ? inVariable(declaration, type, variable(declaration, Role.SCRATCH, type))
            : new StorageSlot(
                declaration,
                type,
                lowering.code(declaration).get(new Local(localName(declaration), type.type()))));
  }

  static String localName(Named declaration) {
    return declaration instanceof StructPart
        ? localName((Named) declaration.eContainer()) + "." + declaration.getName()
        : declaration.getName();
  }

  /** Places a signal, which is computed afresh in each step. */
  public StorageSlot placeSignal(Named declaration, DataType type) {
    return remember(inVariable(declaration, type, variable(declaration, Role.SCRATCH, type)));
  }

  /** Places a signal that keeps its value through the steps in which it is not computed. */
  public StorageSlot placeHeld(Named declaration, DataType type, long initial) {
    return remember(
        inVariable(declaration, type, variable(declaration, Role.DATA, type).withInitial(initial)));
  }

  /**
   * Places a declaration that stands for a variable of another machine. Labels count as numbers.
   */
  public void placeIn(Named declaration, Variable variable, Domain values) {
    remember(inVariable(declaration, new DataType(values, variable.shape(), false), variable));
  }

  private StorageSlot remember(StorageSlot holder) {
    holders.put(holder.declaration(), Optional.of(holder));
    return holder;
  }

  /** Uses of a declaration that could not be placed raise no further problems. */
  public void giveUpOn(Named declaration) {
    holders.putIfAbsent(declaration, Optional.empty());
  }

  private StorageSlot place(Named declaration) {
    if (declaration instanceof Event event) {
      DataType flag = DataType.of(Type.BOOL);
      Role role =
          event.getSource() == null && Components.argumentFor(event).isEmpty()
              ? Role.EVENT
              : Role.SCRATCH;
      return inVariable(event, flag, variable(event, role, flag));
    }
    if (declaration instanceof Data data && StructPart.wholeOf(data) instanceof Data) {
      return placeData(data);
    }
    String fault =
        declaration instanceof Definition
            ? " is defined for requirements, invariants and assumptions, and has no value elsewhere"
            : " is not a constant";
    throw lowering.reject(declaration, declaration.getName() + fault);
  }

  private StorageSlot placeData(Data data) {
    Optional<Expression> argument = Components.argumentFor(data);
    Expression text =
        argument
            .filter(any -> data.getKind() == DataKind.CONST)
            .orElse(((Data) StructPart.wholeOf(data)).getInitial());
    Elements initial =
        text == null ? null : StructValues.leafOf(data, text, lowering.expressions()).value();
    if (initial != null && argument.isPresent() && data.getType() == null) {
      initial = asFloatAs(data, initial);
    }
    DataType type =
        initial != null && data.getType() == null
            ? initial.type()
            : new TypeReader(lowering).of(data.getType());
    boolean isFed = argument.isPresent() && data.getKind() == DataKind.INPUT;
    Variable variable = variable(data, isFed ? Role.SCRATCH : roleOf(data), type);
    if (isFed) {
      return inVariable(data, type, variable);
    } else if (text == null || initial == null) {
      return inVariable(data, type, withoutInitial(data, variable));
    }
    if (variable.role() == Role.INPUT) {
      throw lowering.reject(text, "the test gives an input its values; remove this");
    }
    initial.expect(type.shape(), text, lowering.report());
    long[] values = initial.constants(type, data.getName(), lowering);
    if (data.getKind() != DataKind.CONST || type.isArray()) {
      return inVariable(data, type, variable.withInitial(values));
    }
    Value written = initial.items().get(0).value();
    return data.getType() == null
        ? new StorageSlot(data, type, written.code(), written.untyped())
        : new StorageSlot(data, type, lowering.code(data).constant(type.type(), values[0]));
  }

  /** With {@code const GAIN = 2.0}, the argument 3 must not make its divisions truncate. */
  private Elements asFloatAs(Data constant, Elements given) {
    if (constant.getInitial() == null || !given.type().type().isInteger()) {
      return given;
    }
    Value own = Elements.of(constant.getInitial(), lowering.expressions()).widest();
    List<Elements.Item> items = new ArrayList<>();
    for (Elements.Item item : given.items()) {
      Value value = item.value();
      if (own.type().isFloat() && value.isNumber()) {
        Expr real = lowering.code(item.syntax()).cast(own.type(), value.code());
        value = new Value(real, List.of(), own.untyped());
      }
      items.add(new Elements.Item(value, item.syntax()));
    }
    return new Elements(given.shape(), items);
  }

  private Variable withoutInitial(Data data, Variable variable) {
    Domain domain = variable.domain();
    if (data.getKind() == DataKind.CONST) {
      throw lowering.reject(data, "a constant needs a value");
    }
    if (variable.role() == Role.INPUT) {
      return variable;
    }
    if (!data.isFree() && !domain.contains(0)) {
      throw lowering.reject(
          data, "0 is outside " + domain + "; give an initial value, or write '= any'");
    }
    return data.isFree() ? variable.withFreeStart() : variable;
  }

  private static Role roleOf(Data data) {
    return switch (data.getKind()) {
      case CONST -> Role.CONSTANT;
      // The model reads what a switch or an entry field remembers, not the user's action.
      case INPUT -> data.getSettings().isEmpty() ? Role.INPUT : Role.DATA;
      case LOCAL, OUTPUT -> Role.DATA;
    };
  }

  private Variable variable(Named declaration, Role role, DataType type) {
    boolean isPort =
        Components.isInput(declaration)
            || role == Role.EVENT
            || (declaration instanceof Data data
                && (data.getKind() == DataKind.INPUT || data.getKind() == DataKind.OUTPUT));
    String name =
        isPort ? Paths.ownName(declaration) : String.join(".", Paths.segments(declaration));
    return Variable.of(name, role, type.domain(), lowering.code(declaration).at())
        .withShape(type.shape());
  }

  private StorageSlot inVariable(Named declaration, DataType type, Variable variable) {
    Code code = lowering.code(declaration);
    owners.put(variable, declaration);
    size.add(declaration, variable);
    return new StorageSlot(declaration, type, code.load(variable));
  }
}
