<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <extension id="product" point="org.eclipse.core.runtime.products">
    <product name="Covey" application="org.eclipse.ui.ide.workbench">
      <property name="appName" value="Covey"/>
      <property name="cssTheme" value="org.eclipse.e4.ui.css.theme.e4_default"/>
      <property name="applicationCSSResources" value="platform:/plugin/org.eclipse.ui.themes/images/"/>
    </product>
  </extension>
  <!-- <page title="Chart" class="an org.covey.ui.editor.Page"/> -->
  <extension-point id="pages" name="Pages of the Covey editor"/>
  <extension point="org.eclipse.ui.editors">
    <editor id="org.covey.ui.editor" name="Covey Editor" extensions="covey" default="true"
            class="org.covey.ui.editor.CoveyEditor" contributorClass="org.covey.ui.editor.EditorActions"/>
  </extension>
</plugin>
