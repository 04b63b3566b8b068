package org.covey.language;

import com.google.inject.Binder;
import com.google.inject.name.Names;
import org.covey.language.names.TargetLinker;
import org.covey.language.syntax.CoveyLexer;
import org.covey.language.syntax.SyntaxMessages;
import org.covey.language.syntax.WordConverters;
import org.eclipse.xtext.conversion.IValueConverterService;
import org.eclipse.xtext.linking.ILinkingService;
import org.eclipse.xtext.parser.antlr.ISyntaxErrorMessageProvider;
import org.eclipse.xtext.parser.antlr.Lexer;
import org.eclipse.xtext.parser.antlr.LexerBindings;

/** Where Covey departs from Xtext's defaults. */
public class CoveyRuntimeModule extends AbstractCoveyRuntimeModule {
  @Override
  public Class<? extends IValueConverterService> bindIValueConverterService() {
    return WordConverters.class;
  }

  @Override
  public Class<? extends ILinkingService> bindILinkingService() {
    return TargetLinker.class;
  }

  @Override
  public void configureRuntimeLexer(Binder binder) {
    binder.bind(Lexer.class).annotatedWith(Names.named(LexerBindings.RUNTIME)).to(CoveyLexer.class);
  }

  public Class<? extends ISyntaxErrorMessageProvider> bindISyntaxErrorMessageProvider() {
    return SyntaxMessages.class;
  }
}
