package org.covey.sirius.files;

import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;
import org.eclipse.emf.common.util.URI;

/**
 * The links from a representations file to other files. They are mended in its text, since Sirius
 * drops the positions of whatever it cannot find while it loads one.
 */
public final class AirdLinks {
  public static final String EXTENSION = "aird";
  public static final String MODEL = "covey";

  private static final Pattern LINK = Pattern.compile("(?<= href=\"|<semanticResources>)[^\"#<]++");

  private AirdLinks() {}

  /** The representations file of a model that is not in a modeling project. */
  public static URI besides(URI model) {
    return model.trimFileExtension().appendFileExtension(EXTENSION);
  }

  /** The Covey models that a representations file at the given place refers to. */
  public static List<URI> models(String text, URI place) {
    return LINK.matcher(text)
        .results()
        .map(link -> targetOf(link, place))
        .filter(file -> MODEL.equals(file.fileExtension()))
        .distinct()
        .toList();
  }

  /** The text for a file that goes from one place to another, while those it refers to move too. */
  public static String relink(String text, URI from, URI to, UnaryOperator<URI> moved) {
    return LINK.matcher(text)
        .replaceAll(
            link -> {
              URI target = moved.apply(targetOf(link, from));
              return Matcher.quoteReplacement(
                  target.equals(targetOf(link, to)) ? link.group() : spell(target, to));
            });
  }

  private static URI targetOf(MatchResult link, URI place) {
    URI target = URI.createURI(StringEscapeUtils.unescapeXml(link.group())).resolve(place);
    return target.isPlatformResource()
        ? URI.createPlatformResourceURI(target.toPlatformString(true), true)
        : target;
  }

  /** As Sirius does: relative within a project, so that the project can have any name. */
  private static String spell(URI target, URI place) {
    boolean isNear =
        target.isPlatformResource() && Objects.equals(target.segment(1), place.segment(1));
    return StringEscapeUtils.escapeXml10(
        (isNear ? target.deresolve(place, true, true, false) : target).toString());
  }
}
