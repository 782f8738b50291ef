package metasim.scenarios.tree;

import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import metasim.scenarios.Limits;
import org.jspecify.annotations.Nullable;

/** Builds {@link Node}s from a parser's events, within the {@link Limits}. */
final class TreeBuilder {
  private static final String MERGE_KEY = "<<";

  private final IntFunction<Origin> origins;
  private final Problems problems;
  private final Deque<Open> open = new ArrayDeque<>();
  private final Map<String, Anchored> anchors = new HashMap<>();
  private long values;
  private @Nullable Node root;

  /** What an alias stands for, with the size and depth that it adds wherever it is used. */
  private record Anchored(Node node, long values, int depth) {}

  /** A list or mapping whose end has not come yet. */
  private record Open(
      boolean isMapping,
      Origin origin,
      @Nullable String anchor,
      long valuesBefore,
      List<Node> children,
      IntSummaryStatistics childDepths) {}

  TreeBuilder(IntFunction<Origin> origins, Problems problems) {
    this.origins = origins;
    this.problems = problems;
  }

  /** Null until the outermost node is complete. */
  @Nullable Node root() {
    return root;
  }

  void scalar(String text, int line, int start, int end, @Nullable String anchor) {
    // An accent may be one character or two, depending on the system that it was typed on.
    String composed = Normalizer.normalize(text.strip(), Normalizer.Form.NFC);
    leaf(new Node.Scalar(composed, originOfNext(line), start, end), anchor);
  }

  void empty(int line, @Nullable String anchor) {
    leaf(new Node.Empty(originOfNext(line)), anchor);
  }

  private void leaf(Node node, @Nullable String anchor) {
    count(1, 0, node.origin());
    complete(new Anchored(node, 1, 0), anchor);
  }

  void alias(String anchor, int line) {
    Anchored target = anchors.get(anchor);
    if (target == null) {
      // The name is not shown, as it may be a password that starts with a star.
      throw origins
          .apply(line)
          .failure(
              "",
              "a value that starts with * is an alias, and no anchor above has its name",
              "if it is text, put it in quotes");
    }
    count(target.values(), target.depth(), origins.apply(line));
    complete(target, null);
  }

  void start(boolean isMapping, int line, @Nullable String anchor) {
    Origin origin = originOfNext(line);
    count(1, 1, origin);
    open.push(
        new Open(
            isMapping, origin, anchor, values - 1, new ArrayList<>(4), new IntSummaryStatistics()));
  }

  void end() {
    Open done = open.pop();
    Node node =
        done.isMapping ? mapping(done) : new Node.Sequence(List.copyOf(done.children), done.origin);
    int depth = 1 + Math.max(0, done.childDepths.getMax());
    complete(new Anchored(node, values - done.valuesBefore, depth), done.anchor);
  }

  private Origin originOfNext(int line) {
    Open parent = open.peek();
    if (parent == null) {
      return origins.apply(line);
    }
    if (parent.isMapping && parent.children.size() % 2 == 1) {
      return parent.children.get(parent.children.size() - 1).origin();
    }
    return parent.origin.line() == line ? parent.origin : origins.apply(line);
  }

  private void count(long added, int depth, Origin origin) {
    values += added;
    if (values > Limits.VALUES) {
      throw origin.failure(
          "",
          "holds more than the limit of "
              + Limits.VALUES
              + " values, counting each alias as a copy",
          "write many alike topics with count");
    }
    if (open.size() + depth > Limits.NESTING) {
      throw origin.failure("", "is nested deeper than the limit of " + Limits.NESTING, "");
    }
  }

  private void complete(Anchored done, @Nullable String anchor) {
    if (anchor != null) {
      anchors.put(anchor, done);
    }
    Open parent = open.peek();
    if (parent == null) {
      root = done.node();
    } else {
      parent.children.add(done.node());
      parent.childDepths.accept(done.depth());
    }
  }

  private Node mapping(Open done) {
    Map<String, Node> entries = new LinkedHashMap<>();
    Map<String, Origin> written = new HashMap<>();
    for (int index = 0; index < done.children.size(); index += 2) {
      Node value = done.children.get(index + 1);
      if (!(done.children.get(index) instanceof Node.Scalar key)) {
        problems.error(
            done.children.get(index).origin(),
            "",
            "a key must be plain text",
            "if this is a template, render it first");
      } else if (key.text().equals(MERGE_KEY)) {
        merge(value, key.origin(), entries);
      } else {
        Origin first = written.putIfAbsent(key.text(), key.origin());
        if (first != null) {
          problems.error(
              key.origin(),
              key.text(),
              "duplicate key: line " + first.line() + " sets it too",
              "keep one of the two");
        }
        entries.put(key.text(), value);
      }
    }
    return new Node.Mapping(entries, done.origin);
  }

  private void merge(Node value, Origin origin, Map<String, Node> entries) {
    for (Node source : value instanceof Node.Sequence list ? list.items() : List.of(value)) {
      if (source instanceof Node.Mapping mapping) {
        mapping.entries().forEach(entries::putIfAbsent);
      } else {
        problems.error(origin, MERGE_KEY, "only keys and values can be merged", "");
      }
    }
  }
}
