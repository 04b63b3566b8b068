<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <extension point="org.covey.ui.pages">
    <page title="Table" class="org.covey.ui.table.TablePage"/>
  </extension>
</plugin>
