package org.covey.language.names;

import org.covey.language.model.Data;
import org.covey.language.model.DataKind;
import org.covey.language.model.Named;
import org.covey.language.model.Parameter;
import org.covey.language.model.TypeSpec;
import org.covey.language.model.impl.DataImpl;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.InternalEObject;

/**
 * One field of one declaration of a struct type. It is no part of the parsed text, but lowering
 * takes it for a variable within that declaration, and so needs to know little of structs.
 */
public final class StructPart extends DataImpl {
  private final Named owner;
  private final Parameter field;

  StructPart(Named owner, Parameter field) {
    this.owner = owner;
    this.field = field;
    name = field.getName();
    kind = owner instanceof Data data ? data.getKind() : DataKind.LOCAL;
  }

  /** The declaration that is written in the text. */
  public static Named wholeOf(Named element) {
    return element instanceof StructPart part ? wholeOf(part.owner) : element;
  }

  /** For a part, the field in the struct's own declaration. */
  public static Named writtenAs(Named element) {
    return element instanceof StructPart part ? part.field : element;
  }

  @Override
  public EObject eContainer() {
    return owner;
  }

  @Override
  public InternalEObject eInternalContainer() {
    return (InternalEObject) owner;
  }

  @Override
  public TypeSpec getType() {
    return field.getType();
  }

  @Override
  public boolean isFree() {
    return owner instanceof Data data && data.isFree();
  }
}
