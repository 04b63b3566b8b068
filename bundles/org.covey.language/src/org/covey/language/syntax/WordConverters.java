package org.covey.language.syntax;

import com.google.inject.Singleton;
import java.util.function.UnaryOperator;
import org.eclipse.xtext.conversion.IValueConverter;
import org.eclipse.xtext.conversion.ValueConverter;
import org.eclipse.xtext.conversion.impl.AbstractDeclarativeValueConverterService;
import org.eclipse.xtext.conversion.impl.AbstractNullSafeConverter;
import org.eclipse.xtext.nodemodel.INode;

/** Takes the quotes off names and strings as they are read, and puts them back for writing. */
@Singleton
public class WordConverters extends AbstractDeclarativeValueConverterService {
  @ValueConverter(rule = "Name")
  public IValueConverter<String> name() {
    return converter(Spelling::quote);
  }

  @ValueConverter(rule = "ColumnName")
  public IValueConverter<String> columnName() {
    return converter(Spelling::quoteColumn);
  }

  @ValueConverter(rule = "TAG")
  public IValueConverter<String> tag() {
    return converter(Spelling::quoteTag);
  }

  @ValueConverter(rule = "REQUIREMENT_NAME")
  public IValueConverter<String> requirementName() {
    return converter(Spelling::quoteRequirement);
  }

  @ValueConverter(rule = "STRING")
  public IValueConverter<String> string() {
    return converter(Spelling::quoteString);
  }

  private static IValueConverter<String> converter(UnaryOperator<String> quote) {
    return new AbstractNullSafeConverter<>() {
      @Override
      protected String internalToString(String value) {
        return quote.apply(value);
      }

      @Override
      protected String internalToValue(String text, INode node) {
        return Spelling.unquote(text.startsWith("@") ? text.substring(1) : text);
      }
    };
  }
}
