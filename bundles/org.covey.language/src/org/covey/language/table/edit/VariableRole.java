package org.covey.language.table.edit;

import org.covey.language.edit.SymbolKind;
import org.covey.language.model.Data;

/** What a variable is to a table. */
public enum VariableRole {
  INPUT(SymbolKind.INPUT, "", "Input, chosen afresh at each step"),
  TOGGLE(SymbolKind.INPUT, "toggle", "Toggle switch, which stays until it is pressed again"),
  ENTERED(SymbolKind.INPUT, "entered", "Entered value, which stays until another is entered"),
  OUTPUT(SymbolKind.OUTPUT, "", "Output, which tests check"),
  LOCAL(SymbolKind.LOCAL, "", "Internal state"),
  CONSTANT(SymbolKind.CONSTANT, "", "Constant");

  private final SymbolKind kind;
  private final String setting;
  private final String description;

  VariableRole(SymbolKind kind, String setting, String description) {
    this.kind = kind;
    this.setting = setting;
    this.description = description;
  }

  static VariableRole of(Data data) {
    return switch (data.getKind()) {
      case INPUT -> TOGGLE.isSetOn(data) ? TOGGLE : ENTERED.isSetOn(data) ? ENTERED : INPUT;
      case OUTPUT -> OUTPUT;
      case LOCAL -> LOCAL;
      case CONST -> CONSTANT;
    };
  }

  private boolean isSetOn(Data data) {
    return data.getSettings().stream().anyMatch(each -> each.getName().equals(setting));
  }

  SymbolKind kind() {
    return kind;
  }

  String setting() {
    return setting;
  }

  public String description() {
    return description;
  }

  /** Whether a table's outputs can change it. */
  public boolean isWritable() {
    return this == OUTPUT || this == LOCAL;
  }

  public boolean hasInitialValue() {
    return this != INPUT;
  }
}
