package org.covey.language.source;

import java.io.StringReader;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.antlr.runtime.CharStream;
import org.antlr.runtime.RecognitionException;
import org.antlr.runtime.TokenSource;
import org.covey.language.parser.antlr.CoveyParser;
import org.covey.language.source.EarlierBodies.Body;
import org.covey.language.syntax.CoveyLexer;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.nodemodel.ICompositeNode;
import org.eclipse.xtext.nodemodel.ILeafNode;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.SyntaxErrorMessage;
import org.eclipse.xtext.nodemodel.impl.AbstractNode;
import org.eclipse.xtext.nodemodel.impl.CompositeNode;
import org.eclipse.xtext.nodemodel.impl.LeafNode;
import org.eclipse.xtext.nodemodel.impl.NodeModelBuilder;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.eclipse.xtext.parser.IParseResult;
import org.jspecify.annotations.Nullable;

/**
 * Parses only what is new in one text. The lexer passes off each of the {@link EarlierBodies} as
 * white space, and in place of that space's node the builder puts a copy of the body's nodes and
 * elements. The earlier source is only read, so other threads may go on using it.
 */
final class ReusingParser extends CoveyParser {
  private final EarlierBodies bodies;
  private final String text;

  /** By their offsets in the new text, until they are copied. */
  private final Map<Integer, Body> skipped = new HashMap<>();

  private int copiedLength;

  ReusingParser(EarlierBodies bodies, String text) {
    this.bodies = bodies;
    this.text = text;
  }

  /**
   * Empty if the text has to be parsed whole: a body that was passed over now belongs to another
   * kind of thing, or the recovery from a syntax error has swallowed its opening brace.
   */
  Optional<IParseResult> attempt() {
    IParseResult result = parse(new StringReader(text));
    return skipped.isEmpty() ? Optional.of(result) : Optional.empty();
  }

  /** How many characters were not parsed. */
  int copiedLength() {
    return copiedLength;
  }

  @Override
  protected TokenSource createLexer(CharStream characters) {
    CoveyLexer lexer = new SkippingLexer();
    lexer.setCharStream(characters);
    return lexer;
  }

  @Override
  protected NodeModelBuilder createNodeModelBuilder() {
    return new CopyingBuilder();
  }

  private final class SkippingLexer extends CoveyLexer {
    private boolean afterBrace;

    @Override
    public void mTokens() throws RecognitionException {
      int start = input.index();
      Optional<Body> known = afterBrace ? bodies.at(text, start) : Optional.empty();
      afterBrace = known.isEmpty() && input.LA(1) == '{';
      if (known.isEmpty()) {
        super.mTokens();
      } else {
        skipped.put(start, known.get());
        input.seek(start + known.get().length());
        state.channel = DEFAULT_TOKEN_CHANNEL;
        state.type = RULE_WS;
      }
    }
  }

  private final class CopyingBuilder extends NodeModelBuilder {
    @Override
    public ILeafNode newLeafNode(
        int offset,
        int length,
        EObject grammarElement,
        boolean isHidden,
        @Nullable SyntaxErrorMessage error,
        ICompositeNode parent) {
      Body body = isHidden ? skipped.get(offset) : null;
      if (body != null
          && parent.getLastChild() instanceof ILeafNode brace
          && body.open().getGrammarElement().equals(brace.getGrammarElement())) {
        skipped.remove(offset);
        copiedLength += length;
        copyInto(parent, body, offset - body.start());
        // The parser makes no use of a hidden token's node.
        return brace;
      }
      return super.newLeafNode(offset, length, grammarElement, isHidden, error, parent);
    }

    private void copyInto(ICompositeNode owner, Body body, int shift) {
      ElementCopies copies = new ElementCopies();
      for (EObject part : body.owner().eContents()) {
        if (NodeModelUtils.getNode(part).getTotalOffset() >= body.start()) {
          copies.addCopy(part, owner.getSemanticElement());
        }
      }
      for (INode node = body.open().getNextSibling();
          !node.equals(body.close());
          node = node.getNextSibling()) {
        copyNode(node, owner, shift, copies);
      }
    }

    private void copyNode(INode node, ICompositeNode parent, int shift, ElementCopies copies) {
      if (node instanceof LeafNode leaf) {
        super.newLeafNode(
            leaf.getTotalOffset() + shift,
            leaf.getTotalLength(),
            leaf.getGrammarElement(),
            leaf.isHidden(),
            null,
            parent);
      } else if (node instanceof CompositeNode old) {
        CopiedNode copy =
            new CopiedNode(
                old, old.hasDirectSemanticElement() ? copies.of(old.getSemanticElement()) : null);
        addChild(parent, copy);
        for (AbstractNode child : old.basicGetChildren()) {
          copyNode(child, copy, shift, copies);
        }
      }
    }
  }
}
