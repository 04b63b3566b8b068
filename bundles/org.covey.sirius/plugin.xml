<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.eclipse.sirius.componentization">
    <component id="org.covey.sirius" name="Covey" class="org.covey.sirius.workbench.Viewpoint"/>
  </extension>

  <extension point="org.eclipse.emf.ecore.generated_package">
    <package uri="urn:covey:model" class="org.covey.language.model.ModelPackage"/>
  </extension>
  <extension point="org.eclipse.emf.ecore.extension_parser">
    <parser type="covey" class="org.covey.language.resource.TextResourceFactory"/>
  </extension>
  <extension point="org.eclipse.emf.edit.itemProviderAdapterFactories">
    <factory uri="urn:covey:model" class="org.covey.sirius.workbench.ModelItems"
        supportedTypes="org.eclipse.emf.edit.provider.IEditingDomainItemProvider
                        org.eclipse.emf.edit.provider.IStructuredItemContentProvider
                        org.eclipse.emf.edit.provider.ITreeItemContentProvider
                        org.eclipse.emf.edit.provider.IItemLabelProvider
                        org.eclipse.emf.edit.provider.IItemPropertySource"/>
  </extension>

  <extension point="org.eclipse.core.runtime.adapters">
    <factory adaptableType="org.eclipse.sirius.ui.business.api.dialect.DialectEditor" class="org.covey.sirius.workbench.EditorSessions">
      <adapter type="org.covey.ui.session.Session"/>
    </factory>
  </extension>
  <extension point="org.eclipse.ui.commands">
    <command id="org.covey.sirius.open" name="Open in Sirius" categoryId="org.covey.ui" defaultHandler="org.covey.sirius.workbench.OpenCommand"/>
  </extension>
  <extension point="org.eclipse.ui.menus">
    <menuContribution locationURI="toolbar:org.covey.ui.tools?before=engines">
      <command commandId="org.covey.sirius.open" tooltip="Open in Sirius" icon="icons/sirius.svg" mode="FORCE_TEXT"/>
    </menuContribution>
    <menuContribution locationURI="popup:org.eclipse.ui.popup.any?after=additions">
      <command commandId="org.covey.sirius.open" icon="icons/sirius.svg">
        <visibleWhen>
          <iterate ifEmpty="false">
            <adapt type="org.eclipse.core.resources.IResource"><test property="org.eclipse.core.resources.extension" value="covey"/></adapt>
          </iterate>
        </visibleWhen>
      </command>
    </menuContribution>
  </extension>
</plugin>
