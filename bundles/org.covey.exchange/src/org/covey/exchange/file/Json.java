package org.covey.exchange.file;

import com.google.gson.FormattingStyle;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.ToNumberPolicy;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** JSON for records. An empty string is left out, and what is left out is read as empty. */
public final class Json {
  private static final Gson GSON =
      new GsonBuilder()
          .disableHtmlEscaping()
          .setFormattingStyle(FormattingStyle.COMPACT.withSpaceAfterSeparators(true))
          .setObjectToNumberStrategy(ToNumberPolicy.LAZILY_PARSED_NUMBER)
          .registerTypeAdapterFactory(new Records())
          .registerTypeAdapterFactory(new Names())
          .create();

  private Json() {}

  /** The value on one line. */
  public static String line(Object value) {
    return GSON.toJson(value);
  }

  /** The record with a line for each component, and for each record in a list, to diff well. */
  public static String document(Record value) {
    StringJoiner members = new StringJoiner(",\n  ", "{\n  ", "\n}\n");
    GSON.toJsonTree(value)
        .getAsJsonObject()
        .asMap()
        .forEach((name, member) -> members.add(line(name) + ": " + spread(member)));
    return members.toString();
  }

  private static String spread(JsonElement member) {
    if (member instanceof JsonArray list && !list.isEmpty() && list.get(0).isJsonObject()) {
      return list.asList().stream()
          .map(Json::line)
          .collect(Collectors.joining(",\n    ", "[\n    ", "\n  ]"));
    }
    return line(member);
  }

  /** Reads a record, or throws a {@link JsonParseException}. */
  public static <T> T parse(String text, Class<T> type) {
    T value = GSON.fromJson(text, type);
    if (value == null) {
      throw new JsonParseException("there is no value at line 1 column 1");
    }
    return value;
  }

  public static <T> T parse(JsonElement tree, Class<T> type) {
    return GSON.fromJson(tree, type);
  }

  private static final class Records implements TypeAdapterFactory {
    @Override
    public <T> @Nullable TypeAdapter<T> create(Gson gson, TypeToken<T> type) {
      if (!type.getRawType().isRecord()) {
        return null;
      }
      RecordComponent[] components = type.getRawType().getRecordComponents();
      TypeAdapter<T> plain = gson.getDelegateAdapter(this, type);
      TypeAdapter<JsonObject> trees = gson.getAdapter(JsonObject.class);
      return new TypeAdapter<T>() {
        @Override
        public void write(JsonWriter out, T value) throws IOException {
          JsonObject tree = plain.toJsonTree(value).getAsJsonObject();
          tree.asMap().values().removeIf(new JsonPrimitive("")::equals);
          trees.write(out, tree);
        }

        @Override
        public T read(JsonReader in) throws IOException {
          JsonObject tree = trees.read(in);
          tree.asMap().values().removeIf(JsonElement::isJsonNull);
          if (tree.asMap().values().stream()
              .anyMatch(
                  member -> member instanceof JsonArray list && list.contains(JsonNull.INSTANCE))) {
            throw new JsonParseException("a list has an empty place, or a comma too many");
          }
          for (RecordComponent component : components) {
            tree.asMap().computeIfAbsent(component.getName(), name -> empty(component.getType()));
          }
          return plain.fromJsonTree(tree);
        }
      }.nullSafe();
    }

    private static JsonElement empty(Class<?> type) {
      if (type == String.class) {
        return new JsonPrimitive("");
      } else if (type == boolean.class) {
        return new JsonPrimitive(false);
      } else if (type.isPrimitive()) {
        return new JsonPrimitive(0);
      } else if (type == List.class) {
        return new JsonArray();
      }
      return type == Map.class || type.isRecord() ? new JsonObject() : JsonNull.INSTANCE;
    }
  }

  /** An enum's constants go by the names that they print as. */
  private static final class Names implements TypeAdapterFactory {
    @Override
    public <T> @Nullable TypeAdapter<T> create(Gson gson, TypeToken<T> type) {
      if (!type.getRawType().isEnum()) {
        return null;
      }
      TypeAdapter<T> plain = gson.getDelegateAdapter(this, type);
      return new TypeAdapter<T>() {
        @Override
        public void write(JsonWriter out, T value) throws IOException {
          out.value(String.valueOf(value));
        }

        @Override
        public T read(JsonReader in) throws IOException {
          if (in.peek() == JsonToken.NULL) {
            throw new JsonParseException(in.getPath() + " is missing");
          }
          JsonPrimitive name = new JsonPrimitive(in.nextString());
          T value = plain.fromJsonTree(name);
          if (value == null) {
            throw new JsonParseException(name + " is not known as " + in.getPath());
          }
          return value;
        }
      };
    }
  }
}
