package org.covey.language.source;

import java.util.List;
import java.util.Optional;
import org.covey.language.model.ImportClause;
import org.covey.language.model.Instance;
import org.covey.language.model.Model;
import org.covey.language.names.FileContext;
import org.jspecify.annotations.Nullable;

/** Leads from a parsed model to its text, and to the files that it imports. */
final class FileLinks extends FileContext {
  private final Source source;
  private final ImportedFiles files;

  FileLinks(Source source, ImportedFiles files, List<String> prefix, @Nullable Instance instance) {
    super(prefix, instance);
    this.source = source;
    this.files = files;
  }

  Source source() {
    return source;
  }

  ImportedFiles.Attempt library(ImportClause clause) {
    return files.library(source(), clause);
  }

  ImportedFiles.Attempt body(Instance instance) {
    return files.body(source(), instance);
  }

  @Override
  public Optional<Model> imported(ImportClause clause) {
    return library(clause).source().map(Source::model);
  }

  @Override
  public Optional<Model> bodyOf(Instance instance) {
    return body(instance).source().map(Source::model);
  }
}
