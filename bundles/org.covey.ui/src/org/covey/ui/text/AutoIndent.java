package org.covey.ui.text;

import java.util.regex.Pattern;
import org.eclipse.jface.text.DefaultIndentLineAutoEditStrategy;
import org.eclipse.jface.text.DocumentCommand;
import org.eclipse.jface.text.IDocument;

/** Indents a new line as the last, further after an opening brace, and less for a closing one. */
final class AutoIndent extends DefaultIndentLineAutoEditStrategy {
  private static final String LEVEL = "  ";
  private static final Pattern FORMULA_FOLLOWS = Pattern.compile("\\h*requirement\\h.*:\\h*");

  @Override
  public void customizeDocumentCommand(IDocument document, DocumentCommand command) {
    boolean newLine = command.text != null && command.text.matches("\\R");
    boolean closing = "}".equals(command.text);
    if (command.length > 0 || !(newLine || closing)) {
      return;
    }
    String text = document.get();
    String before = text.substring(text.lastIndexOf('\n', command.offset - 1) + 1, command.offset);
    if (newLine) {
      super.customizeDocumentCommand(document, command);
      command.text +=
          before.stripTrailing().endsWith("{") || FORMULA_FOLLOWS.matcher(before).matches()
              ? LEVEL
              : "";
    } else if (before.isBlank() && before.endsWith(LEVEL)) {
      command.offset -= LEVEL.length();
      command.length = LEVEL.length();
    }
  }
}
