package org.covey.target.ccode;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Hands out C identifiers for a user's names: as like them as can be, and no two the same. */
final class IdentifierScope {
  /** C99 tells 63 characters apart, and a number may have to follow. */
  private static final int LONGEST = 56;

  /** The keywords of C and C++, which may include the header, and what the code itself names. */
  private static final String KEYWORDS =
      """
      alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await co_return
      co_yield compl concept const const_cast consteval constexpr constinit continue decltype default delete do
      double dynamic_cast else enum explicit export extern false float for friend goto if inline int long
      mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register
      reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast struct
      switch template this thread_local throw true try typedef typeid typename typeof typeof_unqual union
      unsigned using virtual void volatile while xor xor_eq
      """;

  /**
   * Macros without parameters, of the standard headers and of compilers, and like names of theirs.
   */
  private static final String LIBRARY =
      """
      NULL EOF WEOF BUFSIZ FILE I NAN INFINITY NDEBUG MAXFLOAT DECIMAL_DIG CLOCKS_PER_SEC TIME_UTC L_tmpnam P_tmpdir
      EDOM EILSEQ ERANGE errno stdin stdout stderr complex imaginary noreturn math_errhandling main exit
      linux unix i386 AVR MSP430 WIN32 WIN64 jmp_buf va_list atomic_init cnd_init mtx_init sem_init
      """;

  private static final Set<String> RESERVED =
      Set.copyOf(
          Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().splitToList(KEYWORDS + LIBRARY));

  private static final Pattern RESERVED_FORMS =
      Pattern.compile(
          String.join(
              "|",
              "(U?INT(_LEAST|_FAST|MAX|PTR)?\\d*|[SU]?CHAR|U?SHRT|U?L?LONG|SIZE|PTRDIFF|SIG_ATOMIC|WCHAR|WINT)_(MIN|MAX|BIT|WIDTH|C)",
              "(RAND|FILENAME|FOPEN|TMP|MB_CUR|MB_LEN)_MAX",
              "(FLT|L?DBL|FP|FE|LC|SEEK|SIG|MATH|HUGE)_[A-Z0-9_]*[A-Z0-9]",
              "M_(E|LOG2E|LOG10E|LN2|LN10|PI|PI_2|PI_4|1_PI|2_PI|2_SQRTPI|SQRT2|SQRT1_2)",
              "EXIT_(SUCCESS|FAILURE)|SIG(ABRT|FPE|ILL|INT|SEGV|TERM)|(PRI|SCN)[diouxX](LEAST|FAST|MAX|PTR|\\d)\\d*",
              "(u?int\\w*|size|ptrdiff|wchar|wint|float|double|l{0,2}div|fpos|clock|time|off|ssize)_t"));

  private static final Pattern OTHER_LETTER = Pattern.compile("[\\p{L}&&[^A-Za-z]]");

  private final @Nullable IdentifierScope outer;
  private final Set<String> taken = new HashSet<>();
  private final Map<String, Integer> clashes = new HashMap<>();

  /** Its names avoid those that the outer scope has by then. */
  IdentifierScope(@Nullable IdentifierScope outer) {
    this.outer = outer;
  }

  /** Keeps the name from anything else, as the code has a use for it. */
  String reserve(String name) {
    taken.add(name);
    return name;
  }

  String claim(String words) {
    String plain = StringUtils.abbreviateMiddle(plain(words), "_", LONGEST).replaceAll("__+", "_");
    // A test harness takes the names that start so.
    String base = plain.matches("(?i)covey_.*") ? "the_" + plain : plain;
    String name =
        RESERVED.contains(base) || RESERVED_FORMS.matcher(base).matches() ? base + "_" : base;
    while (isTaken(name)) {
      name = base + "_" + (clashes.merge(base, 1, Integer::sum) + 1);
      name += RESERVED_FORMS.matcher(name).matches() ? "_" : "";
    }
    return reserve(name);
  }

  boolean isTaken(String name) {
    return taken.contains(name) || (outer != null && outer.isTaken(name));
  }

  /**
   * Letters and digits, and one underscore for each run of anything else. It starts with a letter.
   */
  static String plain(String words) {
    String bare = Normalizer.normalize(words, Normalizer.Form.NFD).replaceAll("\\p{M}", "");
    // A letter of another script stands as its number, so that a name does not depend on the
    // others.
    bare =
        OTHER_LETTER
            .matcher(bare)
            .replaceAll(letter -> "u%04X".formatted(letter.group().codePointAt(0)));
    String joined = StringUtils.strip(bare.replaceAll("[^A-Za-z0-9]+", "_"), "_");
    return joined.isEmpty() || Character.isDigit(joined.charAt(0)) ? "x" + joined : joined;
  }
}
