package org.covey.core.machine;

import java.util.List;
import java.util.Set;
import org.covey.core.source.Location;

/**
 * An expression. Operands are evaluated left to right, each with its effects, and no conversion is
 * implicit.
 */
public sealed interface Expr extends Node {
  enum Kind {
    CONST,
    GET,
    LOAD,
    UNARY,
    BINARY,
    COMPARE,
    LOGIC,
    CHOOSE,
    CAST,
    CALL,
    AFTER,
    DECISION,
    CONDITION
  }

  Kind kind();

  Type type();

  /** How it can go wrong, if it is an operation that the user wrote: see {@link Risks}. */
  default Set<ErrorKind> risks() {
    return Set.of();
  }

  /** The expression at this position among its {@link Trees#children}. */
  default Expr operand(int position) {
    return (Expr) Trees.children(this).get(position);
  }

  @Override
  default Behaviour behaviour() {
    return switch (kind()) {
      case CONST, UNARY, BINARY, COMPARE, CAST, AFTER, DECISION, CONDITION -> Behaviour.PLAIN;
      case GET -> Behaviour.GET;
      case LOAD -> Behaviour.LOAD;
      case LOGIC -> Behaviour.SHORT_CIRCUIT;
      case CHOOSE -> Behaviour.BRANCH;
      case CALL -> Behaviour.CALL;
    };
  }

  /** What can be assigned. */
  sealed interface Place extends Expr {
    enum Storage {
      LOCAL,
      VARIABLE
    }

    Storage storage();
  }

  /**
   * A value, in the encoding of {@link Type}.
   *
   * @param name of the model's constant that it stands for, or empty; it is only for readers
   */
  record Const(Type type, long value, String name, Location at) implements Expr {
    public Const(Type type, long value, Location at) {
      this(type, value, "", at);
    }

    @Override
    public Kind kind() {
      return Kind.CONST;
    }
  }

  /** A local of the running procedure. */
  record Get(Local local, Location at) implements Place {
    @Override
    public Type type() {
      return local.type();
    }

    @Override
    public Kind kind() {
      return Kind.GET;
    }

    @Override
    public Storage storage() {
      return Storage.LOCAL;
    }
  }

  /** An element of a variable; a scalar is its own element 0. An index outside it is a fault. */
  record Load(Variable variable, Expr index, Location at) implements Place {
    public Load {
      TypeChecks.require(index.type().isInteger(), "an integer index", at);
    }

    @Override
    public Type type() {
      return variable.type();
    }

    @Override
    public Kind kind() {
      return Kind.LOAD;
    }

    @Override
    public Storage storage() {
      return Storage.VARIABLE;
    }

    /** Negative unless the index is a constant inside the variable. */
    public int fixedElement() {
      return index instanceof Const c && c.value >= 0 && c.value < variable.length()
          ? (int) c.value
          : -1;
    }
  }

  /** The result has the operand's type. */
  record Unary(UnaryOp op, Expr operand, Set<ErrorKind> risks, Location at) implements Expr {
    public Unary(UnaryOp op, Expr operand, Location at) {
      this(op, operand, Set.of(), at);
    }

    public Unary {
      TypeChecks.require(op.accepts(operand.type()), "another operand type", at);
    }

    @Override
    public Type type() {
      return operand.type();
    }

    @Override
    public Kind kind() {
      return Kind.UNARY;
    }
  }

  /** Both operands have the result's type. Integer division by zero is a fault. */
  record Binary(Type type, BinaryOp op, Expr left, Expr right, Set<ErrorKind> risks, Location at)
      implements Expr {
    public Binary(Type type, BinaryOp op, Expr left, Expr right, Location at) {
      this(type, op, left, right, Set.of(), at);
    }

    public Binary {
      TypeChecks.expect(type, left);
      TypeChecks.expect(type, right);
      TypeChecks.require(op.accepts(type), "another operand type", at);
    }

    @Override
    public Kind kind() {
      return Kind.BINARY;
    }

    public boolean mayDivideByZero() {
      return op.needsNonZero(type) && !(right instanceof Const divisor && divisor.value != 0);
    }
  }

  /** Compares two operands of one type. */
  record Compare(Relation relation, Expr left, Expr right, Location at) implements Expr {
    public Compare {
      TypeChecks.expect(left.type(), right);
    }

    @Override
    public Type type() {
      return Type.BOOL;
    }

    @Override
    public Kind kind() {
      return Kind.COMPARE;
    }
  }

  /** {@code &&} or {@code ||}: the right operand runs only if the left does not settle it. */
  record Logic(boolean isAnd, Expr left, Expr right, Location at) implements Expr {
    public Logic {
      TypeChecks.expect(Type.BOOL, left);
      TypeChecks.expect(Type.BOOL, right);
    }

    @Override
    public Type type() {
      return Type.BOOL;
    }

    @Override
    public Kind kind() {
      return Kind.LOGIC;
    }
  }

  /** {@code ?:}, which runs only the chosen operand. */
  record Choose(Expr condition, Expr ifTrue, Expr ifFalse, Location at) implements Expr {
    public Choose {
      TypeChecks.expect(Type.BOOL, condition);
      TypeChecks.expect(ifTrue.type(), ifFalse);
    }

    @Override
    public Type type() {
      return ifTrue.type();
    }

    @Override
    public Kind kind() {
      return Kind.CHOOSE;
    }
  }

  /** Converts as {@link Casts} defines. */
  record Cast(Type type, Expr operand, Set<ErrorKind> risks, Location at) implements Expr {
    public Cast(Type type, Expr operand, Location at) {
      this(type, operand, Set.of(), at);
    }

    @Override
    public Kind kind() {
      return Kind.CAST;
    }
  }

  /** Calls a procedure, passing values. */
  record Call(Procedure procedure, List<Expr> arguments, Location at) implements Expr {
    public Call {
      arguments = List.copyOf(arguments);
      TypeChecks.require(arguments.size() == procedure.parameters().size(), "every argument", at);
      for (int i = 0; i < arguments.size(); i++) {
        TypeChecks.expect(procedure.parameters().get(i).type(), arguments.get(i));
      }
    }

    @Override
    public Type type() {
      return procedure.result();
    }

    @Override
    public Kind kind() {
      return Kind.CALL;
    }
  }

  /** Runs the effect, then gives the value. No exit or return may leave the effect. */
  record After(Stmt effect, Expr value, Location at) implements Expr {
    @Override
    public Type type() {
      return value.type();
    }

    @Override
    public Kind kind() {
      return Kind.AFTER;
    }
  }

  /**
   * Marks a decision that the user wrote, for coverage criteria and guard feedback; it runs as its
   * condition does. The decision's conditions are the operands under its {@code &&}, {@code ||} and
   * {@code !}. Copies of one decision share the id, which for a transition's guard or a table's
   * column is that goal's id.
   */
  record Decision(String id, String label, Expr condition, Location at) implements Expr {
    public Decision {
      TypeChecks.expect(Type.BOOL, condition);
    }

    @Override
    public Type type() {
      return Type.BOOL;
    }

    @Override
    public Kind kind() {
      return Kind.DECISION;
    }
  }

  /**
   * Marks a boolean that reads as {@code text} to the user and counts as one condition, whatever
   * code it takes; it runs as that code does.
   */
  record Condition(String text, Expr code, Location at) implements Expr {
    public Condition {
      TypeChecks.expect(Type.BOOL, code);
    }

    @Override
    public Type type() {
      return Type.BOOL;
    }

    @Override
    public Kind kind() {
      return Kind.CONDITION;
    }
  }
}
