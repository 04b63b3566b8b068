<?xml version="1.0" encoding="UTF-8"?>
<!-- As a service it listens from the workspace's start, and so hears of a move before any Sirius session does. -->
<scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.1.0" name="org.covey.sirius.moves">
  <implementation class="org.covey.sirius.workbench.MoveWatch"/>
  <service>
    <provide interface="org.eclipse.core.resources.IResourceChangeListener"/>
  </service>
</scr:component>
