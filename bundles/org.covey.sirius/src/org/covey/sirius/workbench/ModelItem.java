package org.covey.sirius.workbench;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.covey.language.model.Column;
import org.covey.language.model.ModelPackage;
import org.covey.language.model.Named;
import org.covey.language.model.Row;
import org.covey.language.model.RowGroup;
import org.covey.language.model.Transition;
import org.covey.sirius.services.TableTools;
import org.eclipse.emf.common.command.Command;
import org.eclipse.emf.common.command.UnexecutableCommand;
import org.eclipse.emf.common.notify.AdapterFactory;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.edit.command.CommandParameter;
import org.eclipse.emf.edit.command.CopyCommand;
import org.eclipse.emf.edit.command.CreateCopyCommand;
import org.eclipse.emf.edit.command.InitializeCopyCommand;
import org.eclipse.emf.edit.domain.EditingDomain;
import org.eclipse.emf.edit.provider.IItemPropertyDescriptor;
import org.eclipse.emf.edit.provider.ItemPropertyDescriptor;
import org.eclipse.emf.edit.provider.ReflectiveItemProvider;
import org.jspecify.annotations.Nullable;

/**
 * An element in the Model Explorer and the Properties view. Both only show it: EMF's own commands
 * would change the objects and leave the text behind.
 */
final class ModelItem extends ReflectiveItemProvider {
  private static final Map<String, String> ICONS =
      Map.of(
          "Model", "covey",
          "Chart", "chart",
          "State", "state",
          "Junction", "junction",
          "History", "junction",
          "Transition", "transition",
          "Table", "table",
          "Function", "function");

  private static final Set<Class<?>> COPYING =
      Set.of(CopyCommand.class, CreateCopyCommand.class, InitializeCopyCommand.class);

  ModelItem(AdapterFactory factory) {
    super(factory);
  }

  @Override
  public String getText(Object object) {
    if (object instanceof Named named) {
      return String.valueOf(named.getName());
    } else if (object instanceof Transition transition && transition.getTarget() != null) {
      return "→ " + transition.getTarget().getName();
    } else if (object instanceof RowGroup group) {
      return new TableTools().groupLabel(group);
    }
    return ((EObject) object).eClass().getName();
  }

  @Override
  public @Nullable Object getImage(Object object) {
    if (object instanceof Column || object instanceof RowGroup || object instanceof Row) {
      // An icon would crowd the name out of a narrow header.
      return null;
    }
    String icon = ICONS.getOrDefault(((EObject) object).eClass().getName(), "variable");
    return URI.createPlatformPluginURI("org.covey.ui/icons/" + icon + ".svg", true);
  }

  @Override
  public Collection<?> getChildren(Object object) {
    return ((EObject) object)
        .eContents().stream()
            .filter(
                part ->
                    part instanceof Named || part instanceof Transition || part instanceof RowGroup)
            .toList();
  }

  @Override
  public List<IItemPropertyDescriptor> getPropertyDescriptors(Object object) {
    return ((EObject) object)
        .eClass().getEAllAttributes().stream()
            .filter(attribute -> attribute != ModelPackage.Literals.MODEL__TEXT)
            .map(this::readOnly)
            .toList();
  }

  private IItemPropertyDescriptor readOnly(EAttribute attribute) {
    return new ItemPropertyDescriptor(
        getRootAdapterFactory(), getFeatureText(attribute), "", attribute, false);
  }

  @Override
  public Command createCommand(
      Object object,
      EditingDomain domain,
      Class<? extends Command> type,
      CommandParameter parameter) {
    return COPYING.contains(type)
        ? super.createCommand(object, domain, type, parameter)
        : UnexecutableCommand.INSTANCE;
  }
}
