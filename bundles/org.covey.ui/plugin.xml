<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <!-- <page title="Diagram" class="an org.covey.ui.editor.Page"/> -->
  <extension-point id="pages" name="Pages of the Covey editor"/>

  <extension id="application" point="org.eclipse.core.runtime.applications">
    <application><run class="org.covey.ui.app.Application"/></application>
  </extension>
  <extension id="product" point="org.eclipse.core.runtime.products">
    <product name="Covey" application="org.covey.ui.application">
      <property name="appName" value="Covey"/>
      <property name="windowImages" value="icons/covey16.png,icons/covey32.png,icons/covey48.png,icons/covey128.png,icons/covey256.png"/>
      <property name="preferenceCustomization" value="preferences.ini"/>
      <property name="cssTheme" value="org.eclipse.e4.ui.css.theme.e4_default"/>
      <property name="applicationCSSResources" value="platform:/plugin/org.eclipse.ui.themes/images/"/>
    </product>
  </extension>
  <extension point="org.eclipse.e4.ui.css.swt.theme">
    <stylesheet uri="dark.css"><themeid refid="org.eclipse.e4.ui.css.theme.e4_dark"/></stylesheet>
  </extension>

  <extension point="org.eclipse.ui.perspectives">
    <perspective id="org.covey.ui.perspective" name="Covey Modelling" icon="icons/chart.svg" class="org.covey.ui.app.PerspectiveLayouts"/>
    <perspective id="org.covey.ui.testingPerspective" name="Covey Testing" icon="icons/suite.svg" class="org.covey.ui.app.PerspectiveLayouts"/>
  </extension>
  <extension point="org.eclipse.ui.views">
    <view id="org.covey.ui.models" name="Models" icon="icons/covey.svg" class="org.covey.ui.navigation.ModelsView"/>
    <view id="org.covey.ui.problems" name="Problems" icon="icons/notice.svg" class="org.covey.ui.navigation.ProblemsView"/>
    <view id="org.covey.ui.properties" name="Properties" icon="icons/variable.svg" class="org.covey.ui.app.PropertiesView"/>
    <view id="org.covey.ui.suite" name="Suite" icon="icons/suite.svg" class="org.covey.ui.suite.SuiteView"/>
    <view id="org.covey.ui.requirementList" name="Requirements" icon="icons/requirement.svg" class="org.covey.ui.requirements.RequirementsView"/>
    <view id="org.covey.ui.matrix" name="Coverage Matrix" icon="icons/matrix.svg" class="org.covey.ui.suite.MatrixView"/>
    <view id="org.covey.ui.generation" name="Generation" icon="icons/generate.svg" class="org.covey.ui.generate.GenerationView"/>
    <view id="org.covey.ui.run" name="Run" icon="icons/run.svg" class="org.covey.ui.run.RunView"/>
    <view id="org.covey.ui.mutants" name="Mutants" icon="icons/mutant.svg" class="org.covey.ui.mutate.MutantsView"/>
    <view id="org.covey.ui.findings" name="Findings" icon="icons/findings.svg" class="org.covey.ui.check.FindingsView"/>
    <view id="org.covey.ui.changes" name="Changes" icon="icons/changes.svg" class="org.covey.ui.compare.ChangesView"/>
    <view id="org.covey.ui.errors" name="Run-time Errors" icon="icons/findings.svg" class="org.covey.ui.check.ErrorsView"/>
    <view id="org.covey.ui.simulation" name="Simulation" icon="icons/step.svg" class="org.covey.ui.simulate.SimulationView"/>
    <view id="org.covey.ui.experiment" name="Experiment" icon="icons/experiment.svg" class="org.covey.ui.experiment.ExperimentView"/>
    <view id="org.covey.ui.plot" name="Plot" icon="icons/plot.svg" class="org.covey.ui.simulate.PlotView"/>
  </extension>
  <extension point="org.eclipse.ui.navigator.viewer">
    <viewer viewerId="org.covey.ui.models">
      <popupMenu allowsPlatformContributions="false">
        <insertionPoint name="group.new"/>
        <insertionPoint name="group.open" separator="true"/>
        <insertionPoint name="group.openWith"/>
        <insertionPoint name="group.edit" separator="true"/>
        <insertionPoint name="group.reorganize"/>
        <insertionPoint name="group.build" separator="true"/>
      </popupMenu>
      <options>
        <property name="org.eclipse.ui.navigator.hideAvailableCustomizationsDialog" value="true"/>
        <property name="org.eclipse.ui.navigator.hideLinkWithEditorAction" value="true"/>
      </options>
    </viewer>
    <viewerContentBinding viewerId="org.covey.ui.models">
      <includes>
        <contentExtension pattern="org.eclipse.ui.navigator.resourceContent"/>
        <contentExtension pattern="org.eclipse.ui.navigator.resources.filters.startsWithDot"/>
      </includes>
    </viewerContentBinding>
    <viewerActionBinding viewerId="org.covey.ui.models">
      <includes>
        <actionExtension pattern="org.eclipse.ui.navigator.resources.(OpenActions|NewActions|ResourceMgmtActions)"/>
      </includes>
    </viewerActionBinding>
  </extension>
  <extension point="org.eclipse.ui.navigator.navigatorContent">
    <commonWizard type="new" wizardId="org.covey.ui.newChart" menuGroupId="covey"><enablement/></commonWizard>
    <commonWizard type="new" wizardId="org.covey.ui.newTable" menuGroupId="covey"><enablement/></commonWizard>
  </extension>
  <extension point="org.eclipse.ui.newWizards">
    <category id="org.covey.ui" name="Covey"/>
    <wizard id="org.covey.ui.newProject" name="Project" category="org.covey.ui" icon="icons/covey.svg" project="true" class="org.covey.ui.wizard.NewProjectWizard"/>
    <wizard id="org.covey.ui.newChart" name="Chart" category="org.covey.ui" icon="icons/chart.svg" class="org.covey.ui.wizard.NewModelWizard"/>
    <wizard id="org.covey.ui.newTable" name="Table" category="org.covey.ui" icon="icons/table.svg" class="org.covey.ui.wizard.NewModelWizard"/>
  </extension>

  <extension point="org.eclipse.ui.editors">
    <editor id="org.covey.ui.editor" name="Covey Editor" icon="icons/chart.svg" extensions="covey"
            class="org.covey.ui.editor.CoveyEditor" contributorClass="org.covey.ui.editor.EditorActions"/>
    <editor id="org.covey.ui.controllerEditor" name="Covey Controller Editor" icon="icons/controller.svg" extensions="c,h"
            class="org.covey.ui.editor.CoveyEditor" contributorClass="org.covey.ui.editor.EditorActions"/>
    <editor id="org.covey.ui.sheetViewer" name="Covey Spreadsheet Viewer" icon="icons/table.svg" extensions="csv,xlsx"
            class="org.covey.ui.editor.CoveyEditor" contributorClass="org.covey.ui.editor.EditorActions"/>
    <editor id="org.covey.ui.simulinkViewer" name="Covey Simulink Viewer" icon="icons/state.svg" extensions="slx,mdl"
            class="org.covey.ui.editor.CoveyEditor" contributorClass="org.covey.ui.editor.EditorActions"/>
    <editor id="org.covey.ui.plainEditor" name="Covey Text Editor" icon="icons/text.svg" extensions="requirements"
            class="org.covey.ui.text.PlainEditor" contributorClass="org.eclipse.ui.texteditor.BasicTextEditorActionContributor"/>
    <editor id="org.covey.ui.welcome" name="Welcome" icon="icons/covey.svg" class="org.covey.ui.help.Welcome"/>
    <editor id="org.covey.ui.suiteOpener" name="Suite View" icon="icons/suite.svg" filenames="suite.json" default="true"
            launcher="org.covey.ui.navigation.Suites"/>
  </extension>
  <extension point="org.eclipse.ui.ide.editorAssociationOverride">
    <editorAssociationOverride id="org.covey.ui.editorChoice" class="org.covey.ui.editor.EditorChoice"/>
  </extension>
  <extension id="problem" name="Model problem" point="org.eclipse.core.resources.markers">
    <super type="org.eclipse.core.resources.problemmarker"/>
    <super type="org.eclipse.core.resources.textmarker"/>
  </extension>
  <extension point="org.eclipse.ui.editors.markerAnnotationSpecification">
    <specification annotationType="org.covey.ui.stale" label="Goal of a stale suite" icon="icons/stale.svg" presentationLayer="1"
        colorPreferenceKey="covey_stale" colorPreferenceValue="132,141,151"
        textPreferenceKey="covey.stale.text" textPreferenceValue="false"
        verticalRulerPreferenceKey="covey.stale.ruler" verticalRulerPreferenceValue="true"
        overviewRulerPreferenceKey="covey.stale.overview" overviewRulerPreferenceValue="false"/>
    <specification annotationType="org.covey.ui.covered" label="Covered" icon="icons/covered.svg" presentationLayer="1"
        colorPreferenceKey="covey_covered" colorPreferenceValue="224,246,229"
        highlightPreferenceKey="covey.covered.highlight" highlightPreferenceValue="true"
        textPreferenceKey="covey.covered.text" textPreferenceValue="false"
        verticalRulerPreferenceKey="covey.covered.ruler" verticalRulerPreferenceValue="true"
        overviewRulerPreferenceKey="covey.covered.overview" overviewRulerPreferenceValue="false"/>
    <specification annotationType="org.covey.ui.unreachable" label="Unreachable or justified" icon="icons/unreachable.svg" presentationLayer="2"
        colorPreferenceKey="covey_unreachable" colorPreferenceValue="230,233,237"
        highlightPreferenceKey="covey.unreachable.highlight" highlightPreferenceValue="true"
        textPreferenceKey="covey.unreachable.text" textPreferenceValue="false"
        verticalRulerPreferenceKey="covey.unreachable.ruler" verticalRulerPreferenceValue="true"
        overviewRulerPreferenceKey="covey.unreachable.overview" overviewRulerPreferenceValue="true"/>
    <specification annotationType="org.covey.ui.undecided" label="Undecided" icon="icons/undecided.svg" presentationLayer="3"
        colorPreferenceKey="covey_undecided" colorPreferenceValue="255,237,208"
        highlightPreferenceKey="covey.undecided.highlight" highlightPreferenceValue="true"
        textPreferenceKey="covey.undecided.text" textPreferenceValue="false"
        verticalRulerPreferenceKey="covey.undecided.ruler" verticalRulerPreferenceValue="true"
        overviewRulerPreferenceKey="covey.undecided.overview" overviewRulerPreferenceValue="true"/>
    <specification annotationType="org.covey.ui.survivor" label="Surviving mutant" icon="icons/mutant.svg" presentationLayer="4"
        colorPreferenceKey="covey_survivor" colorPreferenceValue="217,115,13"
        textPreferenceKey="covey.survivor.text" textPreferenceValue="true"
        textStylePreferenceKey="covey.survivor.style" textStylePreferenceValue="DASHED_BOX"
        verticalRulerPreferenceKey="covey.survivor.ruler" verticalRulerPreferenceValue="true"
        overviewRulerPreferenceKey="covey.survivor.overview" overviewRulerPreferenceValue="true"/>
    <specification annotationType="org.covey.ui.provedError" label="Operation that cannot go wrong" icon="icons/covered.svg" presentationLayer="2"
        colorPreferenceKey="covey_provedError" colorPreferenceValue="61,154,87"
        textPreferenceKey="covey.provedError.text" textPreferenceValue="true"
        textStylePreferenceKey="covey.provedError.style" textStylePreferenceValue="UNDERLINE"
        verticalRulerPreferenceKey="covey.provedError.ruler" verticalRulerPreferenceValue="true"
        overviewRulerPreferenceKey="covey.provedError.overview" overviewRulerPreferenceValue="false"/>
    <specification annotationType="org.covey.ui.undecidedError" label="Undecided run-time error" icon="icons/undecided.svg" presentationLayer="4"
        colorPreferenceKey="covey_undecidedError" colorPreferenceValue="217,115,13"
        textPreferenceKey="covey.undecidedError.text" textPreferenceValue="true"
        textStylePreferenceKey="covey.undecidedError.style" textStylePreferenceValue="DASHED_BOX"
        verticalRulerPreferenceKey="covey.undecidedError.ruler" verticalRulerPreferenceValue="true"
        overviewRulerPreferenceKey="covey.undecidedError.overview" overviewRulerPreferenceValue="true"/>
    <specification annotationType="org.covey.ui.refutedError" label="Run-time error" icon="icons/refuted.svg" presentationLayer="5"
        colorPreferenceKey="covey_refutedError" colorPreferenceValue="207,34,46"
        textPreferenceKey="covey.refutedError.text" textPreferenceValue="true"
        textStylePreferenceKey="covey.refutedError.style" textStylePreferenceValue="BOX"
        verticalRulerPreferenceKey="covey.refutedError.ruler" verticalRulerPreferenceValue="true"
        overviewRulerPreferenceKey="covey.refutedError.overview" overviewRulerPreferenceValue="true"/>
    <specification annotationType="org.covey.ui.active" label="Active state" icon="icons/active.svg" presentationLayer="4"
        colorPreferenceKey="covey_active" colorPreferenceValue="130,80,223"
        textPreferenceKey="covey.active.text" textPreferenceValue="true"
        textStylePreferenceKey="covey.active.style" textStylePreferenceValue="BOX"
        verticalRulerPreferenceKey="covey.active.ruler" verticalRulerPreferenceValue="true"
        overviewRulerPreferenceKey="covey.active.overview" overviewRulerPreferenceValue="false"/>
    <specification annotationType="org.covey.ui.fired" label="Ran in the last step" icon="icons/fired.svg" presentationLayer="4"
        colorPreferenceKey="covey_fired" colorPreferenceValue="130,80,223"
        textPreferenceKey="covey.fired.text" textPreferenceValue="true"
        textStylePreferenceKey="covey.fired.style" textStylePreferenceValue="UNDERLINE"
        verticalRulerPreferenceKey="covey.fired.ruler" verticalRulerPreferenceValue="true"
        overviewRulerPreferenceKey="covey.fired.overview" overviewRulerPreferenceValue="false"/>
    <specification annotationType="org.covey.ui.breakpoint" label="Breakpoint" icon="icons/breakpoint.svg" presentationLayer="5"
        colorPreferenceKey="covey_breakpoint" colorPreferenceValue="207,34,46"
        textPreferenceKey="covey.breakpoint.text" textPreferenceValue="false"
        textStylePreferenceKey="covey.breakpoint.style" textStylePreferenceValue="NONE"
        verticalRulerPreferenceKey="covey.breakpoint.ruler" verticalRulerPreferenceValue="true"
        overviewRulerPreferenceKey="covey.breakpoint.overview" overviewRulerPreferenceValue="true"/>
  </extension>

  <extension point="org.eclipse.ui.commands">
    <category id="org.covey.ui" name="Covey"/>
    <command id="org.covey.ui.openFile" name="Open File…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.WindowCommands"/>
    <command id="org.covey.ui.openFolder" name="Open Folder…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.WindowCommands"/>
    <command id="org.covey.ui.import" name="Import Model…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.WindowCommands"/>
    <command id="org.covey.ui.importRequirements" name="Import Requirements…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.WindowCommands"/>
    <command id="org.covey.ui.darkTheme" name="Switch Light/Dark Theme" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.WindowCommands"/>
    <command id="org.covey.ui.modelling" name="Modelling" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.PerspectiveSwitch:MODELLING">
      <state id="org.eclipse.ui.commands.toggleState" class="org.eclipse.ui.handlers.RegistryToggleState:false"/>
    </command>
    <command id="org.covey.ui.testing" name="Testing" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.PerspectiveSwitch:TESTING">
      <state id="org.eclipse.ui.commands.toggleState" class="org.eclipse.ui.handlers.RegistryToggleState:false"/>
    </command>
    <command id="org.covey.ui.welcome" name="Welcome" categoryId="org.covey.ui" defaultHandler="org.covey.ui.help.HelpCommands"/>
    <command id="org.covey.ui.tutorial" name="Tutorial" categoryId="org.covey.ui" defaultHandler="org.covey.ui.help.HelpCommands"/>
    <command id="org.covey.ui.manual" name="Manual" categoryId="org.covey.ui" defaultHandler="org.covey.ui.help.HelpCommands"/>
    <command id="org.covey.ui.about" name="About Covey" categoryId="org.covey.ui" defaultHandler="org.covey.ui.help.HelpCommands"/>
    <command id="org.covey.ui.generate" name="Generate Tests…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:generate"/>
    <command id="org.covey.ui.experiment" name="Compare Engines…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:experiment"/>
    <command id="org.covey.ui.replay" name="Replay Suite" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:replay"/>
    <command id="org.covey.ui.check" name="Check Model" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:check"/>
    <command id="org.covey.ui.checkErrors" name="Check for Run-time Errors" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:checkErrors"/>
    <command id="org.covey.ui.requirements" name="Assumptions and Invariants" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:requirements"/>
    <command id="org.covey.ui.link" name="Link to Requirements…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:link"/>
    <command id="org.covey.ui.compareFile" name="Another File…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:compareFile"/>
    <command id="org.covey.ui.compareSaved" name="Local History…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:compareSaved"/>
    <command id="org.covey.ui.compareGit" name="Git Revision…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:compareGit"/>
    <command id="org.covey.ui.runOnCode" name="Run on C Code…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:runOnCode"/>
    <command id="org.covey.ui.runAgainst" name="Run Against a Command…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:runAgainst"/>
    <command id="org.covey.ui.addLog" name="Add Recorded Log…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:addLog"/>
    <command id="org.covey.ui.mutate" name="Mutate" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:mutate"/>
    <command id="org.covey.ui.reduce" name="Reduce and Merge…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:reduce"/>
    <command id="org.covey.ui.report" name="HTML Report…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:report"/>
    <command id="org.covey.ui.export" name="Export…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:export"/>
    <command id="org.covey.ui.controller" name="C Controller Settings…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:controller"/>
    <command id="org.covey.ui.simulink" name="Simulink Settings…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:simulink"/>
    <command id="org.covey.ui.simulate" name="Simulate" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:simulate"/>
    <command id="org.covey.ui.newTest" name="New Test…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.suite.TestCommands:newTest"/>
    <command id="org.covey.ui.duplicateTest" name="Duplicate Test…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.suite.TestCommands:duplicateTest"/>
    <command id="org.covey.ui.renameTest" name="Rename Test…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.suite.TestCommands:renameTest"/>
    <command id="org.covey.ui.describeTest" name="Describe Test…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.suite.TestCommands:describeTest"/>
    <command id="org.covey.ui.linkTest" name="Link Test to Requirements…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.suite.TestCommands:linkTest"/>
    <command id="org.covey.ui.deleteTest" name="Delete Test…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.suite.TestCommands:deleteTest"/>
    <command id="org.covey.ui.ramp" name="Ramp…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.suite.TestCommands:ramp"/>
    <command id="org.covey.ui.pulse" name="Pulse…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.suite.TestCommands:pulse"/>
    <command id="org.covey.ui.holdUntil" name="Hold Until…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.suite.TestCommands:holdUntil"/>
    <command id="org.covey.ui.expect" name="Expect with Tolerance…" categoryId="org.covey.ui" defaultHandler="org.covey.ui.suite.TestCommands:expect"/>
    <command id="org.covey.ui.fillOutputs" name="Fill in the Model's Outputs" categoryId="org.covey.ui" defaultHandler="org.covey.ui.suite.TestCommands:fillOutputs"/>
    <command id="org.covey.ui.nextDifference" name="Next Difference" categoryId="org.covey.ui" defaultHandler="org.covey.ui.suite.TestCommands:nextDifference"/>
    <command id="org.covey.ui.step" name="Step" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:step"/>
    <command id="org.covey.ui.stepBack" name="Step Back" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:stepBack"/>
    <command id="org.covey.ui.breakpoint" name="Toggle Breakpoint" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:breakpoint"/>
    <command id="org.covey.ui.complete" name="Complete" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:complete"/>
    <command id="org.covey.ui.definition" name="Go to Definition" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:definition"/>
    <command id="org.covey.ui.format" name="Format" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:format"/>
    <command id="org.covey.ui.comment" name="Toggle Comment" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:comment"/>
    <command id="org.covey.ui.period" name="Set the Period" categoryId="org.covey.ui" defaultHandler="org.covey.ui.app.ModelCommands:period"/>
  </extension>
  <extension point="org.eclipse.ui.menus">
    <menuContribution locationURI="toolbar:org.eclipse.ui.main.toolbar">
      <toolbar id="org.covey.ui.tools">
        <command commandId="org.covey.ui.modelling" style="toggle" tooltip="Give the room to the model" icon="icons/state.svg" mode="FORCE_TEXT"/>
        <command commandId="org.covey.ui.testing" style="toggle" tooltip="Give the room to the tests and the plot" icon="icons/suite.svg" mode="FORCE_TEXT"/>
        <separator name="files" visible="true"/>
        <command commandId="org.eclipse.ui.newWizard" label="New Chart" tooltip="New chart" icon="icons/chart.svg" mode="FORCE_TEXT">
          <parameter name="newWizardId" value="org.covey.ui.newChart"/>
        </command>
        <command commandId="org.eclipse.ui.newWizard" label="New Table" tooltip="New table" icon="icons/table.svg" mode="FORCE_TEXT">
          <parameter name="newWizardId" value="org.covey.ui.newTable"/>
        </command>
        <command commandId="org.eclipse.ui.file.save" label="Save" mode="FORCE_TEXT"/>
        <separator name="engines" visible="true"/>
        <command commandId="org.covey.ui.simulate" label="Simulate" tooltip="Step through the model by hand" icon="icons/step.svg" mode="FORCE_TEXT"/>
        <command commandId="org.covey.ui.generate" label="Generate" tooltip="Generate tests" icon="icons/generate.svg" mode="FORCE_TEXT"/>
        <command commandId="org.covey.ui.check" label="Check" tooltip="Check requirements, invariants and tables" icon="icons/findings.svg" mode="FORCE_TEXT"/>
        <command commandId="org.covey.ui.replay" label="Replay" tooltip="Replay the suite on the model" icon="icons/run.svg" mode="FORCE_TEXT"/>
        <command commandId="org.covey.ui.mutate" label="Mutate" tooltip="Score the suite against mutants" icon="icons/mutant.svg" mode="FORCE_TEXT"/>
        <command commandId="org.covey.ui.export" label="Export" tooltip="Export the suite or the model" icon="icons/export.svg" mode="FORCE_TEXT"/>
      </toolbar>
    </menuContribution>
    <menuContribution locationURI="toolbar:org.eclipse.ui.trim.status">
      <toolbar id="org.covey.ui.status"><control id="org.covey.ui.problemCount" class="org.covey.ui.navigation.ProblemCount"/></toolbar>
    </menuContribution>
  </extension>
  <extension point="org.eclipse.ui.contexts">
    <context id="org.covey.ui.source" name="Editing Covey Source" parentId="org.eclipse.ui.textEditorScope"/>
  </extension>
  <extension point="org.eclipse.ui.bindings">
    <key sequence="M1+O" commandId="org.covey.ui.openFile" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="F1" commandId="org.covey.ui.manual" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M1+G" commandId="org.covey.ui.generate" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M1+T" commandId="org.covey.ui.newTest" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="F4" commandId="org.covey.ui.nextDifference" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="F6" commandId="org.covey.ui.step" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M2+F6" commandId="org.covey.ui.stepBack" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="F7" commandId="org.covey.ui.modelling" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="F8" commandId="org.covey.ui.testing" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="F9" commandId="org.covey.ui.breakpoint" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="F3" commandId="org.covey.ui.definition" contextId="org.covey.ui.source" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M1+M2+F" commandId="org.covey.ui.format" contextId="org.covey.ui.source" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M1+/" commandId="org.covey.ui.comment" contextId="org.covey.ui.source" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M1+1" commandId="org.covey.ui.period" contextId="org.covey.ui.source" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="F2" commandId="org.eclipse.ui.edit.rename" contextId="org.covey.ui.source" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
  </extension>

  <!-- Off in Covey's own product, which hides the parts of the platform that do nothing there. -->
  <extension point="org.eclipse.ui.activities">
    <activity id="org.covey.ui.unused" name="Unused parts of the platform">
      <enabledWhen><not><systemTest property="eclipse.product" value="org.covey.ui.product"/></not></enabledWhen>
    </activity>
    <activityPatternBinding activityId="org.covey.ui.unused" pattern="org\.eclipse\.ui\.editors/.*(goto|[aA]ctionSet).*"/>
    <activityPatternBinding activityId="org.covey.ui.unused" pattern="org\.eclipse\.(team|compare|ltk|ui\.genericeditor|ui\.ide\.application)[^/]*/.*"/>
    <activityPatternBinding activityId="org.covey.ui.unused" pattern=".*/.*(BookmarkView|TaskList|AllMarkersView|ProblemView|ProjectExplorer|MinimapView|PropertySheet|UntitledTextFileWizard|wizards\.new\.project)"/>
    <!-- Commands, which Preferences > Keys would list. All of the platform's are off, but for these. -->
    <activityPatternBinding activityId="org.covey.ui.unused" pattern="org\.eclipse\.(?!ui\.(newWizard|file\.(close|closeAll|closeOthers|closePart|save|saveAs|saveAll|revert|refresh|exit))$)(?!ui\.edit\.(undo|redo|cut|copy|paste|delete|move|rename|selectAll|find\w+)$)(?!ui\.edit\.text\.(goto\.|select\.|scroll\.|delete|cut\.|copyLine|moveLine|shift|smartEnter|join|zoom|\w+Case|\w+\.mark|recenter|hippie|toggleOverwrite|toMultiSelection|contentAssist\.proposals|showInformation|open\.hyperlink))(?!ui\.window\.(activateEditor|(next|previous)(Editor|View)|openEditorDropDown|maximizePart|minimizePart|fullscreenmode|showContextMenu|resetPerspective|preferences|showKeyAssist)$)(?!ui\.(part\.\w+Page|navigate\.(openResource|nextTab|previousTab|nextSubTab|previousSubTab))$)[^/]*"/>
  </extension>
</plugin>
