package org.covey.language.table.edit;

import com.google.common.collect.Streams;
import java.util.List;
import org.covey.language.model.Row;
import org.covey.language.model.Table;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.nodemodel.ILeafNode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;

/** Finds the words of a table that are no element of the model. Comments are left out. */
final class Tokens {
  /** The keyword, the name and the brace. */
  private static final int TABLE_HEAD = 3;

  private Tokens() {}

  private static List<ILeafNode> of(EObject element, long limit) {
    return Streams.stream(NodeModelUtils.getNode(element).getLeafNodes())
        .filter(leaf -> !leaf.isHidden())
        .limit(limit)
        .toList();
  }

  /** What stands before the row's colon. */
  static List<ILeafNode> label(Row row) {
    List<ILeafNode> all = of(row, Long.MAX_VALUE);
    return all.subList(0, all.size() - listLength(row.getMarks()) - 1);
  }

  /** The row's marks and their commas, or its dash. */
  static List<ILeafNode> marks(Row row) {
    List<ILeafNode> all = of(row, Long.MAX_VALUE);
    return all.subList(all.size() - listLength(row.getMarks()), all.size());
  }

  static ILeafNode openingBrace(Table table) {
    return of(table, TABLE_HEAD).get(TABLE_HEAD - 1);
  }

  /** The keyword, then the names and their commas, of a table that has columns. */
  static List<ILeafNode> columns(Table table) {
    List<ILeafNode> head = of(table, TABLE_HEAD + 1L + listLength(table.getColumns()));
    return head.subList(TABLE_HEAD, head.size());
  }

  private static int listLength(List<?> items) {
    return Math.max(1, 2 * items.size() - 1);
  }
}
