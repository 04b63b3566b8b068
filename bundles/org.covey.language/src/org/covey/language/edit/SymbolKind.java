package org.covey.language.edit;

import java.util.Optional;
import org.covey.language.model.Block;
import org.covey.language.model.Data;
import org.covey.language.model.Enumeration;
import org.covey.language.model.Event;
import org.eclipse.emf.ecore.EObject;

/** The declarations that are one row of a symbols table. */
public enum SymbolKind {
  INPUT("input", Section.INPUTS),
  OUTPUT("output", Section.OUTPUTS),
  LOCAL("local", Section.LOCALS),
  CONSTANT("const", Section.CONSTANTS),
  INPUT_EVENT("input event", Section.INPUTS),
  LOCAL_EVENT("local event", Section.LOCALS),
  BLOCK("block", Section.BLOCKS),
  OUTPUT_BLOCK("output block", Section.BLOCKS),
  ENUMERATION("enum", Section.TYPES);

  private final String keywords;
  private final Section section;

  SymbolKind(String keywords, Section section) {
    this.keywords = keywords;
    this.section = section;
  }

  public static Optional<SymbolKind> of(EObject element) {
    if (element instanceof Data data) {
      return Optional.of(
          switch (data.getKind()) {
            case INPUT -> INPUT;
            case OUTPUT -> OUTPUT;
            case LOCAL -> LOCAL;
            case CONST -> CONSTANT;
          });
    } else if (element instanceof Event event) {
      return Optional.of(event.isInput() ? INPUT_EVENT : LOCAL_EVENT);
    } else if (element instanceof Block block) {
      return Optional.of(block.isOutput() ? OUTPUT_BLOCK : BLOCK);
    }
    return element instanceof Enumeration ? Optional.of(ENUMERATION) : Optional.empty();
  }

  public String keywords() {
    return keywords;
  }

  Section section() {
    return section;
  }

  public boolean isEvent() {
    return this == INPUT_EVENT || this == LOCAL_EVENT;
  }

  public boolean isBlock() {
    return this == BLOCK || this == OUTPUT_BLOCK;
  }
}
