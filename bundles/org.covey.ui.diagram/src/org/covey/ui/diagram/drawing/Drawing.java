package org.covey.ui.diagram.drawing;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.covey.language.edit.Change;
import org.covey.language.edit.EditRefusal;
import org.covey.language.load.Language;
import org.covey.language.source.Source;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.graph.Graph;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.graph.Part;
import org.covey.report.diagram.graph.TextMetrics;
import org.covey.report.diagram.layout.DiagramLayout;
import org.covey.report.diagram.layout.Folding;
import org.covey.report.diagram.layout.LayoutCarryOver;
import org.covey.report.diagram.layout.LayoutFile;
import org.covey.report.diagram.layout.Scene;
import org.covey.report.diagram.layout.SceneRepair;
import org.covey.ui.look.Background;
import org.covey.ui.session.ObservedValue;
import org.covey.ui.session.Session;
import org.covey.ui.session.UndoStack;
import org.eclipse.emf.ecore.EObject;

/** The diagram that a page shows, kept in step with the text, and the way to change both. */
public final class Drawing {
  /** Up to this many parts, a diagram that nobody arranged is laid out anew at each edit. */
  private static final int REARRANGED_UP_TO = 80;

  /** The first layout of more parts than this would hold up the window. */
  private static final int LAID_OUT_AT_ONCE = 1500;

  private final Session session;
  private final TextMetrics ruler;
  private final LayoutStore store;
  private final Runnable dirtyChanged;
  private final Map<String, Scene> automatic = new HashMap<>();
  private final Map<String, DiagramLayout> earlier = new HashMap<>();
  private final ObservedValue<ShownDiagram> shown;
  private final ObservedValue<List<Part>> selection = new ObservedValue<>(List.of());
  private final ObservedValue<String> message = new ObservedValue<>("");
  private final Folding folding = new Folding();
  private final Set<String> underWay = new HashSet<>();

  /** The diagram to show when its layout is done. */
  private Optional<String> awaited = Optional.empty();

  public Drawing(Session session, TextMetrics ruler, Runnable dirtyChanged) {
    this.session = session;
    this.ruler = ruler;
    this.dirtyChanged = dirtyChanged;
    store = new LayoutStore(session.path());
    Source source = session.lastGood().get().orElseGet(() -> Language.parse("", ""));
    String first = firstDiagram(source);
    shown =
        new ObservedValue<>(isReady(source, first) ? build(source, first, Graph::sheet) : blank());
    session.onDispose(() -> awaited = Optional.empty());
    if (!store.trouble().isEmpty()) {
      message.set("The layout is automatic, because " + store.trouble());
    }
  }

  private ShownDiagram blank() {
    Source nothing = Language.parse("", "");
    Graph graph = ShownDiagram.graphOf(nothing, LayoutFile.MODEL, ruler);
    return new ShownDiagram(nothing, LayoutFile.MODEL, layOut(graph));
  }

  private static Scene layOut(Graph graph) {
    return SceneRepair.complete(
        LayoutCarryOver.carry(graph, DiagramLayout.NONE, DiagramLayout.NONE));
  }

  /** If it is not, the diagram is laid out in the background and shown then. */
  private boolean isReady(Source source, String diagram) {
    awaited = Optional.empty();
    if (automatic.containsKey(diagram) || store.get(diagram).isPresent()) {
      return true;
    }
    Graph graph = ShownDiagram.graphOf(source, diagram, ruler);
    if (graph.size() <= LAID_OUT_AT_ONCE) {
      return true;
    }
    awaited = Optional.of(diagram);
    if (underWay.add(diagram)) {
      Background.run("Laying out " + diagram, () -> layOut(graph), scene -> arrive(diagram, scene));
    }
    return false;
  }

  private void arrive(String diagram, Scene scene) {
    automatic.put(diagram, scene);
    Source latest = session.lastGood().get().orElseThrow();
    if (awaited.equals(Optional.of(diagram))) {
      publish(build(latest, diagram, Graph::sheet));
    }
  }

  private static String firstDiagram(Source source) {
    return ShownDiagram.chartsOf(source).stream().findFirst().orElse(LayoutFile.MODEL);
  }

  public Session session() {
    return session;
  }

  public ObservedValue<ShownDiagram> shown() {
    return shown;
  }

  public Scene scene() {
    return shown.get().scene();
  }

  public Source source() {
    return shown.get().source();
  }

  public ObservedValue<List<Part>> selection() {
    return selection;
  }

  public void select(EObject element) {
    selection.set(
        scene().graph().showing(element).filter(part -> !part.key().isEmpty()).stream().toList());
  }

  public List<GraphNode> selectedNodes() {
    List<GraphNode> nodes =
        selection.get().stream()
            .filter(GraphNode.class::isInstance)
            .map(GraphNode.class::cast)
            .filter(node -> !node.equals(scene().page()))
            .toList();
    return nodes.stream()
        .filter(node -> nodes.stream().noneMatch(node.parent()::isWithin))
        .toList();
  }

  /** Why the last thing that the user tried was not done, or empty. */
  public ObservedValue<String> message() {
    return message;
  }

  public void show(String diagram) {
    if (!diagram.equals(shown.get().diagram()) && isReady(source(), diagram)) {
      selection.set(List.of());
      publish(build(source(), diagram, Graph::sheet));
    }
  }

  /** Shows a state of the diagram as a page of its own, or the whole sheet again. */
  void turnTo(GraphNode page) {
    if (!page.equals(scene().page())) {
      look(SceneRepair.complete(scene().onPage(page)));
    }
  }

  /** Collapses or expands a state, which is nothing to save or to undo. */
  public void switchCollapsed(GraphNode state) {
    look(folding.switched(scene(), state, store.get(shown.get().diagram()).isEmpty()));
  }

  private void look(Scene next) {
    String diagram = shown.get().diagram();
    if (store.get(diagram).isPresent()) {
      store.follow(diagram, next.layout());
    } else {
      automatic.put(diagram, next);
    }
    publish(new ShownDiagram(source(), diagram, next));
  }

  /** Shows a new text. */
  public void follow(Source source) {
    if (!source.equals(source())) {
      boolean wasBlank = source().file().isEmpty();
      String diagram = wasBlank ? firstDiagram(source) : shown.get().diagramIn(source);
      if (!wasBlank || isReady(source, diagram)) {
        publish(build(source, diagram, shown.get()::pageIn));
      }
    }
  }

  private ShownDiagram build(Source source, String diagram, Function<Graph, GraphNode> pageIn) {
    store.followCharts(ShownDiagram.chartsOf(source));
    Graph graph = ShownDiagram.graphOf(source, diagram, ruler);
    GraphNode page = pageIn.apply(graph);
    Optional<DiagramLayout> byHand = store.get(diagram);
    if (byHand.isPresent()) {
      DiagramLayout known = earlier.getOrDefault(diagram, DiagramLayout.NONE);
      Scene scene = SceneRepair.complete(LayoutCarryOver.carry(graph, page, byHand.get(), known));
      earlier.put(diagram, known.overlaid(byHand.get()));
      store.follow(diagram, scene.layout());
      return new ShownDiagram(source, diagram, scene);
    }
    Scene last = automatic.get(diagram);
    boolean keeps =
        last != null
            && (last.graph().size() > REARRANGED_UP_TO
                || last.graph().outline().equals(graph.outline()));
    DiagramLayout layout =
        last == null
            ? DiagramLayout.NONE
            : keeps ? last.layout() : Folding.arrangedLike(graph, last.layout());
    Scene scene =
        SceneRepair.complete(LayoutCarryOver.carry(graph, page, layout, DiagramLayout.NONE));
    automatic.put(diagram, scene);
    return new ShownDiagram(source, diagram, scene);
  }

  private void publish(ShownDiagram next) {
    Scene scene = next.scene();
    List<Part> kept =
        selection.get().stream()
            .flatMap(
                part -> scene.graph().withKey(part.key()).or(() -> renamed(part, scene)).stream())
            .toList();
    shown.set(next);
    selection.set(kept);
  }

  /** The new node that stands where a vanished one stood. */
  private Optional<Part> renamed(Part part, Scene next) {
    Rect old = scene().bounds(part);
    return next.nodes().stream()
        .filter(node -> part instanceof GraphNode && scene().graph().withKey(node.key()).isEmpty())
        .filter(
            node ->
                next.rect(node).contains(old.centre())
                    && node.element().eClass().equals(part.element().eClass()))
        .min(Comparator.comparingDouble(node -> next.rect(node).corner().distance(old.corner())))
        .map(Part.class::cast);
  }

  /** Runs what the user asked for, and shows why if it is refused. */
  public boolean attempt(Runnable action) {
    try {
      message.set("");
      action.run();
      return true;
    } catch (EditRefusal refusal) {
      message.set(Objects.requireNonNullElse(refusal.getMessage(), ""));
      return false;
    }
  }

  /** Changes the text alone; the diagram follows as it does when the user types. */
  public void edit(Change change) {
    checkEditable();
    session.apply(change);
  }

  /** Changes the layout alone, to that of a changed copy of the scene. */
  public void arrange(Scene changed) {
    checkEditable();
    Scene whole = SceneRepair.complete(changed);
    if (!whole.layout().equals(scene().layout())) {
      commit(Change.none(source()), new ShownDiagram(source(), shown.get().diagram(), whole));
    }
  }

  /** Changes the text, while all on the diagram stays where it is. */
  public List<Part> draw(Change change) {
    return draw(change, scene(), (scene, made) -> {});
  }

  /**
   * Changes the text and the layout as one step, and selects the parts that were made or moved.
   *
   * @param base the scene whose places are inherited
   * @param placing gives those parts their places
   */
  public List<Part> draw(Change change, Scene base, BiConsumer<Scene, List<Part>> placing) {
    checkEditable();
    if (change.edits().isEmpty()) {
      return List.of();
    }
    String diagram = shown.get().diagramIn(change.result());
    Graph graph = ShownDiagram.graphOf(change.result(), diagram, ruler);
    Scene scene =
        LayoutCarryOver.carry(graph, shown.get().pageIn(graph), base.layout(), DiagramLayout.NONE);
    List<Part> made =
        change.subjects().stream()
            .flatMap(
                subject ->
                    graph.showing(subject).filter(part -> part.element().equals(subject)).stream())
            .toList();
    placing.accept(scene, made);
    commit(change, new ShownDiagram(change.result(), diagram, SceneRepair.complete(scene)));
    List<Part> nodes = made.stream().filter(GraphNode.class::isInstance).toList();
    if (!made.isEmpty()) {
      selection.set(nodes.isEmpty() ? made : nodes);
    }
    return nodes.isEmpty() ? made : nodes;
  }

  private void commit(Change change, ShownDiagram next) {
    LayoutStore.Snapshot before = store.snapshot();
    LayoutStore.Snapshot after = store.changed(next.diagram(), next.scene().layout());
    String diagram = next.diagram();
    // Published first, so that the session's news of the text finds it shown already.
    store.restore(after);
    publish(next);
    session.apply(
        change, new UndoStack.Extra(() -> restore(after, diagram), () -> restore(before, diagram)));
    dirtyChanged.run();
  }

  private void restore(LayoutStore.Snapshot snapshot, String diagram) {
    if (snapshot != store.snapshot()) {
      store.restore(snapshot);
      ShownDiagram old = shown.get();
      session.current();
      if (shown.get() == old || !shown.get().diagram().equals(diagram)) {
        String next = shown.get().charts().contains(diagram) ? diagram : LayoutFile.MODEL;
        publish(
            build(
                source(),
                next,
                next.equals(shown.get().diagram()) ? shown.get()::pageIn : Graph::sheet));
      }
      dirtyChanged.run();
    }
  }

  private void checkEditable() {
    Source drawn = source();
    Source current = session.current();
    if (!session.isEditable()) {
      throw new EditRefusal("Import this file to edit it.");
    }
    EditRefusal.ifBroken(current);
    if (!current.text().equals(drawn.text())) {
      throw new EditRefusal("The text has changed meanwhile; please do that again.");
    }
  }

  public boolean isDirty() {
    return store.isDirty();
  }

  public void save(Path model) throws IOException {
    // Until a text has been drawn, no chart is known to be gone.
    boolean isBlank = source().file().isEmpty();
    store.save(model, chart -> isBlank || shown.get().charts().contains(chart));
  }
}
