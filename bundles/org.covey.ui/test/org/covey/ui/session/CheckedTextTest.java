package org.covey.ui.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.file.ModelSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckedTextTest {
  @Test
  void aCheckStopsInTheMiddleOfAModel(@TempDir Path folder) {
    String text = "output y: int32 = 0\ntask t {\n" + "y = y + 1\n".repeat(50) + "}";
    ModelSource source = new ModelSource(folder.resolve("m.covey"), text);
    AtomicInteger asked = new AtomicInteger();
    assertThatThrownBy(() -> CheckedText.of(source, text, () -> asked.incrementAndGet() >= 20))
        .isInstanceOf(CancellationException.class);
    assertThat(asked).hasValue(20);
    assertThat(CheckedText.of(source, text, CancellationToken.NEVER).machine()).isPresent();
  }
}
